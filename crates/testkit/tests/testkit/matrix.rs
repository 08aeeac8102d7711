use std::cell::Cell;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use ladders_dice::{DiceSpec, ScriptedDice};
use ladders_rules::*;
use ladders_testkit::internal::{Axes, Caller, assert_all, values};
use ladders_testkit::{Matrix, snapshot_matrix};

use crate::small;

/// Ones move again, and a second one in a turn is void.
struct Ones;

impl DoublesPolicy for Ones {
    type Streak = bool;

    fn judge(&self, cx: &Context<'_>, had_one: &mut bool) -> Verdict {
        match cx.roll().total() {
            1 if std::mem::replace(had_one, true) => Verdict::Forfeit { to: cx.from() },
            1 => Verdict::Again,
            _ => Verdict::Pass,
        }
    }
}

struct Careless;

impl OvershootPolicy for Careless {
    fn resolve(&self, _: &Context<'_>) -> Move {
        panic!("on purpose")
    }
}

#[test]
fn lone_pawn() {
    snapshot_matrix! {
        Matrix::new(small(RuleSet::new().with_entry([1, 3]))).with_players(1),
        interaction: [Collision::Bump],
        doubles: [Ones],
    }
}

/// A caller whose snapshots are in a folder of their own.
fn caller_in(folder: &Path) -> Caller {
    fs::create_dir(folder.join("snapshots")).unwrap();
    fs::write(folder.join("rules.rs"), "").unwrap();
    let package = folder.to_str().unwrap().to_owned().leak();
    Caller { package, file: "rules.rs", module: "rules", closure: "rules::test_all::{{closure}}" }
}

fn failure_of(axes: &Axes<'_>, caller: &Caller, assert: impl Fn(&str, &str)) -> String {
    let failure = catch_unwind(AssertUnwindSafe(|| assert_all(axes, caller, assert)));
    *failure.unwrap_err().downcast::<String>().unwrap()
}

#[test]
fn a_failure_names_every_combination_that_failed() {
    let (folder, matrix) = (tempfile::tempdir().unwrap(), Matrix::new(small(RuleSet::new())));
    let axes = Axes::new(&matrix).with([
        values::overshoot(Overshoot::Stay),
        values::overshoot(Overshoot::Bounce),
        values::overshoot(Overshoot::Stay),
        values::dice(ScriptedDice::new([1]).unwrap()),
        values::overshoot(Careless),
    ]);
    let assert = |name: &str, _: &str| assert_ne!(name, "bounce");
    insta::assert_snapshot!(failure_of(&axes, &caller_in(folder.path()), assert));
}

#[test]
fn many_failures_get_one_diff_a_file_each_and_the_name_of_what_they_share() {
    let (folder, matrix) = (tempfile::tempdir().unwrap(), Matrix::covering(small(RuleSet::new())));
    let caller = caller_in(folder.path());
    let axes = Axes::new(&matrix)
        .with([Overshoot::Stay, Overshoot::Bounce].map(values::overshoot))
        .with([values::finish(Finish::First)])
        .with((2..12).map(|sides| values::dice(DiceSpec::standard(1, sides).unwrap())));
    let file = |name: &str| folder.path().join(format!("snapshots/rules__all@{name}"));
    let (header, snapshots) = ("---\nsource: rules.rs\n---\n", axes.snapshots());
    let text_of = |index: usize| format!("{header}{}", snapshots[index].text.as_ref().unwrap());
    for (index, snapshot) in snapshots.iter().enumerate().take(10) {
        fs::write(file(&format!("{}.snap", snapshot.name)), text_of(index)).unwrap();
    }
    fs::write(file("gone.snap"), header).unwrap();

    let diffs = Cell::new(0);
    let as_insta_does = |name: &str, text: &str| {
        if name.starts_with("bounce") {
            diffs.set(diffs.get() + 1);
            fs::write(file(&format!("{name}.snap.new")), format!("{header}{text}")).unwrap();
            panic!("differs");
        }
    };
    let failure = failure_of(&axes, &caller, as_insta_does);
    let lines = Vec::from_iter(failure.lines());
    assert_eq!((diffs.get(), lines.len()), (1, 12), "{failure}");
    assert_eq!(lines[0], "10 of 20 combinations failed, all with overshoot: bounce:");
    assert_eq!(
        lines[9..11],
        ["  and 2 more", "1 snapshots are of combinations that are gone; delete them:"]
    );
    assert!(lines[11].ends_with("rules__all@gone.snap"));
    assert_eq!(fs::read_to_string(file("bounce-first-1d11.snap.new")).unwrap(), text_of(19));
}
