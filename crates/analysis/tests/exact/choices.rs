//! Games with choices: known figures, hints, advice and limits.

use ladders_analysis::internal::{Report, Request};
use ladders_analysis::{AnalysisError, Bot, Limits, LiveOdds, Odds, Solo, Strategy};
use ladders_board::Board;
use ladders_rules::{AtArrive, HouseRule, Overshoot, Variant};
use serde_json::json;

use crate::{assert_near, board, classic, classic_with, faces, rules, written};

fn following(variant: &Variant, strategy: Strategy) -> Solo {
    Solo::following(variant, 0, strategy, Limits::default()).unwrap()
}

fn big_die_or_small(variant: Variant) -> Variant {
    let options = json!([{ "label": "big" }, { "label": "small", "dice": { "sides": 3 } }]);
    let then = json!({ "question": "Which die?", "choose": options });
    written(variant, json!([{ "name": "pick a die", "on": "throw", "then": then }]))
}

struct Shield;

impl HouseRule for Shield {
    type Memory = bool;

    fn on_arrive(&self, at: &mut AtArrive<'_>, spent: &mut bool) {
        let is_snake = at.jump().is_some_and(|jump| jump.is_snake());
        if is_snake && !*spent && at.choose("Use your shield?", &["Use it", "Keep it"]) == 0 {
            at.ignore_jump();
            *spent = true;
        }
    }
}

/// The result that Ph1n-Pham published for Efron's dice.
#[test]
fn efrons_dice_take_245_turns_in_24() {
    let jumps = Board::classic()
        .jumps()
        .iter()
        .map(|j| (j.from() + u32::from(j.from() == 47), j.to()))
        .collect::<Vec<_>>();
    let variant = board(100, &jumps).with_rules(rules().with_overshoot(Overshoot::Allow)).unwrap();
    let dice = [&[3][..], &[0, 0, 4, 4, 4, 4], &[2, 2, 2, 2, 6, 6], &[1, 5]];
    let options =
        dice.map(|faces| json!({ "label": format!("{faces:?}"), "dice": { "faces": faces } }));
    let variant =
        written(variant, json!([{ "name": "pick", "on": "throw", "then": { "choose": options } }]));
    assert_eq!(Solo::new(&variant).unwrap().mean_turns_fraction().unwrap().to_string(), "245/24");
}

#[test]
fn a_choice_of_dice_alone_and_in_a_duel() {
    let variant = big_die_or_small(classic());
    let means = [Strategy::Best, Strategy::Random, Strategy::First];
    let means = means.map(|strategy| following(&variant, strategy).mean_turns().unwrap());
    assert_near(means[0], 27.01669289021, 1e-11);
    assert_near(means[1], 48.43200837186, 1e-11);
    assert_near(means[2], Solo::new(&classic()).unwrap().mean_turns().unwrap(), 1e-13);
    assert_near(Odds::new(&variant, 2).unwrap().win()[0], 0.512538307622, 1e-9);
}

#[test]
fn a_users_policy_is_solved_and_put_into_words() {
    let solo = Solo::new(&classic_with(rules().with_house_rule(Shield))).unwrap();
    assert_near(solo.mean_turns().unwrap(), 30.6723606817, 1e-11);
    let advice = solo.advice().unwrap().unwrap();
    let words = r#"Choose "Keep it" on cells 16, 47, 56, 64 and 93; otherwise "Use it"."#;
    assert_eq!(advice.sentences(), [format!("Use your shield? {words}")]);
    assert!(advice.decisions().iter().all(|decision| decision.state().memories() == [false]));
}

#[test]
fn every_figure_of_a_lone_pawn_follows_its_strategy() {
    let variant = big_die_or_small(board(30, &[(3, 22), (17, 4), (27, 9)]));
    let solo = Solo::new(&variant).unwrap();
    let mean = solo.mean_turns().unwrap();
    assert_near(solo.visits().unwrap().iter().sum(), mean + 1.0, 1e-12);
    assert_near(solo.mean_turns_by_cell().unwrap()[0].unwrap(), mean, 1e-12);
    let without_ladder = Solo::new(&big_die_or_small(board(30, &[(17, 4), (27, 9)]))).unwrap();
    assert_eq!(solo.mean_turns_without_each_jump().unwrap()[0], without_ladder.mean_turns().ok());
    assert!(
        solo.jump_uses().unwrap()[0] > following(&variant, Strategy::First).jump_uses().unwrap()[0]
    );

    let (mut state, game) = (variant.start(1).unwrap(), solo.shortest_game_with_answers().unwrap());
    assert_eq!(Some(game.len()), solo.min_turns());
    for (roll, answers) in game {
        variant.step_with(&mut state, Some(roll), &answers).unwrap();
    }
    assert_eq!(state.positions(), [30]);
}

