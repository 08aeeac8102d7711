//! What a designer should know about a valid variant before anybody plays it.

mod survey;

use std::collections::BTreeSet;
use std::fmt;

use ladders_board::Board;
use ladders_rules::internal::{Explore, MAX_LANDINGS, Printable};
use ladders_rules::{Overshoot, Properties, Rules, Variant};
use serde::Serialize;
use survey::{Survey, Unseen};
use thiserror::Error;

use crate::Limits;
use crate::chain::{Node, PawnChain};
use crate::error::{AnalysisError, Result};
use crate::stalemate::rivals_may_help;
use crate::strategy::Guide;

/// Checks come before every game, so they get less work than an analysis.
pub(crate) const CHECK_WORK: u64 = 2_500_000_000;

const OPEN_A_WAY: &str = "open a way to the goal: move a snake that blocks it, add a ladder past \
    it, or change the dice or the rolls that the rules ask for";

const LEAD_BACK: &str = "add a snake that brings a pawn back from past the goal";

const RIVALS_MAY_FREE: &str = "unless a rival frees it, it waits there for ever, and the game \
    stops if all the players do";

/// Something about a variant that its author is unlikely to want, with a remedy.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Warning {
    code: &'static str,
    message: String,
    cells: Vec<u32>,
}

impl Warning {
    fn new(code: &'static str, message: String, cells: Vec<u32>) -> Self {
        Self { code, message, cells }
    }

