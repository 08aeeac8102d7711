//! Boards whose goal is not their last cell, from the builder to the printed page.

use ladders::analysis::{Limits, Odds, Simulation, Solo, check};
use ladders::files::{GameFile, Reader, Record};
use ladders::generate::Generator;
use ladders::prelude::*;
use ladders::render::{BoardPicture, TerminalPicture};
use ladders::testkit::{Laws, Matrix, snapshot_matrix};
use ladders::{RuleFault, StepError};
use serde_json::{Value, json};

#[rustfmt::skip]
const JUMPS: [(u32, u32); 20] = [
    (10, 23), (17, 69), (20, 32), (22, 60), (27, 41), (28, 50), (37, 66), (45, 67), (46, 62),
    (54, 68), (12, 8), (16, 4), (24, 7), (29, 6), (44, 9), (52, 35), (55, 3), (61, 13), (63, 2),
    (72, 51),
];

/// Gyan Chaupar: a pawn that passes 68 must reach 72, whose snake takes it back.
fn gyan() -> Variant {
    Board::builder(72).goal(68).jumps(JUMPS).build().unwrap().into()
}

/// Its size is a power of two, and a pawn can rest on its last cell.
fn small() -> Variant {
    Board::builder(16).goal(12).jumps([(3, 9), (14, 12), (15, 5)]).build().unwrap().into()
}

fn with(variant: Variant, overshoot: Overshoot) -> Variant {
    variant.with_rules(RuleSet::new().with_overshoot(overshoot)).unwrap()
}

fn written(house_rules: Value) -> RuleSet {
    let rules = serde_json::from_value(json!({ "house_rules": house_rules })).unwrap();
    RuleSet::new().with_written_rules(rules)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, allowed: f64) {
    assert!((actual - expected).abs() <= allowed, "{actual} is not {expected}");
}

#[test]
fn a_goal_on_the_last_cell_leaves_no_trace() {
    let board = Board::builder(9).goal(9).build().unwrap();
    assert_eq!(board, Board::builder(9).build().unwrap());
    assert_eq!(format!("{board:?}"), "Board { size: 9, start: 0, jumps: [] }");
    let file = Reader::new().read("format = 2\nsize = 9\ngoal = 9").unwrap().into_game();
    assert!(file.to_toml().starts_with("size = 9\nstart = 0\njumps = []\n"));
}

#[test]
fn rolls_near_the_goal() {
    use Overshoot::{Allow, Bounce, Stay};
    let rolls = [
        (gyan(), Stay, 65, 3),
        (gyan(), Stay, 50, 4),
        (gyan(), Stay, 65, 5),
        (gyan(), Stay, 70, 2),
        (gyan(), Stay, 67, 6),
        (gyan(), Stay, 70, 3),
        (gyan(), Bounce, 70, 3),
        (gyan(), Bounce, 70, 6),
        (gyan(), Allow, 67, 2),
        (gyan(), Allow, 67, 6),
        (small(), Stay, 13, 1),
    ];
    let told = rolls.map(|(variant, overshoot, from, roll)| {
        let mut game = Game::from_positions(with(variant, overshoot), [("ann", from)]).unwrap();
        let event = game.roll(roll).unwrap().to_string();
        assert_eq!(game.is_over(), event.ends_with("finishes"));
        format!("{overshoot:?}: {event}\n  {}", game.narrate(1).unwrap())
    });
    insta::assert_snapshot!(told.join("\n"));
}

#[test]
fn a_ranked_game_goes_on_for_pawns_past_the_goal() {
    let variant = gyan().with_rules(RuleSet::new().with_finish(Finish::Ranked)).unwrap();
    let mut game = Game::from_positions(variant, [("ann", 67), ("bob", 71), ("cy", 66)]).unwrap();
    for roll in [1, 6, 2] {
        game.roll(roll).unwrap();
    }
    assert_eq!(game.ranking(), ["ann", "cy", "bob"]);
}

#[test]
fn rules_may_use_every_cell_but_the_goal() {
    let go_to = |cell| written(json!([{ "name": "a", "on": "rest", "then": { "go_to": cell } }]));
    assert!(small().with_rules(go_to(16).with_skip_cells([13]).with_again_cells([16])).is_ok());
    assert!(small().with_rules(go_to(17)).is_err());
    assert_eq!(
        small().with_rules(go_to(12)).unwrap_err().to_string(),
        "rule \"a\": go_to cannot be 12 on this board: use a cell from 0 to 16 other than the goal"
    );
    for cell in [0, 12, 17] {
        let error = small().with_rules(RuleSet::new().with_skip_cells([cell])).unwrap_err();
        assert_eq!(error.faults(), [RuleFault::CellNotInPlay { cell, first: 1, last: 16 }]);
    }
    assert_eq!([12, 16, 17].map(|cell| small().start_from(&[cell]).is_ok()), [false, true, false]);

    let mut state = gyan().start_from(&[12]).unwrap();
    let error = small().step(&mut state, "1".parse().unwrap());
    assert_eq!(error, Err(StepError::ForeignState { cell: 12 }));
}