#[test]
fn waiting_for_ever_is_never_best_though_it_takes_no_turn() {
    let options = json!([{ "label": "Wait", "stay": true, "again": true }, { "label": "Go" }]);
    let dawdle = json!([{ "name": "dawdle", "on": "roll", "then": { "choose": options } }]);
    let variant = written(board(8, &[]).with_dice(faces(&[2])), dawdle);
    assert_eq!(Solo::new(&variant).unwrap().mean_turns(), Ok(4.0));
    assert_eq!(following(&variant, Strategy::First).finish_chance(), Ok(0.0));
    // The second player would lose the race, and so never lets it go on.
    assert_eq!(Odds::new(&variant, 2).unwrap().nobody_wins(), 1.0);
}

#[test]
fn no_saving_is_worth_the_least_risk() {
    let gamble =
        json!([{ "label": "won", "steps": 50 }, { "label": "lost", "weight": 1e-14, "steps": 1 }]);
    let options = json!([{ "label": "Short cut", "chance": gamble }, { "label": "Road" }]);
    let house_rules = json!([
        { "name": "fork", "on": "roll", "if": { "cell": [0] }, "then": { "choose": options } },
        { "name": "pit", "on": "roll", "if": { "cell": [1] }, "then": { "stay": true } },
    ]);
    let variant = written(board(50, &[]).with_dice(faces(&[2])), house_rules);
    assert_eq!(Solo::new(&variant).unwrap().mean_turns(), Ok(25.0));
}

#[test]
fn a_first_option_that_takes_ages_does_not_hide_the_best() {
    let options = json!([{ "label": "Slide" }, { "label": "Step over", "ignore_jump": true }]);
    let rule = json!([{ "name": "snake", "on": "arrive", "if": { "jump": "snake" }, "then": { "choose": options } }]);
    let snakes = Vec::from_iter((3..600).step_by(3).map(|head| (head, 1)));
    let mean =
        |variant: Variant| Solo::new(&variant.with_dice(faces(&[1, 2]))).unwrap().mean_turns();
    assert_near(
        mean(written(board(600, &snakes), rule)).unwrap(),
        mean(board(600, &[])).unwrap(),
        1e-12,
    );
}

#[test]
fn hints_and_odds_in_mid_roll_add_up() {
    let variant = big_die_or_small(board(12, &[(3, 10), (11, 2)]));
    for players in 1..=3 {
        let (mut live, state) =
            (LiveOdds::new(&variant, Limits::default()), variant.start(players).unwrap());
        let (odds, hints) = (live.at(&state).unwrap(), live.of_options(&state, None, &[]).unwrap());
        assert_eq!(hints.len(), 2);
        assert_near(hints[1].win()[0], odds.win()[0], 1e-10);
        assert_near(hints[1].mean_turns().unwrap(), odds.mean_turns().unwrap(), 1e-10);
        assert!(hints[0].mean_turns() > hints[1].mean_turns());
        let thrown =
            ["1", "2", "3"].map(|roll| live.in_roll(&state, roll.parse().ok(), &[1]).unwrap());
        assert_near(thrown.iter().map(|odds| odds.win()[0] / 3.0).sum(), odds.win()[0], 1e-10);
        assert_eq!(live.of_options(&state, None, &[1]).unwrap(), []);
    }
}

#[test]
fn past_the_limits_best_play_gives_way_and_says_so() {
    let variant = big_die_or_small(classic());
    let follows = |players, work| {
        Bot::new(&variant, players, Strategy::Best, Limits::default().with_work(work)).strategy()
    };
    assert_eq!(
        [follows(3, 5_000_000), follows(2, 5_000_000), follows(2, 100)],
        [Strategy::Solo, Strategy::Solo, Strategy::First]
    );

    let request = Request { limits: Limits::default().with_work(5_000_000), ..Request::default() };
    let report = Report::new(&variant, &request).unwrap();
    assert_eq!(report.table.unwrap().strategy, Some(Strategy::Solo));
    assert!(report.notes[0].contains("Best play for two"), "{:?}", report.notes);
}

#[test]
fn a_question_at_every_landing_is_too_much_work() {
    let options = json!([{ "label": "One", "move_by": 1 }, { "label": "Two", "move_by": 2 }]);
    let variant = written(
        board(100, &[]),
        json!([{ "name": "on", "on": "arrive", "then": { "choose": options } }]),
    );
    let limits = Limits::default().with_work(10_000_000);
    let refusal = Solo::from_cell(&variant, 0, limits).unwrap_err();
    assert_eq!(refusal, AnalysisError::TooMuchWork { limit: 10_000_000 });
    assert_eq!(Bot::new(&variant, 2, Strategy::Best, limits).strategy(), Strategy::First);
    assert!(Solo::following(&variant, 0, Strategy::First, limits).unwrap().is_certain_to_end());
}
