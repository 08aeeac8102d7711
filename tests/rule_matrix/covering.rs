//! Covering snapshots of the examples' policies and the built-in ones, and the examples against
//! the presets that have the same rules as files.

use ladders::files::Preset;
use ladders::house::NoTableRule;
use ladders::prelude::*;
use ladders::testkit::{Matrix, Search, SearchError, snapshot_matrix};

use crate::questions::{Mischief, OneShield, Quiz};
use crate::{Shield, SwapWithLeader, WrapAround, board, goose, sixes, solve_shield};

fn tiny() -> Board {
    Board::builder(9).ladders([(2, 6)]).snakes([(8, 3)]).build().unwrap()
}

#[test]
fn one_pawn() {
    let on_the_first_cell = Board::builder(5).start(1).build().unwrap();
    snapshot_matrix! {
        Matrix::covering(board()),
        board: [board(), on_the_first_cell],
        overshoot: [WrapAround],
        house_rule: [Shield, (OneShield, Quiz)],
    }
}

#[test]
fn first_snake() {
    snapshot_matrix!(Matrix::covering(tiny()), house_rule: [solve_shield::Shield]);
}

#[test]
fn built_in() {
    let rules = RuleSet::new().with_overshoot(Overshoot::Bounce).with_skip_cells([4]);
    snapshot_matrix! {
        Matrix::covering(Variant::new(tiny()).with_rules(rules).unwrap()),
        doubles: [sixes(StreakPenalty::Restart)],
        interaction: [Collision::Bump, Collision::Swap],
        finish: [Finish::First, Finish::Ranked],
    }
}

#[test]
fn rivals() {
    snapshot_matrix!(Matrix::covering(tiny()), interaction: [SwapWithLeader], table_rule: [NoTableRule, Mischief]);
}

#[test]
fn goose() {
    snapshot_matrix!(
        Matrix::covering(goose::variant().unwrap()).with_players(2).with_max_states(1500)
    );
}

fn preset(name: &str) -> Variant {
    Preset::named(name).unwrap().game().variant().clone()
}

#[test]
fn each_example_plays_as_its_preset_does() {
    #[track_caller]
    fn assert_alike<R: Rules>(name: &str, players: usize, in_rust: impl Fn(RuleSet) -> R) {
        let file = preset(name);
        let rules = in_rust(file.rules().clone().with_written_rules(Default::default()));
        let search = Search::new(&file.clone().with_rules(rules).unwrap()).with_players(players);
        assert_eq!(search.differ(&file), Err(SearchError::Never));
    }
    assert_alike("shields", 1, |rules| rules.with_house_rule(OneShield));
    assert_alike("quiz", 1, |rules| rules.with_house_rule(Quiz));
    assert_alike("mischief", 2, |rules| rules.with_table_rule(Mischief));
    let in_rust = Search::new(&goose::variant().unwrap());
    assert_eq!(in_rust.differ(&preset("goose")), Err(SearchError::Never));
}
