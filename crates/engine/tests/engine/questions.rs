//! Games in which a roll can wait for an answer.

use std::sync::mpsc::{Sender, channel};

use ladders_dice::{Dice, DiceError, DiceSpec, Roll};
use ladders_engine::*;
use ladders_rules::*;
use serde_json::json;

use crate::{script, small_game, written};

/// Each roll has a choice of dice, a spin of a wheel, and then a question for the player.
fn busy(players: &[&str]) -> Game {
    let rules = written(json!([
        {"name": "die", "on": "throw", "then": {"choose": [{"label": "Big"}, {"label": "Blank", "dice": {"faces": [0, 1, 2]}}]}},
        {"name": "wheel", "on": "roll", "then": {"chance": [{"label": "A"}, {"label": "B"}, {"label": "C", "weight": 2}]}},
        {"name": "quiz", "on": "roll", "then": {
            "ask": [{"label": "Right"}, {"label": "Wrong", "stay": true}],
            "cards": [{"question": "1", "answer": "1"}, {"question": "2", "answer": "2"}],
        }},
    ]));
    small_game(rules, players)
}

fn whole_roll<D: Dice>(game: &mut Game<RuleSet, D>, die: usize) -> TurnResult {
    assert_eq!(game.answer(die), Ok(None));
    game.answer(1).unwrap().unwrap()
}

fn give_roll(game: &mut Game, face: u8) -> Result<Option<TurnResult>, GameError> {
    game.give(Input::Roll(Roll::with_blanks(&[face]).unwrap()))
}

#[test]
fn a_caller_gives_each_input_that_is_needed_and_no_other() {
    let mut game = busy(&["ann", "bob"]);
    assert!(matches!(give_roll(&mut game, 1), Err(GameError::Needs(_))));
    assert!(matches!(game.give(Input::Answer(2)), Err(GameError::NoSuchOption { option: 2, .. })));
    assert_eq!((game.give(Input::Answer(1)), game.version()), (Ok(None), 1));

    assert_eq!(game.need(), Ok(Need::Roll(DiceSpec::with_faces(1, &[0, 1, 2]).unwrap())));
    assert!(matches!(game.give(Input::Answer(0)), Err(GameError::Needs(_))));
    assert!(matches!(give_roll(&mut game, 3), Err(GameError::ImpossibleRoll { .. })));
    assert_eq!((give_roll(&mut game, 0), game.give(Input::Answer(2))), (Ok(None), Ok(None)));
    assert_eq!((game.open_inputs().len(), game.version(), game.history().len()), (3, 3, 0));

    let turn = game.give(Input::Answer(0)).unwrap().unwrap();
    assert_eq!(
        turn.to_string(),
        r#"ann rolls 0: 0 -> 0 (die: "Blank", throws 1d[0,1,2]; wheel: "C"; quiz: "Right")"#
    );
    assert_eq!((Vec::from_iter(turn.answers()), game.open_inputs()), (vec![1, 2, 0], &[][..]));
}

#[test]
fn the_released_calls_finish_a_roll_or_change_nothing_and_keep_the_throw() {
    let shield = json!({"choose": [{"label": "Climb"}, {"label": "Wait", "ignore_jump": true}]});
    let rules =
        written(json!([{"name": "ask", "on": "arrive", "if": {"cell": [3]}, "then": shield}]));
    let mut game = small_game(rules, &["ann"]).with_dice(script("3,1"));
    for refused in [game.play_next(), game.play_turn("ann"), game.roll(3)] {
        assert!(matches!(refused, Err(GameError::Needs(_))), "{refused:?}");
    }
    assert_eq!((game.version(), game.question()), (0, None));
    assert_eq!((game.advance(), game.advance(), game.version()), (Ok(None), Ok(None), 1));
    assert!(matches!(game.roll(1), Err(GameError::Needs(_))));
    assert_eq!(game.answer(0).unwrap().unwrap().to(), 11);
    assert!(matches!(game.answer(0), Err(GameError::Needs(_))));
    assert_eq!(game.play_next().unwrap().to(), 12);
}

