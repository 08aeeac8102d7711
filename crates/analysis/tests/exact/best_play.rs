//! Best play against trying every strategy, on tiny games that are drawn at random.

use ladders_analysis::{AnalysisError, Bot, Limits, LiveOdds, Odds, Solo, Strategy};
use ladders_dice::SeededRng;
use ladders_rules::{Interaction, Overshoot, Rules, Table, Variant};
use rand::RngExt;
use serde_json::{Value, json};

use crate::every_strategy::{Outcome, TinyGame};
use crate::{assert_near, board, faces, rules, written};

/// Options that wait, stall without using a turn, go back, gamble, and fall into a trap.
fn tiny_game(rng: &mut SeededRng, size: u32, with_rivals: bool) -> Variant {
    let gamble = json!({ "chance": [{ "label": "won", "steps": 9, "weight": 2 }, { "label": "lost", "steps": 1 }] });
    let at_roll = [
        json!({}),
        json!({ "steps": 1 }),
        json!({ "steps": 2 }),
        json!({ "steps": -1 }),
        json!({ "stay": true }),
        json!({ "stay": true, "again": true }),
        json!({ "steps": 2, "skip": 2 }),
        gamble,
    ];
    let at_throw =
        [json!({}), json!({ "dice": { "faces": [0, 1, 3] } }), json!({ "dice": { "faces": [1] } })];
    let at_rest = [
        json!({}),
        json!({ "rivals": { "who": "leader", "move_by": -1 } }),
        json!({ "rivals": { "who": "all", "skip": 1 } }),
        json!({ "swap": "leader" }),
    ];
    let mut choice = |name: &str, on: &str, when: Value, effects: &[Value]| {
        let mut when = when;
        when["cell"] = json!([rng.random_range(0..size)]);
        let options = ["a", "b"].map(|label| {
            let mut option = effects[rng.random_range(0..effects.len())].clone();
            option["label"] = json!(label);
            option
        });
        json!({ "name": name, "on": on, "if": when, "then": { "question": name, "choose": options } })
    };
    let mut house_rules = vec![
        choice("die", "throw", json!({}), &at_throw),
        choice("one", "roll", json!({ "total": [1] }), &at_roll),
        choice("any", "roll", json!({}), &at_roll),
        choice("trick", "rest", json!({}), if with_rivals { &at_rest } else { &at_rest[..1] }),
    ];
    house_rules.retain(|_| rng.random_range(0..5) < 3);
    if rng.random_range(0..3) == 0 {
        let when = json!({ "cell": [rng.random_range(1..size)] });
        house_rules
            .push(json!({ "name": "trap", "on": "roll", "if": when, "then": { "stay": true } }));
    }
    let overshoot = [Overshoot::Allow, Overshoot::Allow, Overshoot::Bounce][rng.random_range(0..3)];
    let dice = faces([&[1, 2][..], &[1]][rng.random_range(0..2)]);
    let variant = board(size, &[]).with_dice(dice).with_rules(rules().with_overshoot(overshoot));
    written(variant.unwrap(), house_rules.into())
}

fn best_bot(variant: &Variant, players: usize) -> Bot {
    let bot = Bot::new(variant, players, Strategy::Best, Limits::default());
    assert_eq!(bot.strategy(), Strategy::Best);
    bot
}

#[track_caller]
fn assert_odds(odds: &Odds, expected: &Outcome) {
    odds.win()
        .iter()
        .zip(&expected.win)
        .for_each(|(&win, &expected)| assert_near(win, expected, 1e-9));
    let nobody = 1.0 - expected.win.iter().sum::<f64>();
    assert_near(odds.nobody_wins(), nobody, 1e-9);
    assert_eq!(odds.mean_turns().is_some(), nobody < 1e-9);
    odds.mean_turns().into_iter().for_each(|mean| assert_near(mean, expected.turns, 1e-9));
}

#[test]
fn no_strategy_beats_the_lone_pawns_best() {
    let (mut rng, mut risky, mut certain) = (SeededRng::new(1), 0, 0);
    for _ in 0..150 {
        let variant = tiny_game(&mut rng, 4, false);
        let game = TinyGame::new(&variant, 1);
        let solo = match Solo::new(&variant) {
            Err(AnalysisError::EndlessTurn { .. }) => continue,
            solo => solo.unwrap(),
        };
        let picks = game.picks_of(&best_bot(&variant, 1));
        let best = game.outcome(&picks);
        assert_near(solo.finish_chance().unwrap(), best.win[0], 1e-9);
        for other in game.strategies(0, &picks).iter().map(|picks| game.outcome(picks)) {
            assert!(other.win[0] < best.win[0] + 1e-9, "{variant:?}");
            let is_as_safe = other.win[0] > (best.win[0] - 1e-9).max(0.0);
            assert!(!is_as_safe || other.turns > best.turns - 1e-9, "{variant:?}");
        }
        if let Ok(mean) = solo.mean_turns() {
            let fraction = solo.mean_turns_fraction().unwrap();
            let whole = |digits: &str| digits.parse::<f64>().unwrap();
            assert_near(mean, best.turns, 1e-9);
            assert_near(whole(fraction.numerator()) / whole(fraction.denominator()), mean, 1e-12);
            certain += 1;
        }
        risky += usize::from(best.win[0] > 0.01 && best.win[0] < 0.99);
    }
    assert!(risky > 3 && certain > 50, "{risky} and {certain}");
}

