use ladders_board::Board;
use ladders_dice::{DiceError, DiceSpec, StandardDice};
use ladders_engine::{Game, GameError, TurnResult};
use ladders_rules::*;
use serde_json::json;

use crate::{heard, listener, roll_all, script, small_game};

#[test]
fn bad_names_are_refused() {
    let long = "é".repeat(65);
    let cases: [(&[&str], GameError); 5] = [
        (&[], SeatingError::NoPlayers.into()),
        (&["ann", " \t"], GameError::EmptyName { seat: 1 }),
        (&["ann", " ann "], GameError::DuplicateName { name: "ann".into() }),
        (&["a\u{1b}[2J"], GameError::ControlInName { name: "a\u{1b}[2J".into() }),
        (&[&long], GameError::LongName { start: "é".repeat(16), length: 65 }),
    ];
    for (names, error) in cases {
        assert_eq!(Game::new(Board::classic(), names).unwrap_err(), error);
        assert!(!error.to_string().contains(char::is_control));
    }
    assert_eq!(GameError::EmptyName { seat: 1 }.to_string(), "the name of player 2 is empty");
}

#[test]
fn names_are_trimmed_and_may_reach_the_limits() {
    let longest = "é".repeat(64);
    let game = Game::new(Board::classic(), [" ann ", &longest]).unwrap();
    assert_eq!(game.positions().collect::<Vec<_>>(), [("ann", 0), (&*longest, 0)]);
    assert_eq!((game.position(" ann"), game.position("bob")), (Some(0), None));

    let table =
        |players: usize| Game::new(Board::classic(), (0..players).map(|seat| seat.to_string()));
    assert_eq!(table(1000).unwrap().players().len(), 1000);
    for players in [1001, usize::MAX] {
        assert_eq!(table(players).unwrap_err(), SeatingError::TooManyPlayers { players }.into());
    }
}

#[test]
fn a_refused_call_changes_nothing_and_draws_no_dice() {
    let mut game = small_game(RuleSet::new(), &["ann", "bob"]).with_dice(script("3,1,4,2"));
    let not_your_turn = GameError::NotYourTurn { player: "bob".into(), current: "ann".into() };
    let impossible =
        GameError::ImpossibleRoll { roll: "7".parse().unwrap(), dice: DiceSpec::default() };
    assert_eq!(game.play_turn("bob"), Err(not_your_turn.clone()));
    assert_eq!(game.roll_for("bob", 1), Err(not_your_turn));
    assert_eq!(game.play_turn("cy"), Err(GameError::UnknownPlayer { name: "cy".into() }));
    assert_eq!(game.roll(7), Err(impossible));
    assert_eq!(game.roll(0), Err(DiceError::Face { face: 0 }.into()));
    assert_eq!((game.version(), game.history().len()), (0, 0));

    let totals = ["ann", "bob", "ann"].map(|name| game.play_turn(name).unwrap().roll().total());
    assert_eq!((totals, game.winner(), game.current_player()), ([3, 1, 4], Some("ann"), None));
    for refused in [game.play_turn("bob"), game.play_next(), game.roll(7), game.roll_for("ann", 1)]
    {
        assert_eq!(refused, Err(GameError::GameOver));
    }
    game.undo().unwrap();
    game.roll_for("ann", 1).unwrap();
    assert_eq!(game.play_turn("bob").unwrap().roll().total(), 2);
}

#[test]
fn a_script_is_trusted_until_it_runs_out() {
    let mut game = small_game(RuleSet::new(), &["ann"]).with_dice(script("1,2+2,7"));
    assert_eq!(game.play_to_end(9), Err(DiceError::ScriptRanOut { rolls: 3 }.into()));
    assert_eq!(game.position("ann"), Some(12));
}

#[test]
fn a_game_adopts_the_description_of_its_dice() {
    let dice = StandardDice::seeded(2, 6, 1).unwrap();
    let mut game = small_game(RuleSet::new(), &["ann"]);
    game.roll(6).unwrap();
    game.undo().unwrap();
    let mut game = game.with_dice(dice);
    assert_eq!(game.play_next().unwrap().roll().faces().len(), 2);
    game.undo().unwrap();
    assert!(game.roll(4).is_err());
    assert_eq!(game.roll([2, 2]).unwrap().to(), 4);
}

#[test]
fn playing_to_the_end_is_bounded() {
    let mut game = small_game(RuleSet::new(), &["ann"]).with_dice(script("1,2,4"));
    assert_eq!(game.play_to_end(2), Err(GameError::Unfinished { rolls: 2 }));
    assert_eq!((game.history().len(), game.is_over()), (2, false));
    assert_eq!((game.play_to_end(1), game.play_to_end(1)), (Ok(()), Ok(())));
}

#[test]
fn a_roll_that_a_policy_fails_on_is_not_lost() {
    struct OffTheBoard;
    impl OvershootPolicy for OffTheBoard {
        fn resolve(&self, _: &Context<'_>) -> Move {
            Move::To(99)
        }
    }
    let rules = RuleSet::new().with_overshoot(OffTheBoard);
    let mut game = small_game(rules, &["ann"]).with_dice(script("21,1"));
    for _ in 0..2 {
        assert!(matches!(
            game.play_next(),
            Err(GameError::Policy(StepError::BadCell { cell: 99, .. }))
        ));
    }
}

