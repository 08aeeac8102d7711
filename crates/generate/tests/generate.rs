//! Generated boards, checked from outside: by the analyser, and by geometry of the tests' own.

use std::collections::HashSet;

use ladders_analysis::{AnalysisError, Limits, Odds, Simulation, Solo, Strategy, Watch, check};
use ladders_board::{Board, Jump, Layout};
use ladders_dice::DiceSpec;
use ladders_generate::{Difficulty, GenerateError, Generated, Generator};
use ladders_rules::{
    Collision, Context, ExtraRoll, HouseRule, Landing, Overshoot, RuleSet, Rules, Variant,
};
use serde_json::json;

fn blank(size: u32) -> Variant {
    Variant::new(Board::builder(size).build().unwrap())
}

/// Checks what is promised of every board, and returns its mean.
fn checked_mean<R: Rules>(generated: &Generated<R>, snakes: usize, ladders: usize) -> f64 {
    let variant = generated.variant();
    let jumps = variant.board().jumps();
    assert_eq!(jumps.iter().filter(|jump| jump.is_snake()).count(), snakes);
    assert_eq!(jumps.len(), snakes + ladders);
    assert_eq!(check(variant, Limits::default()), Ok(Vec::new()), "{variant:?}");
    let mean = Solo::new(variant).unwrap().mean_turns().unwrap();
    assert_eq!(mean, generated.figures().mean_turns());
    mean
}

fn assert_meets<R: Rules>(variant: &Variant<R>, turns: f64) {
    let generator = Generator::new(variant).with_snakes(3).with_ladders(2).with_turns(turns);
    let generated =
        generator.with_budget(2000).run().unwrap_or_else(|error| panic!("{variant}: {error}"));
    assert!((checked_mean(&generated, 3, 2) - turns).abs() <= 0.05);
    assert_eq!(generated.variant().to_string(), variant.to_string());
    assert_eq!(generated.variant().board().start(), variant.board().start());
}

#[test]
fn meets_the_mean_under_any_dice_and_rules() {
    let rules = RuleSet::new().with_overshoot(Overshoot::Bounce).with_entry([1, 6]);
    let rules = rules.with_doubles(ExtraRoll::on_totals([6])).with_skip_cells([9, 20]);
    assert_meets(&blank(48).with_rules(rules.with_again_cells([12])).unwrap(), 20.0);
    assert_meets(&Variant::new(Board::builder(47).start(5).build().unwrap()), 18.0);
    // Without the right snakes, these strand a pawn next to the goal.
    assert_meets(&blank(48).with_dice(DiceSpec::standard(2, 6).unwrap()), 25.0);
    assert_meets(&blank(48).with_dice(DiceSpec::crooked(1, 6).unwrap()), 15.0);
}

#[test]
fn meets_the_mean_under_a_policy_of_the_user() {
    struct Shield;
    impl HouseRule for Shield {
        type Memory = bool;
        fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, used: &mut bool) {
            if !*used && landing.jump().is_some_and(Jump::is_snake) {
                landing.ignore_jump();
                *used = true;
            }
        }
    }
    assert_meets(&blank(48).with_rules(RuleSet::new().with_house_rule(Shield)).unwrap(), 17.0);
}

#[test]
fn a_board_looks_like_a_real_one() {
    let generator = Generator::new(&blank(96)).with_snakes(6).with_ladders(6).with_turns(30.0);
    let generated = generator.with_columns(8).run().unwrap();
    assert!(generated.boards_scored() < 20_000);
    let jumps = generated.variant().board().jumps();
    let ends: HashSet<u32> = jumps.iter().flat_map(|jump| [jump.from(), jump.to()]).collect();
    assert_eq!(ends.len(), 24);

    let place = |cell| Layout::new(96, Some(8)).spot(cell).unwrap();
    let point = |cell| (i64::from(place(cell).column), i64::from(place(cell).row));
    let lines = Vec::from_iter(jumps.iter().map(|jump| [point(jump.from()), point(jump.to())]));
    let heights: HashSet<i64> = lines.iter().map(|[a, b]| (a.1 - b.1).abs()).collect();
    assert!(!heights.contains(&0) && heights.len() >= 3, "{heights:?}");
    let quarter = |&(x, y): &(i64, i64)| (x / 4, y / 6);
    assert_eq!(lines.iter().flatten().map(quarter).collect::<HashSet<_>>().len(), 4);

    let parts = |[a, b]: [(i64, i64); 2], ends: [(i64, i64); 2]| {
        ends.map(|c| (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).iter().product::<i64>()
            < 0
    };
    let pairs = lines.iter().flat_map(|&one| lines.iter().map(move |&other| (one, other)));
    assert!(pairs.filter(|&(one, other)| parts(one, other) && parts(other, one)).count() / 2 <= 3);
}

#[test]
fn one_seed_gives_one_board_on_any_number_of_threads() {
    let board = |seed, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let generator = Generator::new(&blank(36)).with_seed(seed).with_budget(1000);
        pool.install(|| generator.run().unwrap().variant().board().clone())
    };
    assert_eq!(board(7, 1), board(7, 3));
    assert_ne!(board(7, 1), board(8, 1));
}

