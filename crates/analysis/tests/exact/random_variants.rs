//! Seeded small variants that mix every rule, against the brute force.

use std::collections::BTreeSet;

use ladders_analysis::{AnalysisError, Limits, LiveOdds, Solo, Stalemate};
use ladders_board::Board;
use ladders_dice::{DiceSpec, SeededRng};
use ladders_rules::internal::{Explore, StateParts};
use ladders_rules::{
    Collision, ExtraRoll, Finish, Overshoot, Reason, Rules, State, StreakPenalty, Variant,
};
use rand::RngExt;

use crate::brute_force::BruteForce;
use crate::{assert_near, dice, rules};

fn pick<T: Clone>(rng: &mut SeededRng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())].clone()
}

/// Its goal is so many cells `early`, before the last.
fn random_variant(rng: &mut SeededRng, most_cells: u32, early: u32) -> Variant {
    let (size, start) = (rng.random_range(5..=most_cells), pick(rng, &[0, 0, 1]));
    let mut free: Vec<u32> = (start + 1..=size).filter(|&cell| cell != size - early).collect();
    let mut take = |rng: &mut SeededRng| -> Vec<u32> {
        let count = rng.random_range(0..=free.len() / 3);
        (0..count).map(|_| free.swap_remove(rng.random_range(0..free.len()))).collect()
    };
    let (heads, skip_cells, again_cells) = (take(rng), take(rng), take(rng));
    let ends: Vec<u32> = (1..=size).filter(|cell| !heads.contains(cell)).collect();
    let jumps: Vec<_> = heads.iter().map(|&from| (from, pick(rng, &ends))).collect();
    let all_dice = [
        dice(1, 1),
        dice(1, 2),
        dice(1, 3),
        dice(1, 4),
        dice(2, 2),
        DiceSpec::crooked(1, 4).unwrap(),
        DiceSpec::weighted(1, &[1.0, 0.0, 2.5]).unwrap(),
        DiceSpec::weighted(2, &[0.3, 0.2]).unwrap(),
    ];
    let triggers = [
        ExtraRoll::never(),
        ExtraRoll::on_doubles(),
        ExtraRoll::on_totals([2]),
        ExtraRoll::on_totals([1, 3]),
    ];
    let penalties = [StreakPenalty::Forfeit, StreakPenalty::Rewind, StreakPenalty::Restart];
    let extra_roll = pick(rng, &triggers)
        .with_limit(pick(rng, &[Some(2), Some(3), None]))
        .with_penalty(pick(rng, &penalties));
    let rules = rules()
        .with_overshoot(pick(rng, &[Overshoot::Stay, Overshoot::Bounce, Overshoot::Allow]))
        .with_doubles(extra_roll)
        .with_interaction(pick(rng, &[Collision::Share, Collision::Bump, Collision::Swap]))
        .with_entry(pick(rng, &[vec![], vec![], vec![2, 3]]))
        .with_skip_cells(skip_cells)
        .with_again_cells(again_cells)
        .with_finish(pick(rng, &[Finish::First, Finish::Ranked]));
    let board = Board::builder(size).start(start).goal(size - early).jumps(jumps).build().unwrap();
    Variant::new(board).with_dice(pick(rng, &all_dice)).with_rules(rules).unwrap()
}

fn random_cell(rng: &mut SeededRng, board: &Board) -> u32 {
    let anywhere = rng.random_range(board.start()..board.size());
    pick(rng, &[board.start(), anywhere + u32::from(anywhere >= board.goal())])
}

/// Compares every figure of a lone pawn, and tells what kind of game it was.
pub fn compare_solo<R: Rules>(variant: &Variant<R>, cell: u32) -> &'static str {
    let mut state = variant.start_from(&[cell]).unwrap();
    let brute = BruteForce::new(variant, &state);
    let solo = Solo::from_cell(variant, cell, Limits::default());
    if brute.has_an_endless_turn() {
        assert!(matches!(solo, Err(AnalysisError::EndlessTurn { .. })));
        return "endless turn";
    }
    let (solo, sums, board) = (solo.unwrap(), brute.sums(), variant.board());
    assert_near(solo.finish_chance().unwrap(), sums.win[0], 1e-11);
    let shortest = solo.shortest_game();
    assert_eq!([shortest.as_ref().map(Vec::len), solo.min_turns()], brute.minima());
    let last = shortest.iter().flatten().map(|&roll| variant.step(&mut state, roll).unwrap());
    assert!(last.last().is_none_or(|step| step.reason() == Reason::Win));

    let lengths = solo.distribution().unwrap();
    for (turn, chance) in brute.pmf(12).into_iter().enumerate() {
        assert_near(lengths.pmf().get(turn).copied().unwrap_or(0.0), chance, 1e-12);
    }
    assert!(lengths.tail() < 1e-12);
    assert_near(lengths.pmf().iter().sum::<f64>() + lengths.tail(), sums.win[0], 1e-11);
    for (jump, uses) in board.jumps().iter().zip(solo.jump_uses().unwrap()) {
        assert_near(uses, sums.landings_on.get(&jump.from()).copied().unwrap_or(0.0), 1e-10);
        assert_eq!(solo.unreachable_jumps().contains(jump), !brute.lands_on(jump.from()));
    }
    if !brute.is_certain() {
        assert_eq!(solo.mean_turns(), Err(AnalysisError::MayNeverEnd));
        assert!(!solo.dead_ends().is_empty());
        return if shortest.is_some() { "may never end" } else { "unwinnable" };
    }

    let mean = solo.mean_turns().unwrap();
    assert_near(mean, sums.turns, 1e-10);
    assert_near(solo.sd_turns().unwrap().powi(2), sums.turns_squared - sums.turns.powi(2), 1e-8);
    assert_near(solo.mean_rolls().unwrap(), sums.rolls, 1e-10);
    let fraction = solo.mean_turns_fraction().unwrap();
    let whole = |digits: &str| digits.parse::<f64>().unwrap();
    assert_near(whole(fraction.numerator()) / whole(fraction.denominator()), mean, 1e-13);
    for (cell, &visits) in (0..).zip(&solo.visits().unwrap()) {
        let arrivals = f64::from(cell == board.goal());
        assert_near(visits, sums.rolls_from.get(&cell).copied().unwrap_or(arrivals), 1e-10);
    }
    if board.jump_from(cell).is_none() {
        assert_near(solo.mean_turns_by_cell().unwrap()[cell as usize].unwrap(), mean, 1e-12);
    }
    "certain"
}