#[test]
fn the_games_dice_settle_chance_and_no_player_may() {
    let wheel = json!({"chance": [{"label": "Stuck", "skip": 2}, {"label": "Free"}]});
    let rules = || written(json!([{"name": "swamp", "on": "rest", "then": wheel}]));
    let mut game = small_game(rules(), &["ann", "bob"]).with_dice(script("1,1,2,3"));
    assert_eq!(
        game.play_next().unwrap().to_string(),
        r#"ann rolls 1: 0 -> 1 (swamp: "Stuck", loses 2 turns), will miss 2 turns"#
    );
    assert_eq!(Vec::from_iter(game.owed_turns()), [("ann", 2), ("bob", 0)]);
    assert!(matches!(game.play_next(), Err(GameError::ImpossibleRoll { .. })));
    game.give(Input::Roll("1".parse().unwrap())).unwrap();
    assert!(matches!(game.answer(1), Err(GameError::ChanceDecides { .. })));

    struct Ones;
    impl Dice for Ones {
        fn roll(&mut self) -> Result<Roll, DiceError> {
            Roll::new(&[1])
        }
    }
    let refused = small_game(rules(), &["ann"]).with_dice(Ones).play_next();
    assert!(matches!(refused, Err(GameError::Dice(DiceError::OtherDice { .. }))));
}

#[test]
fn undo_and_retract_fish_for_no_throw_chance_or_card() {
    for seed in 0..20 {
        let mut game = busy(&["ann"]).with_seed(seed);
        let first = [0, 1, 0].map(|die| whole_roll(&mut game, die));
        game.answer(1).unwrap();
        let waiting = game.question();
        for _ in 0..3 {
            game.undo().unwrap();
        }
        // Trying the other dice in between must not get rid of any throw.
        for die in [1, 1, 0] {
            whole_roll(&mut game, die);
        }
        game.answer(0).unwrap();
        game.retract().unwrap();
        assert_eq!(game.retract(), Err(GameError::NothingToUndo));
        for _ in 0..3 {
            game.undo().unwrap();
        }
        assert_eq!([0, 1, 0].map(|die| whole_roll(&mut game, die)), first);
        game.answer(1).unwrap();
        assert_eq!(game.question(), waiting);
    }
}

#[test]
fn a_replay_takes_the_answers_from_the_events_and_completes_an_open_roll() {
    let mut played = busy(&["ann", "bob"]).with_seed(1);
    let events = [1, 0, 1, 1, 1].map(|die| whole_roll(&mut played, die));
    let stored: Vec<TurnResult> = serde_json::from_value(json!(events)).unwrap();

    let mut game = busy(&["ann", "bob"]);
    game.give(Input::Answer(0)).unwrap();
    assert_eq!(game.replay(&stored).unwrap_err().number(), 1);
    assert_eq!(game.open_inputs(), [Input::Answer(0)]);
    game.retract().unwrap();
    game.give(Input::Answer(1)).unwrap();
    game.replay(&stored).unwrap();
    assert_eq!((game.history(), game.open_inputs()), (played.history(), &[][..]));
}

#[test]
fn notes_are_in_the_json_only_where_there_are_some_and_plain_events_still_fit_postcard() {
    let mut game = busy(&["ann"]).with_dice(script("2,3"));
    let noted = whole_roll(&mut game, 0);
    assert_eq!(
        json!(noted)["notes"].as_array().unwrap()[2..],
        [
            json!({"rule": "quiz", "kind": "answer", "asked": "ask", "question": "quiz", "option": 2,
                "label": "Wrong", "card": {"question": "1", "answer": "1"}}),
            json!({"rule": "quiz", "kind": "stay"}),
        ]
    );
    assert!(postcard::to_allocvec(&noted).is_err());

    let plain = small_game(RuleSet::new(), &["ann"]).roll(3).unwrap();
    assert!(json!(plain).get("notes").is_none() && !format!("{plain:?}").contains("notes"));
    let bytes = postcard::to_allocvec(&[&plain, &plain]).unwrap();
    assert_eq!(postcard::from_bytes::<[TurnResult; 2]>(&bytes).unwrap(), [plain.clone(), plain]);
}

