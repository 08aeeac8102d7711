//! Records of games whose rolls wait for answers.

use ladders_dice::RandomDice;
use ladders_engine::Game;
use ladders_files::{GameFile, Reader, Record};
use ladders_rules::RuleSet;

use crate::replay;

/// A record with house rules, as release 0.2.0 wrote it. It never changes.
const WITH_HOUSE_RULES: &str = include_str!("format-1-house-rules.jsonl");

fn file() -> GameFile {
    Reader::new().read(include_str!("../game_files/format-2.toml")).unwrap().into_game()
}

/// Mostly plays on, and now and then takes something back. A move that is refused does nothing.
fn act(game: &mut Game<RuleSet, RandomDice>, step: usize) {
    let _ = match step % 13 {
        12 => game.undo().map(drop),
        1 | 5 | 8 if !game.open_inputs().is_empty() => game.retract(),
        _ => match game.question() {
            Some(question) => game.answer(step / 2 % question.options().len()).map(drop),
            None => game.advance().map(drop),
        },
    };
}

#[test]
fn a_game_that_is_resumed_after_every_input_goes_as_one_that_never_stops() {
    let mut all = String::new();
    for seed in 0..6 {
        let new = || Game::from_positions(file(), [("alice", 0), ("bob", 8)]).unwrap();
        let mut unbroken = new().with_seed(seed);
        let mut text = Record::of(&new()).unwrap().to_string();
        for step in 0..50 {
            let mut record = Record::read(text.as_bytes()).unwrap();
            let mut game = record.replay().unwrap().with_dice(record.seeded_dice(seed));
            act(&mut game, step);
            act(&mut unbroken, step);
            assert_eq!(game.history(), unbroken.history());
            assert_eq!(game.open_inputs(), unbroken.open_inputs());
            record.update(&game).unwrap();
            assert!(record.to_string().starts_with(&text));
            text = record.to_string();
        }
        all += &text;
    }
    for kind in
        ["{\"undo\"", "{\"retract\"", "{\"open\"", "\"asked\":\"chance\"", "\"kind\":\"dice\""]
    {
        assert!(all.contains(kind), "{kind}");
    }
}

#[test]
fn an_answer_that_is_changed_between_two_saves_is_recorded() {
    let mut game = Game::from_positions(file(), [("alice", 0)]).unwrap().with_seed(1);
    game.give(ladders_engine::Input::Answer(0)).unwrap();
    let mut record = Record::of(&game).unwrap();
    game.retract().unwrap();
    game.answer(1).unwrap();
    record.update(&game).unwrap();
    let resumed = replay(record.to_string()).unwrap();
    assert_eq!((resumed.history(), resumed.open_inputs()), (game.history(), game.open_inputs()));
}

#[test]
fn the_released_record_opens_in_mid_roll() {
    let record = Record::read(WITH_HOUSE_RULES.as_bytes()).unwrap();
    assert_eq!((record.game_file(), record.to_string().as_str()), (&file(), WITH_HOUSE_RULES));
    let game = record.replay().unwrap();
    assert_eq!(Vec::from_iter(game.positions()), [("alice", 22), ("bob", 8)]);
    assert_eq!(game.question().unwrap().rule(), "crocodile");
}

#[test]
fn a_line_that_does_not_fit_the_open_roll_is_refused() {
    let header = WITH_HOUSE_RULES.lines().next().unwrap();
    let refusal = |lines: &str| replay(format!("{header}\n{lines}\n")).unwrap_err().to_string();
    for (lines, part) in [
        (r#"{"open":2,"option":1}"#, "line 2: roll 2 cannot be open, as 1 is next"),
        (r#"{"open":1,"option":0}"#, "line 2: a line for an open roll has"),
        (r#"{"open":1,"option":3}"#, "line 2: roll 1 cannot be played: there is no option 3"),
        (
            r#"{"open":1,"faces":[1,1]}"#,
            "line 2: roll 1 cannot be played: the roll needs an answer",
        ),
        (r#"{"retract":1}"#, "line 2: roll 1 cannot be retracted, as it is not open"),
        (
            "{\"open\":1,\"option\":2}\n{\"open\":1,\"faces\":[1]}",
            "line 3: roll 1 is not open after",
        ),
    ] {
        assert!(refusal(lines).starts_with(part), "{}", refusal(lines));
    }
    let short = header.replace("\"from\":[0,8]", "\"from\":[0]");
    assert_eq!(replay(short).unwrap_err().to_string(), "line 1: from has 1 cells for 2 players");
}