/// Compares the odds and every stalemate from `state`, and tells what kind of game it was.
pub fn compare_table<R: Rules>(
    variant: &Variant<R>,
    live: &mut LiveOdds<R>,
    state: &State<R>,
) -> &'static str {
    let brute = BruteForce::new(variant, state);
    let stalemate = Stalemate::new(variant, Limits::default());
    for (state, can_finish) in brute.states().step_by(7) {
        assert_eq!(stalemate.is_reached(state), !can_finish, "{state:?}");
    }
    let odds = live.at(state);
    if brute.has_an_endless_turn() || matches!(odds, Err(AnalysisError::EndlessTurn { .. })) {
        assert!(matches!(odds, Err(AnalysisError::EndlessTurn { .. })));
        // A race is refused even if a rival is sure to win before that turn comes.
        assert!(brute.has_an_endless_turn() || variant.rules().is_independent());
        return "endless turn";
    }
    let (odds, sums) = (odds.unwrap(), brute.sums());
    assert!(odds.sample().is_none());
    odds.win().iter().zip(&sums.win).for_each(|(&ours, &theirs)| assert_near(ours, theirs, 1e-10));
    assert_near(odds.nobody_wins(), 1.0 - sums.win.iter().sum::<f64>(), 1e-10);
    assert_eq!(odds.mean_turns().is_some(), brute.is_certain());
    odds.mean_turns().inspect(|&mean| assert_near(mean, sums.turns, 1e-10));
    if brute.is_certain() { "certain" } else { "may never end" }
}

#[test]
fn a_lone_pawn_agrees_with_brute_force() {
    let compare = |seed| {
        let rng = &mut SeededRng::new(seed);
        let variant = random_variant(rng, 14, if seed < 300 { 0 } else { 1 + seed as u32 % 3 });
        println!("seed {seed}: {variant}, {:?}", variant.board());
        compare_solo(&variant, random_cell(rng, variant.board()))
    };
    let kinds: BTreeSet<_> = (0..450).map(compare).collect();
    assert_eq!(kinds, ["certain", "endless turn", "may never end", "unwinnable"].into());
}

#[test]
fn a_running_game_agrees_with_brute_force() {
    let mut kinds = BTreeSet::new();
    for seed in 0..180 {
        let rng = &mut SeededRng::new(seed);
        let players = pick(rng, &[2, 2, 3]);
        let early = if seed < 120 { 0 } else { 1 + seed as u32 % 3 };
        let variant = random_variant(rng, if players == 2 { 9 } else { 5 }, early);
        let cells: Vec<u32> = (0..players).map(|_| random_cell(rng, variant.board())).collect();
        let (mut state, rolls) = (variant.start_from(&cells).unwrap(), variant.dice().outcomes());
        let mut live = LiveOdds::new(&variant, Limits::default());
        for _ in 0..3 {
            if state.current_seat().is_none() {
                break;
            }
            println!("seed {seed}: {variant}, {:?}, {state:?}", variant.board());
            kinds.insert(compare_table(&variant, &mut live, &state));
            kinds.extend(state.positions().contains(&variant.board().goal()).then_some("ranked"));
            kinds.extend((0..players).any(|seat| state.owed_turns()[seat] > 0).then_some("owed"));
            kinds.extend((*state.streak() != Default::default()).then_some("streak"));
            for _ in 0..rng.random_range(1..4) {
                let roll = pick(rng, rolls.as_ref().unwrap()).0;
                if state.current_seat().is_some() {
                    variant.step(&mut state, roll).unwrap();
                }
            }
        }
    }
    let all = ["certain", "may never end", "owed", "ranked", "streak"];
    assert!(kinds.is_superset(&all.into()), "{kinds:?}");
}

/// Such rules have one roll played for each cell, where others have all.
#[test]
fn rules_that_see_only_landings_agree_with_brute_force() {
    let compare = |seed| {
        let rng = &mut SeededRng::new(seed);
        let variant = random_variant(rng, 14, seed as u32 % 3);
        let plain = variant.rules().clone().with_doubles(ExtraRoll::never());
        let variant = variant.with_rules(plain.with_interaction(Collision::Share)).unwrap();
        let with_a_blank = DiceSpec::with_faces(1, &[0, 1, 3]).unwrap();
        let variant = if seed < 200 { variant } else { variant.with_dice(with_a_blank) };
        assert!(variant.sees_only_landings());
        println!("seed {seed}: {variant}, {:?}", variant.board());
        compare_solo(&variant, random_cell(rng, variant.board()))
    };
    let kinds: BTreeSet<_> = (0..260).map(compare).collect();
    assert!(kinds.is_superset(&["certain", "may never end", "unwinnable"].into()), "{kinds:?}");
}
