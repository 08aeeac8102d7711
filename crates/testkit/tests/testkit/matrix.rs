use std::panic::catch_unwind;

use ladders_dice::ScriptedDice;
use ladders_rules::*;
use ladders_testkit::internal::{Combination, Snapshot, assert_all};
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

#[test]
fn a_failure_names_every_combination_that_failed() {
    let failure = catch_unwind(|| {
        let matrix = Matrix::new(small(RuleSet::new()));
        let with = |overshoot: Overshoot| {
            Combination::new(&matrix).overshoot(move || overshoot).snapshot()
        };
        let undescribed =
            Combination::new(&matrix).dice(|| ScriptedDice::new([1]).unwrap()).snapshot();
        let mut snapshots: Vec<Snapshot> =
            [Overshoot::Stay, Overshoot::Bounce, Overshoot::Stay].map(with).into();
        snapshots
            .extend([undescribed, Combination::new(&matrix).overshoot(|| Careless).snapshot()]);
        assert_all(snapshots, |name, _| assert_ne!(name, "bounce"));
    });
    insta::assert_snapshot!(failure.unwrap_err().downcast::<String>().unwrap());
}