#[test]
fn difficulties_are_multiples_of_the_bare_board() {
    let bare = Solo::new(&blank(48)).unwrap().mean_turns().unwrap();
    for (difficulty, factor) in
        [(Difficulty::Easy, 0.85), (Difficulty::Medium, 1.2), (Difficulty::Hard, 1.8)]
    {
        let generated =
            Generator::new(&blank(48)).with_difficulty(difficulty).with_budget(2000).run().unwrap();
        assert!((checked_mean(&generated, 4, 4) - factor * bare).abs() <= 0.05);
    }
}

#[test]
fn a_difficulty_allows_for_the_snake_that_two_dice_need() {
    let two_dice = DiceSpec::standard(2, 6).unwrap();
    let plain = Variant::new(Board::builder(36).snakes([(35, 29)]).build().unwrap());
    let plain = Solo::new(&plain.with_dice(two_dice.clone())).unwrap().mean_turns().unwrap();
    let generated = Generator::new(&blank(36).with_dice(two_dice)).with_budget(5000).run().unwrap();
    assert!((checked_mean(&generated, 3, 3) - 1.2 * plain).abs() <= 0.05);
}

#[test]
fn a_tiny_board_with_no_target_is_still_made() {
    for (size, jumps) in [(2, 0), (9, 1)] {
        let generated = Generator::new(&blank(size)).with_budget(100).run().unwrap();
        assert!(checked_mean(&generated, jumps, jumps) >= 6.0);
    }
}

#[test]
fn a_cramped_board_does_not_spend_the_budget_a_layout_at_a_time() {
    let boards = Generator::new(&blank(9)).with_seed(1).run().unwrap().boards_scored();
    assert!(boards < 100, "{boards}");
}

#[test]
fn a_fine_tolerance_is_met() {
    let generator = Generator::new(&blank(30)).with_snakes(4).with_ladders(2).with_any_shape(true);
    let generated = generator.with_turns(22.2222).with_tolerance(5e-5).run().unwrap();
    assert!((checked_mean(&generated, 4, 2) - 22.2222).abs() <= 5e-5);
}

#[test]
fn bounds_on_the_spread_the_tail_and_the_edge_hold() {
    let generator = Generator::new(&blank(36)).with_max_sd(7.5).with_players(3).with_budget(2000);
    let generated = generator.with_share_within(0.95, 14).with_max_edge(0.04).run().unwrap();
    let (variant, figures) = (generated.variant(), generated.figures());
    let solo = Solo::new(variant).unwrap();
    assert!(solo.sd_turns().unwrap() <= 7.5);
    let late: f64 = solo.distribution().unwrap().pmf()[15..].iter().sum();
    assert!(
        late.powi(3) <= 0.05
            && (figures.share_within().unwrap() - (1.0 - late.powi(3))).abs() < 1e-9
    );
    let edge = Odds::new(variant, 3).unwrap().win()[0] - 1.0 / 3.0;
    assert!(edge <= 0.04 && (figures.first_seat_edge().unwrap() - edge).abs() < 1e-9);
}

#[test]
fn a_deadline_allows_for_bumping() {
    let variant = blank(20).with_rules(RuleSet::new().with_interaction(Collision::Bump)).unwrap();
    let generated = Generator::new(&variant).with_share_within(0.3, 5).run().unwrap();
    // Every turn is one roll, so five rounds of two players are ten rolls.
    let simulation = Simulation::new(generated.variant()).with_players(2).with_max_rolls(10);
    let in_time = 1.0 - simulation.with_games(40_000).run().unwrap().cut_off() as f64 / 40_000.0;
    let reported = generated.figures().share_within().unwrap();
    assert!(reported >= 0.3 && (in_time - reported).abs() < 0.01, "{in_time} {reported}");
}

#[test]
fn an_impossible_target_spends_the_budget_and_names_the_nearest_mean() {
    let generator = Generator::new(&blank(36)).with_ladders(0).with_turns(5.0).with_budget(500);
    let mut reports = Vec::new();
    let error = generator.run_with_progress(|boards| reports.push(boards)).unwrap_err();
    let GenerateError::Missed { boards: 500, nearest } = error else { panic!("{error}") };
    assert!((12.0..20.0).contains(&nearest.mean_turns()), "{nearest}");
    assert!(reports.is_sorted() && reports.last() == Some(&500));
}

