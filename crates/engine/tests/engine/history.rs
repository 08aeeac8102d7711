use ladders_board::Board;
use ladders_engine::{Game, GameError, ReplayError, TurnResult};
use ladders_rules::*;
use serde_json::json;

use crate::{heard, listener, roll_all, script, small_game};

#[test]
fn undo_restores_every_earlier_state_of_a_long_game() {
    let rules = RuleSet::new()
        .with_doubles(ExtraRoll::on_totals([5, 6]).with_penalty(StreakPenalty::Rewind))
        .with_skip_cells([5, 14, 31])
        .with_interaction(Collision::Bump)
        .with_finish(Finish::Ranked);
    let variant = Variant::new(Board::classic()).with_rules(rules).unwrap();
    let mut game = Game::new(variant, ["ann", "bob", "cy"]).unwrap().with_seed(3);
    // The second round runs over saved states that the first has dropped.
    for _ in 0..2 {
        let mut earlier = Vec::new();
        while !game.is_over() && earlier.len() < 10_000 {
            let before = (game.state().clone(), game.ranking().join(","));
            earlier.push((before, game.play_next().unwrap()));
        }
        assert!(game.is_over() && earlier.len() > 70);
        while let Some((before, turn)) = earlier.pop() {
            assert_eq!(game.undo(), Ok(turn));
            assert_eq!((game.state().clone(), game.ranking().join(",")), before);
        }
        assert_eq!(game.undo(), Err(GameError::NothingToUndo));
        game.roll(2).unwrap();
        game.undo().unwrap();
    }
}

#[test]
fn undone_rolls_are_dealt_again_in_order() {
    let mut game = small_game(RuleSet::new(), &["ann"]).with_dice(script("1,3,2,4"));
    game.play_to_end(3).unwrap_err();
    let played = game.history().to_vec();
    game.undo().unwrap();
    game.undo().unwrap();
    game.play_to_end(3).unwrap_err();
    assert_eq!((&game.history()[..3], game.position("ann")), (&played[..], Some(10)));
    assert_eq!(game.version(), 8);
}

#[test]
fn replay_reproduces_a_game_without_drawing_dice() {
    let events = roll_all(&mut small_game(RuleSet::new(), &["ann", "bob"]), "3,1,4");
    let mut game = small_game(RuleSet::new(), &["ann", "bob"]).with_dice(script(""));
    game.replay(&events[..1]).unwrap();
    game.replay(&events[1..]).unwrap();
    assert_eq!((game.history(), game.winner(), game.version()), (&events[..], Some("ann"), 3));
}

fn edited(turn: &TurnResult, field: &str, value: serde_json::Value) -> TurnResult {
    let mut fields = serde_json::to_value(turn).unwrap();
    fields[field] = value;
    serde_json::from_value(fields).unwrap()
}

#[test]
fn replay_names_the_first_event_that_differs_and_plays_none() {
    let events = roll_all(&mut small_game(RuleSet::new(), &["ann", "bob"]), "3,1,4");
    for (field, value, message) in [
        ("to", json!(2), "roll 2 differs: to is 2, but the rules give 1"),
        ("number", json!(9), "roll 2 differs: number is 9, but the rules give 2"),
        ("player", json!("ann"), r#"roll 2 differs: player is "ann", but the rules give "bob""#),
        ("faces", json!([7]), "roll 2 cannot be played: the dice (1d6) cannot show 7"),
    ] {
        let (observer, receiver) = listener();
        let mut game = small_game(RuleSet::new(), &["ann", "bob"]);
        game.observe(observer);
        let later_fault = edited(&events[2], "to", json!(3));
        let error =
            game.replay([&events[0], &edited(&events[1], field, value), &later_fault]).unwrap_err();
        assert_eq!((error.number(), error.to_string().as_str()), (2, message));
        assert_eq!((game.state().positions(), game.version()), (&[0, 0][..], 0));
        assert!(game.history().is_empty() && heard(&receiver).is_empty());
    }
}

#[test]
fn replay_refuses_an_event_after_the_end() {
    let events = roll_all(&mut small_game(RuleSet::new(), &["ann"]), "3,4");
    let result = small_game(RuleSet::new(), &["ann"]).replay(events.iter().chain(&events));
    assert_eq!(result, Err(ReplayError::Refused { number: 3, cause: GameError::GameOver }));
}

#[test]
fn a_scripted_game_replays_on_a_game_that_is_built_alike() {
    let build = || small_game(RuleSet::new(), &["ann"]).with_dice(script("3,2+2"));
    let (mut played, mut replayed) = (build(), build());
    played.play_to_end(2).unwrap();
    assert_eq!(replayed.replay(played.history()), Ok(()));
}

#[test]
fn memory_for_each_roll_grows_neither_with_the_game_nor_with_the_table() {
    let endless = Board::builder(100).snakes((90..96).map(|head| (head, 1))).build().unwrap();
    for (players, rolls) in [(2, 1024), (2, 16_384), (1000, 4096)] {
        let names = (0..players).map(|seat| seat.to_string());
        let mut game = Game::new(endless.clone(), names).unwrap().with_seed(7);
        let held = allocation_counter::measure(|| drop(game.play_to_end(rolls))).bytes_current;
        assert_eq!(game.history().len(), rolls);
        assert!(held < 128 * rolls as i64, "{held} bytes for {rolls} rolls of {players} players");
    }
}
