//! What a designer should know about a valid variant before anybody plays it.

use std::fmt;

use ladders_rules::{Overshoot, Rules, Variant};
use serde::Serialize;
use thiserror::Error;

use crate::chain::{Node, PawnChain};
use crate::error::Result;
use crate::stalemate::rivals_may_help;
use crate::{Limits, Solo};

/// Checks come before every game, so they get less work than an analysis.
pub(crate) const CHECK_WORK: u64 = 2_500_000_000;

/// Something about a variant that its author is unlikely to want, with a remedy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Warning {
    code: &'static str,
    message: String,
    cells: Vec<u32>,
}

impl Warning {
    /// `may_never_end`, `unreachable_jump`, or `not_checked` if neither could be worked out.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// What is wrong and what would help, in a sentence or two. It also displays as this.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The cells from which a lone pawn cannot finish, or the starts of the unreachable jumps.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Nobody can ever finish the game. The message has a remedy.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("nobody can ever finish this game: no rolls lead from the start to cell {goal}; {remedy}")]
pub struct Unwinnable {
    goal: u32,
    remedy: String,
}

/// Looks for dead ends and for jumps that nobody can land on, and refuses a game that nobody can
/// finish. It stops after a quarter of the default [`Limits`], and then warns `not_checked`.
///
/// ```
/// # use {ladders_analysis::*, ladders_board::Board, ladders_dice::DiceSpec, ladders_rules::*};
/// let two_dice = Variant::new(Board::classic()).with_dice(DiceSpec::standard(2, 6)?);
/// let warnings = check(&two_dice, Limits::default())?;
/// assert_eq!((warnings[0].code(), warnings[0].cells()), ("may_never_end", &[99][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check<R: Rules>(variant: &Variant<R>, limits: Limits) -> Result<Vec<Warning>, Unwinnable> {
    let (board, limits) = (variant.board(), limits.at_most(CHECK_WORK));
    let pawn = match PawnChain::explore(variant, [Node::fresh(board.start())], limits) {
        Ok(pawn) => pawn,
        Err(error) => {
            let message = format!(
                "could not work out whether the game always ends and every jump is reached: {error}"
            );
            return Ok(vec![Warning { code: "not_checked", message, cells: Vec::new() }]);
        }
    };
    if pawn.chain.live() == 0 && !rivals_may_help(variant, &pawn) {
        return Err(Unwinnable { goal: board.size(), remedy: remedy(variant, limits) });
    }
    let mut warnings = Vec::new();
    if pawn.chain.has_stranded_nodes() {
        let cells = pawn.dead_ends();
        let message = format!(
            "the game may never end: a lone pawn cannot finish from {}; {}",
            listed(&cells),
            remedy(variant, limits)
        );
        warnings.push(Warning { code: "may_never_end", message, cells });
    }
    let unreachable = pawn.unreachable_jumps(board);
    if !unreachable.is_empty() {
        let cells: Vec<u32> = unreachable.iter().map(|jump| jump.from()).collect();
        let (which, them) = match unreachable[..] {
            [jump] if jump.is_snake() => (format!("the snake to {} is", jump.to()), "it"),
            [jump] => (format!("the ladder to {} is", jump.to()), "it"),
            _ => ("the jumps from there are".to_owned(), "them"),
        };
        let message = format!(
            "no roll ever lands on {}, so {which} never taken; move or remove {them}",
            listed(&cells)
        );
        warnings.push(Warning { code: "unreachable_jump", message, cells });
    }
    Ok(warnings)
}

/// Names a change of rules only after trying it.
fn remedy<R: Rules>(variant: &Variant<R>, limits: Limits) -> String {
    let rules = variant.rules().built_in();
    let cures = |overshoot: Overshoot| {
        let changed = variant.clone().with_rules(rules.clone().with_overshoot(overshoot)).ok();
        let solo = changed.map(|v| Solo::from_cell(&v, v.board().start(), limits));
        matches!(solo, Some(Ok(solo)) if solo.is_certain_to_end())
    };
    let is_built_in = variant.rules().custom_policies().is_empty();
    [(Overshoot::Bounce, "bounce"), (Overshoot::Allow, "allow")]
        .into_iter()
        .find(|&(overshoot, _)| is_built_in && overshoot != *rules.overshoot() && cures(overshoot))
        .map_or_else(
            || {
                "open a way to the goal: move a snake that blocks it, add a ladder past it, \
                 or change the dice or the rolls that the rules ask for"
                    .to_owned()
            },
            |(_, name)| format!("with overshoot = \"{name}\" every pawn would finish"),
        )
}

/// `cell 9`, `cells 9 and 11`, or the first few and a count.
pub(crate) fn listed(cells: &[u32]) -> String {
    const SHOWN: usize = 8;
    let joined = |cells: &[u32]| Vec::from_iter(cells.iter().map(u32::to_string)).join(", ");
    match cells {
        [first @ .., last] if (1..SHOWN).contains(&first.len()) => {
            format!("cells {} and {last}", joined(first))
        }
        [] | [_] => format!("cell {}", joined(cells)),
        _ => format!("cells {} and {} more", joined(&cells[..SHOWN]), cells.len() - SHOWN),
    }
}