#[test]
fn a_ranked_game_has_a_winner_before_it_ends_and_ranks_the_last_player() {
    let mut game = small_game(RuleSet::new().with_finish(Finish::Ranked), &["ann", "bob", "cy"]);
    roll_all(&mut game, "3,1,3,1,1,4");
    assert_eq!((game.winner(), game.ranking(), game.is_over()), (Some("cy"), vec!["cy"], false));
    roll_all(&mut game, "3");
    assert_eq!((game.winner(), game.ranking()), (Some("cy"), vec!["cy", "ann", "bob"]));
    game.undo().unwrap();
    assert_eq!(game.ranking(), ["cy"]);
}

#[test]
fn observers_hear_each_change_once_in_order() {
    let (observer, receiver) = listener();
    let mut game = small_game(RuleSet::new(), &["ann", "bob"]);
    game.observe(observer);
    assert!(format!("{game:?}").contains("observers: [GameObserver]"));
    roll_all(&mut game, "3,1,4");
    game.roll(1).unwrap_err();
    game.replay([]).unwrap();
    let last = game.undo().unwrap();
    game.replay([&last]).unwrap();
    let expected = ["turn 1", "turn 2", "turn 3", "over ann", "undo 3", "turn 3", "over ann"];
    assert_eq!(heard(&receiver), expected);
}

/// Between them, these rolls set every field of an event.
fn eventful_turns() -> Vec<TurnResult> {
    let rules = RuleSet::new()
        .with_overshoot(Overshoot::Bounce)
        .with_doubles(ExtraRoll::on_totals([6]).with_limit(2))
        .with_entry([2, 3])
        .with_skip_cells([8])
        .with_interaction(Collision::Bump);
    roll_all(&mut small_game(rules, &["ann", "bob"]), "1,3,3,2,6,5,1,6,6,1,3")
}

#[test]
fn an_event_tells_its_roll_in_a_sentence() {
    let sentences: Vec<String> = eventful_turns().iter().map(TurnResult::to_string).collect();
    assert_eq!(
        sentences,
        [
            "ann rolls 1: cannot move, stays on 0",
            "bob rolls 3: 0 -> 3, ladder to 11",
            "ann rolls 3: 0 -> 3, ladder to 11, sends bob 11 -> 0",
            "bob rolls 2: 0 -> 2",
            "ann rolls 6: 11 -> 17, rolls again",
            "ann rolls 5: 17 -> 18 on the bounce, snake to 8, will miss a turn",
            "bob rolls 1: 2 -> 3, ladder to 11; ann misses a turn",
            "bob rolls 6: 11 -> 17, rolls again",
            "bob rolls 6: forfeit, stays on 17",
            "ann rolls 1: 8 -> 9",
            "bob rolls 3: 17 -> 20, finishes",
        ]
    );
    let restart = ExtraRoll::on_totals([6]).with_limit(2).with_penalty(StreakPenalty::Restart);
    let turns = roll_all(&mut small_game(RuleSet::new().with_doubles(restart), &["cy"]), "6,6,3,4");
    assert_eq!(turns[1].to_string(), "cy rolls 6: forfeit, 6 -> 0");
    assert_eq!(turns[3].to_string(), "cy rolls 4: 11 -> 15, then to 20, finishes");
}

#[test]
fn an_event_has_the_same_fields_in_json_and_in_code() {
    let turns = eventful_turns();
    assert_eq!(
        serde_json::to_value(&turns[2]).unwrap(),
        json!({
            "number": 3, "player": "ann", "faces": [3], "from": 0, "landed": 3, "to": 11,
            "reason": "ladder", "bounced": false, "rolls_again": false, "loses_turn": false,
            "displaced": [{ "player": "bob", "from": 11, "to": 0 }], "passed_over": [], "next": "bob",
        })
    );
    let swapping = RuleSet::new().with_interaction(Collision::Swap);
    let swaps = roll_all(&mut small_game(swapping, &["ann", "bob"]), "2,4,2");
    for turn in turns.into_iter().chain(swaps) {
        let displaced = turn.displaced().iter();
        let by_getters = json!({
            "number": turn.number(), "player": turn.player(), "faces": turn.roll(),
            "from": turn.from(), "landed": turn.landed(), "to": turn.to(), "reason": turn.reason(),
            "bounced": turn.bounced(), "rolls_again": turn.rolls_again(),
            "loses_turn": turn.loses_turn(), "next": turn.next_player(),
            "passed_over": turn.passed_over().collect::<Vec<_>>(),
            "displaced": displaced
                .map(|rival| json!({ "player": rival.player(), "from": rival.from(), "to": rival.to() }))
                .collect::<Vec<_>>(),
        });
        assert_eq!(serde_json::from_value::<TurnResult>(by_getters).unwrap(), turn);
    }
}