#[test]
fn what_cannot_be_is_refused_with_its_cause() {
    let refusal = |generator: Generator| generator.with_budget(200).run().unwrap_err().to_string();
    let small = || Generator::new(&blank(16));
    assert_eq!(
        refusal(small().with_turns(f64::NAN)),
        "the mean turns must be a number of at least 1, not NaN"
    );
    assert_eq!(
        refusal(small().with_tolerance(0.0)),
        "the tolerance must be a number above 0, not 0"
    );
    assert_eq!(
        refusal(small().with_share_within(90.0, 25)),
        "the share of games must be above 0 and below 1, not 90"
    );
    assert_eq!(refusal(small().with_players(0)), "a game needs at least one player");
    for snakes in [9, u32::MAX] {
        let expected = GenerateError::NoRoom { snakes, ladders: 1, cells: 16 };
        assert_eq!(refusal(small().with_snakes(snakes)), expected.to_string());
    }
    let bare = small().with_snakes(0).with_ladders(0).with_turns(3.0);
    assert!(matches!(bare.run(), Err(GenerateError::Missed { boards: 1, .. })));
    let odd = Generator::new(&blank(21).with_dice(DiceSpec::crooked(2, 6).unwrap()));
    let error = odd.with_snakes(0).with_ladders(1).with_budget(200).run().unwrap_err();
    assert_eq!(error, GenerateError::NoSoundBoard { boards: 200 });
}

fn with_written_rules(variant: Variant, rules: serde_json::Value) -> Variant {
    let written = serde_json::from_value(json!({ "house_rules": rules })).unwrap();
    variant.with_rules(RuleSet::new().with_written_rules(written)).unwrap()
}

#[test]
fn kept_cells_and_those_of_written_rules_stay_as_they_are() {
    let jumps = [(3, 22), (20, 0), (33, 9)];
    let board = Board::builder(36).allow_jumps_to_start().jumps(jumps).build().unwrap();
    let rules = json!([
        { "name": "rope", "on": "arrive", "if": { "cell": [3], "total": [3] },
          "then": { "ignore_jump": true } },
        { "name": "well", "on": "rest", "if": { "cell": [14, 15] }, "then": { "go_to": 8 } },
        { "name": "end", "on": "throw", "if": { "cell": ["22-35"] }, "then": { "choose":
            [{ "label": "big" }, { "label": "small", "dice": { "sides": 3 } }] } },
    ]);
    let variant = with_written_rules(Variant::new(board), rules);
    for (seed, strategy) in [(0, Strategy::Best), (1, Strategy::Random), (2, Strategy::First)] {
        let generator = Generator::new(&variant).with_kept_cells([20, 27]).with_strategy(strategy);
        let generator = generator.with_snakes(4).with_ladders(4).with_any_shape(seed > 0);
        let generator = generator.with_turns(16.0).with_tolerance(1.0).with_seed(seed);
        let generated = generator.with_budget(400).run().unwrap();
        let found = generated.variant();
        let is_kept = |cell| [3, 8, 14, 15, 20, 27].contains(&cell);
        let on_kept_cells = |jump: &&Jump| is_kept(jump.from()) || is_kept(jump.to());
        let kept = Vec::from_iter(found.board().jumps().iter().filter(on_kept_cells).copied());
        assert_eq!(kept, [Jump::new(3, 22), Jump::new(20, 0)]);
        assert_eq!(found.board().jumps().len(), 8);
        assert_eq!(found.rules().written_rules(), variant.rules().written_rules());
        let solo = Solo::following(found, 0, strategy, Limits::default()).unwrap();
        assert_eq!(solo.mean_turns().unwrap(), generated.figures().mean_turns());
    }
}

#[test]
fn what_cannot_be_kept_is_refused() {
    let refusal = |generator: Generator| generator.run().unwrap_err().to_string();
    let classic = || Generator::new(&Variant::new(Board::classic()));
    assert_eq!(
        refusal(classic().with_kept_cells([101])),
        "a kept cell must be on the board, not 101"
    );
    assert_eq!(
        refusal(classic().with_kept_cells([4, 28]).with_ladders(1)),
        "the number of ladders must be no less than the number that are kept, not 1"
    );
    let well =
        json!({ "name": "well", "on": "roll", "if": { "cell": [31] }, "then": { "stay": true } });
    let trapped = Generator::new(&with_written_rules(blank(36), json!([well]))).run();
    assert_eq!(trapped.unwrap_err(), GenerateError::Trap { cell: 31 });
}

#[test]
fn a_search_that_is_too_slow_to_succeed_is_refused() {
    let error = Generator::new(&blank(1_000_000)).with_turns(3e5).run().unwrap_err();
    assert_eq!(error, GenerateError::TooSlow { cells: 1_000_000, turns: 3e5, tolerance: 0.05 });
}

#[test]
fn a_watch_cancels_a_search() {
    let (watch, generator) = (Watch::new(), Generator::new(&blank(36)).with_turns(2.0));
    let cancelled = watch.over(|| generator.run_with_progress(|_| watch.cancel()));
    assert_eq!(cancelled.unwrap_err(), GenerateError::Analysis(AnalysisError::Cancelled));
    assert!(watch.work() > 0);
}