#[test]
fn a_rival_is_never_pushed_onto_the_goal() {
    let pushed = |from: u32, steps: i32| {
        let then = json!({ "rivals": { "who": "all", "move_by": steps } });
        let rules = written(json!([{ "name": "push", "on": "rest", "then": then }]));
        let variant = small().with_rules(rules).unwrap();
        let mut state = variant.start_from(&[0, from]).unwrap();
        variant.step(&mut state, "1".parse().unwrap()).unwrap();
        state.positions()[1]
    };
    assert_eq!([pushed(10, 2), pushed(16, -4), pushed(10, 3), pushed(10, 9)], [11, 13, 13, 16]);
}

#[test]
fn covering() {
    snapshot_matrix! {
        Matrix::covering(small().board().clone()),
        overshoot: [Overshoot::Stay, Overshoot::Bounce],
    }
}

#[test]
fn the_laws_hold() {
    let rules = RuleSet::new().with_overshoot(Overshoot::Bounce).with_interaction(Collision::Swap);
    Laws::new().check(&small().with_rules(rules).unwrap()).unwrap();
}

/// Gyan Chaupar's move, written without the engine.
fn moved(from: usize, roll: usize) -> usize {
    let jump = JUMPS.iter().find(|jump| jump.0 as usize == from + roll);
    if from + roll > 72 { from } else { jump.map_or(from + roll, |jump| jump.1 as usize) }
}

#[test]
fn a_lone_pawn_agrees_with_a_plain_calculation() {
    let mut turns = [0.0; 73];
    for cell in (0..3000).flat_map(|_| (0..=72).rev()).filter(|&cell| cell != 68) {
        turns[cell] = 1.0 + (1..=6).map(|roll| turns[moved(cell, roll)]).sum::<f64>() / 6.0;
    }
    let solo = Solo::new(&gyan()).unwrap();
    assert_near(solo.mean_turns().unwrap(), turns[0], 1e-9);
    let by_cell = solo.mean_turns_by_cell().unwrap();
    for cell in [67, 68, 69, 71] {
        assert_near(by_cell[cell].unwrap(), turns[cell], 1e-9);
    }
    assert_eq!(by_cell[72..], [None]);
    // Without the snake on 72, a pawn that passes the goal is lost.
    let without = solo.mean_turns_without_each_jump().unwrap();
    assert_eq!(without.iter().position(Option::is_none), Some(JUMPS.len() - 1));
}

/// The first of two players' chance, by value iteration. The mover takes the best of the dice with
/// these numbers of `sides`, and if pawns `bump` sends a rival on the same cell to the start.
fn first_seat_wins(sides: &[usize], bump: bool) -> f64 {
    let moves = Vec::from_iter((0..=72).map(|cell| [1, 2, 3, 4, 5, 6].map(|n| moved(cell, n))));
    // The mover's chance, by the mover's cell and the rival's.
    let mut wins = vec![[0.5; 73]; 73];
    let cells = || (0..=72).rev().filter(|&cell| cell != 68);
    for (own, rival) in (0..300).flat_map(|_| cells()).flat_map(|a| cells().map(move |b| (a, b))) {
        let after = moves[own].map(|to| match to {
            68 => 1.0,
            _ if bump && to == rival => 1.0 - wins[0][to],
            _ => 1.0 - wins[rival][to],
        });
        let with_die = |&sides: &usize| after[..sides].iter().sum::<f64>() / sides as f64;
        wins[own][rival] = sides.iter().map(with_die).fold(0.0, f64::max);
    }
    wins[0][0]
}

#[test]
fn two_pawns_that_bump_agree_with_a_plain_calculation() {
    let variant = gyan().with_rules(RuleSet::new().with_interaction(Collision::Bump)).unwrap();
    let odds = Odds::new(&variant, 2).unwrap();
    assert!(odds.sample().is_none());
    assert_near(odds.win()[0], first_seat_wins(&[6], true), 1e-9);
}

#[test]
fn simulation_agrees_with_the_exact_figures() {
    const GAMES: u64 = 20_000;
    for variant in [gyan(), with(small(), Overshoot::Bounce)] {
        for (players, collision) in
            [(1, Collision::Share), (3, Collision::Share), (2, Collision::Bump)]
        {
            let rules = variant.rules().clone().with_interaction(collision);
            let variant = variant.clone().with_rules(rules).unwrap();
            let odds = Odds::new(&variant, players).unwrap();
            let simulation = Simulation::new(&variant).with_players(players).with_games(GAMES);
            let report = simulation.with_seed(1).run().unwrap();
            let allowed = 4.0 * report.turns_standard_error().unwrap();
            assert_near(report.mean_turns().unwrap(), odds.mean_turns().unwrap(), allowed);
            assert_near(report.wins()[0] as f64 / GAMES as f64, odds.win()[0], 0.015);
        }
    }
}

