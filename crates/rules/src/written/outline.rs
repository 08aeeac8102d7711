//! What a picture needs to know of a written rule: where it acts, roughly what it does, and its
//! cards.

use std::ops::RangeInclusive;

use ladders_board::{Board, Jump};

use super::data::{Effects, JumpKind, Place, Steps};
use super::{On, Rule, WrittenRules};
use crate::Card;

/// A written rule, as far as a picture can show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// The rule's name.
    pub name: String,
    /// The cells that its `if` confines it to, in ascending order. Empty if it may act anywhere.
    pub cells: Vec<RangeInclusive<u32>>,
    /// What it does.
    pub gist: Gist,
    /// The cards of all its questions.
    pub cards: Vec<Card>,
}

/// What a rule does, in as much detail as an icon holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gist {
    /// It puts a question, or leaves something to chance.
    Question,
    /// It moves the pawn on by this many cells, or back.
    MoveBy(i32),
    /// It moves the pawn as far again.
    MoveAgain,
    /// It sends the pawn to this cell.
    GoTo(u32),
    /// It holds the pawn, or costs turns.
    Wait,
    /// It does something else.
    Other,
}

impl Outline {
    /// The outline of each of the `written` rules on `board`, in the order in which they act.
    pub fn all(written: &WrittenRules, board: &Board) -> Vec<Self> {
        let outline = |rule: &Rule| {
            let decks = rule.then.with_options().into_iter().flat_map(|effects| &effects.cards);
            Self {
                name: rule.name.clone(),
                cells: cells(rule, board),
                gist: gist(&rule.then, board),
                cards: decks.flatten().cloned().collect(),
            }
        };
        written.rules().iter().map(outline).collect()
    }

    /// Whether `cell` is one of the rule's.
    pub fn has_cell(&self, cell: u32) -> bool {
        let index = self.cells.partition_point(|range| *range.end() < cell);
        self.cells.get(index).is_some_and(|range| range.contains(&cell))
    }
}

fn cells(rule: &Rule, board: &Board) -> Vec<RangeInclusive<u32>> {
    let Some(condition) = &rule.only_if else { return Vec::new() };
    let Some(kind) = condition.jump else {
        let named = condition.cell.as_ref().or(condition.from.as_ref());
        return named.map_or_else(Vec::new, |cells| cells.ranges().to_vec());
    };
    let jumps = board.jumps().iter().filter(|jump| jump.is_snake() == (kind == JumpKind::Snake));
    let end = |jump: &Jump| if rule.on == On::Rest { jump.to() } else { jump.from() };
    let is_named = |cell: &u32| condition.cell.as_ref().is_none_or(|cells| cells.contains(*cell));
    let mut ends: Vec<u32> = jumps.map(end).filter(is_named).collect();
    ends.sort_unstable();
    ends.dedup();
    ends.into_iter().map(|cell| cell..=cell).collect()
}

fn gist(effects: &Effects, board: &Board) -> Gist {
    let holds = effects.stay == Some(true) || effects.steps == Some(Steps::Exactly(0));
    match (effects.go_to.or(effects.land_on), effects.move_by) {
        _ if effects.questions().next().is_some() => Gist::Question,
        (Some(Place::Cell(cell)), _) => Gist::GoTo(cell),
        (Some(Place::Start), _) => Gist::GoTo(board.start()),
        (_, Some(steps)) => Gist::MoveBy(steps),
        _ if effects.move_again == Some(true) => Gist::MoveAgain,
        _ if holds || effects.skip.is_some() => Gist::Wait,
        _ => Gist::Other,
    }
}