struct Asked(Sender<String>);

impl GameObserver for Asked {
    fn on_turn(&mut self, turn: &TurnResult) {
        self.0.send(format!("{} answers", turn.answers().count())).unwrap();
    }

    fn on_question(&mut self, player: &str, question: &Question) {
        self.0.send(format!("{player} {}", question.rule())).unwrap();
    }
}

#[test]
fn a_shared_game_shows_the_question_and_refuses_a_stale_or_foreign_answer() {
    let (sender, heard) = channel();
    let game = SharedGame::new(busy(&["ann", "bob"]).with_seed(1));
    game.observe(Asked(sender));
    let view = game.view();
    assert_eq!(view.question().map(Question::rule), Some("die"));
    assert!(matches!(game.answer("bob", 0, None), Err(GameError::NotYourTurn { .. })));
    assert_eq!(game.answer("ann", 0, Some(view.version())), Ok(None));
    assert_eq!(
        game.answer("ann", 0, Some(view.version())),
        Err(GameError::StaleVersion { seen: 0, current: 1 })
    );
    assert_eq!(game.advance("ann", Some(1)), Ok(None));
    assert!(game.give("ann", Input::Answer(1), Some(1)).unwrap().is_some());
    assert_eq!(Vec::from_iter(heard.try_iter()), ["ann quiz", "3 answers", "bob die"]);
}

#[test]
fn a_saved_game_goes_on_in_mid_roll_with_its_undone_throws() {
    let mut game = busy(&["ann", "bob"]).with_seed(5);
    for die in [0, 1, 1, 0] {
        whole_roll(&mut game, die);
    }
    game.undo().unwrap();
    game.undo().unwrap();
    game.answer(1).unwrap();
    let saved: SavedGame<ladders_dice::RandomDice> =
        serde_json::from_value(json!(game.save())).unwrap();
    let mut restored = saved.restore(game.variant().clone()).unwrap();
    assert_eq!((restored.question(), restored.version()), (game.question(), game.version()));
    assert_eq!(restored.answer(0), game.answer(0));
    for die in [0, 1, 0, 1] {
        assert_eq!(whole_roll(&mut restored, die), whole_roll(&mut game, die));
    }
}

#[test]
fn a_throw_that_chance_cannot_show_is_not_dealt_again() {
    let wheel = json!({"chance": [{"label": "Stuck", "skip": 2}, {"label": "Free"}]});
    let rules = written(json!([{"name": "swamp", "on": "rest", "then": wheel}]));
    let mut game = small_game(rules, &["ann"]).with_dice(script("4,9,2"));
    assert!(matches!(game.play_next(), Err(GameError::ImpossibleRoll { .. })));
    assert_eq!(game.play_next().unwrap().to_string(), r#"ann rolls 4: 0 -> 4 (swamp: "Free")"#);
}

#[test]
fn a_save_that_was_tampered_with_is_refused_or_made_harmless() {
    let mut game = busy(&["ann"]).with_seed(1);
    assert_eq!(game.answer(0), Ok(None));
    let restored = |edit: fn(&mut serde_json::Value)| {
        let mut saved = json!(game.save());
        edit(&mut saved);
        let saved: ladders_engine::SavedGame<ladders_dice::RandomDice> =
            serde_json::from_value(saved).unwrap();
        saved.restore(game.variant().clone())
    };
    assert!(restored(|saved| saved["open"].as_array_mut().unwrap().swap(0, 1)).is_err());

    let mut game = restored(|saved| {
        saved["version"] = json!(u64::MAX);
        saved["undone"] = json!([{"dice": null, "throws": [[200]], "thrown": u64::MAX}]);
    })
    .unwrap();
    game.answer(0).unwrap();
    assert!(whole_roll(&mut game, 0).roll().total() <= 6);
}