#[test]
fn neither_of_two_players_gains_by_any_other_strategy() {
    let (mut rng, mut tried, mut stalled) = (SeededRng::new(2), 0, 0);
    for number in 0..160 {
        let variant = tiny_game(&mut rng, 3, number % 2 == 0);
        let game = TinyGame::new(&variant, 2);
        let (mut live, start) =
            (LiveOdds::new(&variant, Limits::default()), variant.start(2).unwrap());
        let odds = match live.at(&start) {
            _ if !(1..=14).contains(&game.decisions.len()) => continue,
            odds => odds.unwrap(),
        };
        assert_eq!(odds.strategy(), Some(Strategy::Best));
        let picks = game.picks_of(&best_bot(&variant, 2));
        let best = game.outcome(&picks);
        assert_odds(&odds, &best);
        for seat in 0..2 {
            let lead = |outcome: &Outcome| outcome.win[seat] - outcome.win[1 - seat];
            for other in game.strategies(seat, &picks) {
                assert!(lead(&game.outcome(&other)) < lead(&best) + 1e-8, "{variant:?}");
            }
        }
        let of_first = picks.iter().zip(&game.decisions);
        let of_first =
            of_first.map(|(pick, at)| pick.filter(|_| at.state.current_seat() == Some(0)));
        let against_random = live.against_random(&start).unwrap().unwrap();
        let expected = game.outcome(&Vec::from_iter(of_first)).win;
        (0..2).for_each(|seat| assert_near(against_random[seat], expected[seat], 1e-9));
        tried += 1;
        stalled += usize::from(odds.nobody_wins() > 0.0);
    }
    assert!(tried > 50 && stalled > 5, "{tried} and {stalled}");
}

#[test]
fn the_other_strategies_have_their_odds_at_any_table() {
    let (mut rng, mut tried) = (SeededRng::new(3), 0);
    for number in 0..40 {
        let (variant, players) = (tiny_game(&mut rng, 3, number % 2 == 0), 1 + number % 3);
        let game = TinyGame::new(&variant, players);
        for strategy in [Strategy::Solo, Strategy::First, Strategy::Random] {
            let picks = match strategy {
                Strategy::Random => vec![None; game.decisions.len()],
                _ => game.picks_of(&Bot::new(&variant, players, strategy, Limits::default())),
            };
            match Odds::following(&variant, players, strategy) {
                Err(AnalysisError::EndlessTurn { .. }) => continue,
                odds => assert_odds(&odds.unwrap(), &game.outcome(&picks)),
            }
            tried += 1;
        }
    }
    assert!(tried > 90, "{tried}");
}

#[test]
fn a_duel_of_several_stages_is_the_same_as_on_the_graph_of_both_pawns() {
    /// Does nothing, but might, so the pawns cannot be solved apart.
    struct Onlooker;
    impl Interaction for Onlooker {
        fn after_move(&self, _: &mut Table<'_>) {}
    }
    fn figures<R: Rules>(variant: &Variant<R>) -> Vec<f64> {
        let (mut live, state) =
            (LiveOdds::new(variant, Limits::default()), variant.start_from(&[2, 0]).unwrap());
        let (odds, lengths) = (live.at(&state).unwrap(), live.distribution(&state).unwrap());
        assert_eq!(odds.strategy(), Some(Strategy::Best));
        let against_random = live.against_random(&state).unwrap().unwrap();
        [odds.win(), &[odds.mean_turns().unwrap()], &against_random, &lengths.pmf()[..40]].concat()
    }
    let dice = json!([{ "label": "big" }, { "label": "small", "dice": { "sides": 3 } }]);
    let rule = json!([{ "name": "die", "on": "throw", "then": { "choose": dice } }]);
    let apart = written(board(44, &[(5, 14), (19, 3), (22, 30), (41, 25)]), rule);
    let together = apart.clone().with_rules(apart.rules().clone().with_interaction(Onlooker));
    let expected = figures(&together.unwrap());
    figures(&apart).iter().zip(expected).for_each(|(&a, b)| assert_near(a, b, 1e-7));
}