    /// `may_never_end`, `unreachable_jump`, `rule_never_acts`, `too_many_landings`, or
    /// `not_checked` if those could not be worked out.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// What is wrong and what would help, in a sentence or two. It also displays as this.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The cells from which a lone pawn cannot finish, the starts of the unreachable jumps, or the
    /// skip or again cells that never act.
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

/// Looks for dead ends, and for jumps and rules that can never act, whatever the players choose.
/// It stops after a quarter of the default [`Limits`], and then warns `not_checked`.
///
/// ```
/// # use {ladders_analysis::*, ladders_board::Board, ladders_dice::DiceSpec, ladders_rules::*};
/// let two_dice = Variant::new(Board::classic()).with_dice(DiceSpec::standard(2, 6)?);
/// let warnings = check(&two_dice, Limits::default())?;
/// assert_eq!((warnings[0].code(), warnings[0].cells()), ("may_never_end", &[99][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If nobody can ever finish the game.
pub fn check<R: Rules>(variant: &Variant<R>, limits: Limits) -> Result<Vec<Warning>, Unwinnable> {
    let (board, limits) = (variant.board(), limits.at_most(CHECK_WORK));
    let not_checked = |error: AnalysisError| {
        let message = format!(
            "could not work out whether the game always ends and every jump is reached: {error}"
        );
        Warning::new("not_checked", message, Vec::new())
    };
    let (start, mut circles) = ([Node::fresh(board.start())], false);
    let pawn = match PawnChain::watched(variant, start, &Guide::Random, limits, &mut circles) {
        Ok(pawn) => pawn,
        // A circle of landings with a question at each is itself a cause of too much work.
        Err(error) if circles => return Ok(vec![too_many_landings(), not_checked(error)]),
        Err(error) => return Ok(vec![not_checked(error)]),
    };
    if pawn.chain.live() == 0 && !rivals_may_help(variant) {
        let remedy = cure(variant, limits).unwrap_or_else(|| OPEN_A_WAY.to_owned());
        return Err(Unwinnable { goal: board.goal(), remedy });
    }
    let mut warnings = Vec::new();
    if pawn.chain.has_stranded_nodes() {
        let cells = pawn.dead_ends();
        let rivals_act = !variant.properties().contains(Properties::ONLY_DISPLACES);
        let otherwise = if rivals_act { RIVALS_MAY_FREE } else { OPEN_A_WAY };
        let remedy = match cells.first().is_some_and(|&cell| cell > board.goal()) && !rivals_act {
            true => LEAD_BACK.to_owned(),
            false => cure(variant, limits).unwrap_or_else(|| otherwise.to_owned()),
        };
        let message = format!(
            "the game may never end: a lone pawn cannot finish from {}; {remedy}",
            listed(&cells)
        );
        warnings.push(Warning::new("may_never_end", message, cells));
    }
    match Survey::of(variant, &pawn, limits) {
        Ok(survey) => {
            warnings.extend(surveyed(board, &survey));
            circles |= survey.meets_last_landing;
        }
        Err(error) => warnings.push(not_checked(error)),
    }
    warnings.extend(circles.then(too_many_landings));
    Ok(warnings)
}

fn surveyed(board: &Board, Survey { unseen, players, .. }: &Survey) -> Vec<Warning> {
    let mut warnings = Vec::from_iter(unreachable_jumps(board, unseen));
    warnings.extend(idle_rules(unseen));
    let proviso = match players {
        None => "",
        Some(1) => " (for a lone pawn: a table has too many states to check)",
        Some(2) => " (tried with up to two players)",
        Some(_) => " (tried with up to three players)",
    };
    warnings.iter_mut().for_each(|warning| warning.message.push_str(proviso));
    warnings
}

fn too_many_landings() -> Warning {
    let message = format!(
        "a roll can have {MAX_LANDINGS} landings, and no rule acts on the last; \
         look for rules that send a pawn round in a circle"
    );
    Warning::new("too_many_landings", message, Vec::new())
}

fn unreachable_jumps(board: &Board, unseen: &Unseen) -> Option<Warning> {
    let cells = Vec::from_iter(unseen.jumps.iter().copied());
    let (which, them) = match board.jump_from(*cells.first()?) {
        Some(jump) if cells.len() == 1 => {
            let kind = if jump.is_snake() { "snake" } else { "ladder" };
            (format!("the {kind} to {} is", jump.to()), "it")
        }
        _ => ("the jumps from there are".to_owned(), "them"),
    };
    let message = format!(
        "no roll ever lands on {}, so {which} never taken; move or remove {them}",
        listed(&cells)
    );
    Some(Warning::new("unreachable_jump", message, cells))
}

fn idle_rules(unseen: &Unseen) -> Vec<Warning> {
    let mut warnings = Vec::new();
    let mut warn = |rule: &str, why: &str, cells| {
        warnings.push(Warning::new(
            "rule_never_acts",
            format!("{rule} can never act: {why}"),
            cells,
        ));
    };
    if unseen.doubles {
        let why = "the dice never show doubles; use two dice or more, or name a total such as 6";
        warn("extra_roll on doubles", why, Vec::new());
    }
    let list = |numbers: &BTreeSet<u32>| Vec::from_iter(numbers.iter().copied());
    for (key, totals) in [("extra_roll", &unseen.extra_totals), ("entry", &unseen.entry)] {
        if !totals.is_empty() {
            let why = "the dice never show such a total; change the total or the dice";
            warn(&format!("{key} on {}", joined(&list(totals))), why, Vec::new());
        }
    }
    if unseen.penalty {
        let why = "no streak reaches a limit; set extra_roll and streak_limit, or remove it";
        warn("streak_penalty", why, Vec::new());
    }
    for (key, cells) in [("skip_cells", &unseen.skip_cells), ("again_cells", &unseen.again_cells)] {
        if !cells.is_empty() {
            let why = "no pawn ever comes to rest there; choose another cell";
            warn(&format!("{key} on {}", listed(&list(cells))), why, list(cells));
        }
    }
    for name in &unseen.rules {
        let why = "no roll meets its conditions at its moment, or its effects change nothing; \
                   mend it, or remove it";
        warn(&format!("the rule \"{}\"", Printable(name)), why, Vec::new());
    }
    warnings
}

/// A change of rules after which every pawn finishes. It is named only after trying it.
fn cure<R: Rules>(variant: &Variant<R>, limits: Limits) -> Option<String> {
    let rules = variant.rules().built_in();
    let cures = |overshoot: Overshoot| {
        let changed = variant.clone().with_rules(rules.clone().with_overshoot(overshoot)).ok();
        let pawn =
            changed.map(|v| PawnChain::explore(&v, [Node::fresh(v.board().start())], limits));
        matches!(pawn, Some(Ok(pawn)) if !pawn.chain.has_stranded_nodes())
    };
    let is_built_in = variant.rules().custom_policies().is_empty();
    [(Overshoot::Bounce, "bounce"), (Overshoot::Allow, "allow")]
        .into_iter()
        .find(|&(overshoot, _)| is_built_in && overshoot != *rules.overshoot() && cures(overshoot))
        .map(|(_, name)| format!("with overshoot = \"{name}\" every pawn would finish"))
}

/// `cell 9`, `cells 9 and 11`, or the first few and a count.
pub(crate) fn listed(cells: &[u32]) -> String {
    format!("cell{} {}", if cells.len() > 1 { "s" } else { "" }, joined(cells))
}

fn joined(numbers: &[u32]) -> String {
    const SHOWN: usize = 8;
    let commas = |numbers: &[u32]| Vec::from_iter(numbers.iter().map(u32::to_string)).join(", ");
    match numbers {
        [first @ .., last] if (1..SHOWN).contains(&first.len()) => {
            format!("{} and {last}", commas(first))
        }
        [] | [_] => commas(numbers),
        _ => format!("{} and {} more", commas(&numbers[..SHOWN]), numbers.len() - SHOWN),
    }
}
