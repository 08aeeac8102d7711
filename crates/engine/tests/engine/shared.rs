use std::collections::HashMap;
use std::sync::Barrier;
use std::thread;

use ladders_board::Board;
use ladders_dice::{Dice, DiceError, Roll};
use ladders_engine::{Game, GameError, GameObserver, SharedGame, TurnResult};
use ladders_rules::{ExtraRoll, Reason, RuleSet};

use crate::{heard, listener, script, small_game};

const PLAYERS: [&str; 4] = ["ann", "bob", "cy", "dee"];

#[test]
fn hammering_threads_keep_turn_order_and_produce_one_win() {
    for seed in 0..10 {
        let (observer, receiver) = listener();
        let game = SharedGame::new(Game::new(Board::classic(), PLAYERS).unwrap().with_seed(seed));
        game.observe(observer);
        // Two threads for each player; each stops at the end of the game or at its bound.
        let hammer = |player| {
            let attempts = (0..10_000_000).map(|_| game.play_turn(player, None));
            let until_the_end = attempts.take_while(|result| *result != Err(GameError::GameOver));
            until_the_end.inspect(|_| thread::yield_now()).flatten().collect::<Vec<_>>()
        };
        let mut accepted: Vec<TurnResult> = thread::scope(|scope| {
            let threads =
                [PLAYERS; 2].concat().into_iter().map(|name| scope.spawn(move || hammer(name)));
            let threads: Vec<_> = threads.collect();
            threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
        });
        accepted.sort_by_key(TurnResult::number);
        assert_eq!(accepted, game.history());

        let mut cells = HashMap::new();
        for (turn, player) in accepted.iter().zip(PLAYERS.iter().cycle()) {
            assert_eq!(turn.player(), *player);
            assert_eq!(turn.from(), cells.insert(player, turn.to()).unwrap_or(0));
        }
        assert_eq!(accepted.iter().filter(|turn| turn.reason() == Reason::Win).count(), 1);
        let mut expected: Vec<_> =
            (1..=accepted.len()).map(|number| format!("turn {number}")).collect();
        expected.push(format!("over {}", game.view().winner().unwrap()));
        assert_eq!(heard(&receiver), expected);
    }
}

#[test]
fn of_equal_requests_after_doubles_exactly_one_moves() {
    let rules = RuleSet::new().with_doubles(ExtraRoll::on_doubles());
    let game = SharedGame::new(small_game(rules, &["ann", "bob"]).with_dice(script("1+1,2+2,1+2")));
    let (seen, barrier) = (game.view().version(), Barrier::new(8));
    let click = || {
        barrier.wait();
        game.play_turn("ann", Some(seen))
    };
    let results =
        thread::scope(|scope| [(); 8].map(|()| scope.spawn(click)).map(|t| t.join().unwrap()));
    let stale = Err(GameError::StaleVersion { seen: 0, current: 1 });
    assert_eq!(results.iter().filter(|&result| *result == stale).count(), 7);
    let view = game.view();
    assert_eq!(view.positions().collect::<Vec<_>>(), [("ann", 2), ("bob", 0)]);
    assert_eq!((view.version(), view.current_player(), view.winner()), (1, Some("ann"), None));
}

#[test]
fn a_request_from_before_an_undo_is_stale() {
    let (observer, receiver) = listener();
    let mut game = small_game(RuleSet::new(), &["ann", "bob"]);
    game.observe(observer);
    let game = SharedGame::new(game);
    game.roll_for("ann", 1, Some(0)).unwrap();
    game.undo(Some(1)).unwrap();
    assert_eq!(game.undo(Some(1)), Err(GameError::StaleVersion { seen: 1, current: 2 }));
    assert_eq!(
        game.roll_for("ann", 1, Some(0)),
        Err(GameError::StaleVersion { seen: 0, current: 2 })
    );
    assert_eq!(heard(&receiver), ["turn 1", "undo 1"]);
}

struct OnTurn<F>(F);

impl<F: FnMut(&TurnResult) + Send + Sync + 'static> GameObserver for OnTurn<F> {
    fn on_turn(&mut self, turn: &TurnResult) {
        self.0(turn);
    }
}

#[test]
fn an_observer_may_call_back_and_the_others_still_hear_in_order() {
    let game = SharedGame::new(small_game(RuleSet::new(), &["ann", "bot"]));
    let handle = game.clone();
    game.observe(OnTurn(move |turn: &TurnResult| {
        if turn.next_player() == Some("bot") {
            handle.roll_for("bot", 1, Some(handle.view().version())).unwrap();
        }
    }));
    let (observer, receiver) = listener();
    game.observe(observer);
    game.roll_for("ann", 3, None).unwrap();
    game.roll_for("ann", 4, None).unwrap();
    assert_eq!(heard(&receiver), ["turn 1", "turn 2", "turn 3", "over ann"]);
    assert_eq!(game.view().ranking(), ["ann"]);
}

#[test]
fn an_observer_that_panics_is_dropped_and_play_goes_on() {
    let game = SharedGame::new(small_game(RuleSet::new(), &["ann"]));
    let ((mut doomed, heard_by_doomed), (observer, receiver)) = (listener(), listener());
    game.observe(OnTurn(move |turn: &TurnResult| {
        doomed.on_turn(turn);
        panic!("on purpose");
    }));
    game.observe(observer);
    assert_eq!([1, 1].map(|roll| game.roll_for("ann", roll, None).unwrap().to()), [1, 2]);
    assert_eq!(heard(&heard_by_doomed), ["turn 1"]);
    assert_eq!(heard(&receiver), ["turn 1", "turn 2"]);
}

#[test]
fn dice_that_panic_leave_the_game_whole() {
    struct Broken;
    impl Dice for Broken {
        fn roll(&mut self) -> Result<Roll, DiceError> {
            panic!("on purpose")
        }
    }
    let game = SharedGame::new(small_game(RuleSet::new(), &["ann"]).with_dice(Broken));
    let handle = game.clone();
    assert!(thread::spawn(move || handle.play_turn("ann", None)).join().is_err());
    assert_eq!(game.roll_for("ann", 2, Some(0)).unwrap().to(), 2);
}
