//! The odds by simulation, where exact ones would pass the limits.

use ladders_rules::internal::StateParts;
use ladders_rules::{Rules, State, Variant};

use super::{Odds, Sample};
use crate::chain::Node;
use crate::distribution::ENTRY_COST;
use crate::error::Result;
use crate::limits::Budget;
use crate::{Distribution, Limits, Simulation, SimulationReport, Stalemate, Strategy};

const PILOT_GAMES: u64 = 20;
const FEWEST_GAMES: u64 = 100;
const MOST_GAMES: u64 = 1_000_000;

/// Plays as many games as the limits allow, always with the same seed. Also returns the state that
/// they began in, which has only the seats that are `playing`.
fn play<R: Rules>(
    variant: &Variant<R>,
    state: &State<R>,
    playing: &[usize],
    strategy: Strategy,
    limits: Limits,
) -> Result<(SimulationReport, State<R>)> {
    // A simulation ends with the first finisher, so those who have finished leave the table.
    let mut seats = playing.to_vec();
    seats.sort_unstable();
    let mut first = variant.start(seats.len())?;
    seats.iter().enumerate().for_each(|(place, &seat)| first.set_pawn(place, state.pawn(seat)));
    first.set_shared(state.shared().clone());
    first.set_turn(seats.partition_point(|&seat| seat < playing[0]), state.streak().clone());

    let rolls = limits.work() / (Budget::STEP + seats.len()) as u64;
    let play = |games, rolls| {
        let simulation = Simulation::new(variant).with_state(&first).with_games(games);
        let simulation = simulation.with_strategy(strategy).with_limits(limits);
        simulation.with_roll_budget(rolls).run().map_err(|error| error.in_analysis(limits.work()))
    };
    let rolls_per_game =
        play(PILOT_GAMES, rolls * PILOT_GAMES / FEWEST_GAMES)?.rolls() / PILOT_GAMES;
    let games = (rolls / 2 / rolls_per_game.max(1)).clamp(FEWEST_GAMES, MOST_GAMES);
    let report = play(games - games % 10u64.pow(games.ilog10()), rolls.saturating_mul(2))?;
    Ok((report, first))
}

pub(super) fn lengths<R: Rules>(
    variant: &Variant<R>,
    state: &State<R>,
    playing: &[usize],
    strategy: Strategy,
    limits: Limits,
) -> Result<Distribution> {
    let (report, _) = play(variant, state, playing, strategy, limits)?;
    let longest = report.lengths().last().map_or(0, |&(turns, _)| turns as usize);
    limits.budget().spend(longest.saturating_mul(ENTRY_COST))?;
    let mut pmf = vec![0.0; longest + 1];
    for &(turns, games) in report.lengths() {
        pmf[turns as usize] = games as f64 / report.games() as f64;
    }
    Ok(Distribution::of_sample(pmf, report.games()))
}

pub(super) fn odds<R: Rules>(
    variant: &Variant<R>,
    state: &State<R>,
    playing: &[usize],
    strategy: Strategy,
    limits: Limits,
) -> Result<Odds> {
    let (report, first) = play(variant, state, playing, strategy, limits)?;
    let mut seats = playing.to_vec();
    seats.sort_unstable();
    let share = |count: u64| count as f64 / report.games() as f64;
    let mut win = vec![0.0; state.positions().len()];
    seats.iter().zip(report.wins()).for_each(|(&seat, &wins)| win[seat] = share(wins));
    // A sample can miss a rare stalemate, and must not give a mean to a game that has none.
    let pawns = Node::all(&first).chain([Node::fresh(variant.board().start())]).collect();
    let has_mean = report.unfinished() == 0
        && !Stalemate::of_pawns(variant, pawns, limits).is_possible_from(&first);
    Ok(Odds {
        win,
        nobody_wins: share(report.unfinished()),
        mean_turns: report.mean_turns().filter(|_| has_mean),
        sample: Some(Sample {
            games: report.games(),
            turns_error: report.turns_standard_error().filter(|_| has_mean),
        }),
        strategy: report.strategy(),
    })
}
