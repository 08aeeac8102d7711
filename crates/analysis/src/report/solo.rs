//! A lone pawn's part of a report.

use ladders_dice::Roll;
use ladders_rules::Rules;
use serde::Serialize;

use super::{AdviceReport, Notes, Request, Spread};
use crate::check::listed;
use crate::error::{AnalysisError, Result};
use crate::{Fraction, Solo, Strategy};

#[derive(Clone, Debug, Serialize)]
pub struct SoloReport {
    pub finish_chance: Option<f64>,
    pub turns: Turns,
    pub rolls: Rolls,
    /// This and the rest are absent if the pawn has no choice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strategy: Option<Strategy>,
    #[serde(flatten)]
    pub advice: Option<AdviceReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_random: Option<SoloAtRandom>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Turns {
    pub mean: Option<f64>,
    pub sd: Option<f64>,
    pub min: Option<usize>,
    /// Absent from a brief report.
    #[serde(flatten)]
    pub spread: Option<Spread>,
    /// Absent from a brief report that did not ask for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fraction: Option<Option<Fraction>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Rolls {
    pub mean: Option<f64>,
    pub min: Option<usize>,
    /// A game of the fewest rolls. Absent from a brief report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<Option<Vec<Roll>>>,
    /// The answers that it needs, counted from 1.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shortest_answers: Vec<usize>,
}

/// How the lone pawn does if it chooses at random.
#[derive(Clone, Debug, Serialize)]
pub struct SoloAtRandom {
    pub finish_chance: Option<f64>,
    pub mean_turns: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct JumpReport {
    pub from: u32,
    pub to: u32,
    pub uses: Option<f64>,
    pub mean_without: Option<f64>,
    /// The turns that the jump adds to the mean; negative if it saves some.
    pub effect: Option<f64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct CellReport {
    pub cell: u32,
    pub visits: Option<f64>,
    pub mean_turns: Option<f64>,
}

pub(super) fn solo_report<R: Rules>(
    solo: &Solo<R>,
    request: &Request,
    notes: &mut Notes,
) -> Result<SoloReport> {
    let min_rolls = solo.min_rolls();
    if min_rolls.is_none() {
        notes.0.push("A lone pawn can never finish, so its game has no length.".to_owned());
    } else if !solo.is_certain_to_end() {
        let cells = listed(&solo.dead_ends());
        notes.0.push(format!(
            "A lone pawn cannot finish from {cells}, so its game has no mean, and no quantile above its chance of finishing."
        ));
    }
    let mean = notes.figure("mean", solo.mean_turns())?;
    let (sd, mean_rolls) = match mean {
        Some(_) => (
            notes.figure("standard deviation", solo.sd_turns())?,
            notes.figure("mean of rolls", solo.mean_rolls())?,
        ),
        None => (None, None),
    };
    let in_full = !request.brief;
    let distribution = in_full.then(|| notes.figure("distribution", solo.distribution()));
    let spread = distribution.transpose()?.map(|found| Spread::of(found.as_ref()));
    let fraction = match request.fractions {
        true => Some(notes.figure("fraction", solo.mean_turns_fraction())?),
        false => in_full.then_some(None),
    };
    let min = if solo.solver.each_roll_is_a_turn() { min_rolls } else { solo.min_turns() };
    let shortest = in_full.then(|| solo.shortest_game_with_answers());
    let inputs = shortest.iter().flatten().flatten();
    let shortest_answers =
        inputs.flat_map(|(_, answers)| answers).map(|answer| answer + 1).collect();
    let shortest = shortest.map(|game| Some(game?.into_iter().map(|(roll, _)| roll).collect()));
    let advises = solo.guide.lone_play().is_some() && (in_full || request.decisions);
    let advice = advises.then(|| notes.figure("advice", solo.advice())).transpose()?;
    Ok(SoloReport {
        strategy: solo.has_choice().then_some(request.strategy),
        advice: (advice.flatten().flatten())
            .map(|advice| AdviceReport::new(&solo.variant, &advice, request.decisions)),
        at_random: (advises && in_full).then(|| at_random(solo, notes)).transpose()?.flatten(),
        finish_chance: notes.figure("chance of finishing", solo.finish_chance())?,
        turns: Turns { mean, sd, min, spread, fraction },
        rolls: Rolls { mean: mean_rolls, min: min_rolls, shortest, shortest_answers },
    })
}

fn at_random<R: Rules>(solo: &Solo<R>, notes: &mut Notes) -> Result<Option<SoloAtRandom>> {
    let random = Solo::following(&solo.variant, solo.cell, Strategy::Random, solo.solver.limits());
    let random = match random {
        Err(AnalysisError::EndlessTurn { .. }) => {
            notes.0.push("Random play can reach a turn that cannot end.".to_owned());
            None
        }
        random => notes.figure("figures of random play", random)?,
    };
    let Some(random) = random else { return Ok(None) };
    Ok(Some(SoloAtRandom {
        finish_chance: notes.figure("chance of finishing at random", random.finish_chance())?,
        mean_turns: notes.figure("mean of random play", random.mean_turns())?,
    }))
}

pub(super) fn jumps<R: Rules>(solo: &Solo<R>, notes: &mut Notes) -> Result<Vec<JumpReport>> {
    let uses = notes.figure("uses of jumps", solo.jump_uses())?;
    let without = notes.figure("effects of jumps", solo.mean_turns_without_each_jump())?;
    let mean = solo.mean_turns().ok();
    let jumps = solo.variant.board().jumps().iter().enumerate();
    let reports = jumps.map(|(index, jump)| {
        let mean_without = without.as_ref().and_then(|means| means[index]);
        JumpReport {
            from: jump.from(),
            to: jump.to(),
            uses: uses.as_ref().map(|uses| uses[index]),
            mean_without,
            effect: mean.zip(mean_without).map(|(with, without)| with - without),
        }
    });
    Ok(reports.collect())
}

pub(super) fn cells<R: Rules>(solo: &Solo<R>, notes: &mut Notes) -> Result<Vec<CellReport>> {
    let visits = notes.figure("visits to cells", solo.visits())?;
    let means = notes.figure("means from cells", solo.mean_turns_by_cell())?;
    let board = solo.variant.board();
    let reports = (board.start()..=board.size()).map(|cell| CellReport {
        cell,
        visits: visits.as_ref().map(|visits| visits[cell as usize]),
        mean_turns: means.as_ref().and_then(|means| means[cell as usize]),
    });
    Ok(reports.collect())
}