#[test]
fn best_play_steps_back_to_the_goal() {
    let options = json!([{ "label": "On" }, { "label": "Back", "steps": "back" }]);
    let rules = written(json!([{ "name": "way", "on": "roll", "then": { "choose": options } }]));
    let variant = Variant::new(Board::builder(4).goal(2).build().unwrap());
    let variant = variant.with_dice(DiceSpec::standard(1, 1).unwrap()).with_rules(rules).unwrap();
    let means = Solo::new(&variant).unwrap().mean_turns_by_cell().unwrap();
    assert_eq!(means, [2.0, 1.0, 0.0, 1.0, 2.0].map(Some));
    assert_eq!(Odds::new(&variant, 2).unwrap().win(), [1.0, 0.0]);
}

#[test]
fn a_duel_with_a_choice_of_dice_agrees_with_a_plain_calculation() {
    let options = json!([{ "label": "Six" }, { "label": "Three", "dice": { "sides": 3 } }]);
    let rules = written(json!([{ "name": "die", "on": "throw", "then": { "choose": options } }]));
    let odds = Odds::new(&gyan().with_rules(rules).unwrap(), 2).unwrap();
    assert_near(odds.win()[0], first_seat_wins(&[3, 6], false), 1e-8);
}

#[test]
fn a_check_warns_of_pawns_that_cannot_come_back() {
    assert_eq!(check(&gyan(), Limits::default()), Ok(Vec::new()));
    let warnings = check(&small(), Limits::default()).unwrap();
    assert_eq!(
        Vec::from_iter(warnings.iter().map(ToString::to_string)),
        ["the game may never end: a lone pawn cannot finish from cell 16; \
          add a snake that brings a pawn back from past the goal"]
    );
}

#[test]
fn files_and_records_keep_the_goal() {
    let (file, reader) = (GameFile::new(gyan()), Reader::new());
    assert!(file.to_toml().starts_with("format = 2\nsize = 72\nstart = 0\ngoal = 68\n"));
    assert_eq!(reader.read(file.to_toml()).unwrap().game(), &file);
    assert_eq!(serde_json::from_str::<GameFile>(&file.to_json()).unwrap(), file);
    assert_eq!(
        reader.read_joined([("a", file.to_toml()), ("b", "size: 72".into())]).unwrap().game(),
        &file
    );
    assert_eq!(&serde_json::from_value::<Board>(json!(gyan().board())).unwrap(), gyan().board());

    let larger = reader.with_override("size", "80").unwrap().read(file.to_toml()).unwrap();
    assert_eq!(larger.game().variant().board().goal(), 68);

    let mut game = Game::from_positions(gyan(), [("ann", 70), ("bob", 66)]).unwrap();
    for roll in [2, 2] {
        game.roll(roll).unwrap();
    }
    let text = Record::of(&game).unwrap().to_string();
    let replayed = Record::read(text.as_bytes()).unwrap().replay().unwrap();
    assert_eq!((replayed.history(), replayed.winner()), (game.history(), Some("bob")));
}

#[test]
fn outside_format_2_goal_is_a_word_for_size() {
    let canonical = r#"{"goal": 30, "jumps": [], "chains": "reject", "dice": {}, "rules": {}}"#;
    for text in ["goal = 30\njumps = [[4, 14]]", canonical] {
        assert_eq!(Reader::new().read(text).unwrap().game().variant().board().size(), 30);
    }
    assert!(serde_json::from_str::<GameFile>(canonical).is_err());
    for (text, line, words) in [
        ("size = 72\ngoal = 68", 2, "needs format 2"),
        ("format = 2\nsize = 60\ngoal = 68", 3, "goal 68 must be above the start"),
    ] {
        let error = Reader::new().read(text).unwrap_err();
        assert_eq!(error.faults()[0].line(), Some(line));
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn the_generator_refuses() {
    let generator = Generator::new(&gyan());
    assert!(generator.budget() > 0);
    assert_eq!(
        generator.run().unwrap_err().to_string(),
        "the goal of a generated board must be its last cell, not 68"
    );
}

#[test]
fn pictures_show_the_goal() {
    let picture = BoardPicture::new(&with(gyan(), Overshoot::Allow)).draw().unwrap();
    for words in
        ["The goal is 68.", "past 72, go straight to the goal.", "The first to reach 68 wins!"]
    {
        assert!(picture.svg().contains(words), "{words}");
    }
    let pawns = [("ann", 11), ("bob", 16)];
    insta::assert_snapshot!(TerminalPicture::new(&small()).with_pawns(pawns).to_string());
}
