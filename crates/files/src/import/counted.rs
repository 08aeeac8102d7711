//! Lists from coding exercises, where a number alone on a line counts the jumps after it.

use crate::FileWarning;
use crate::read::draft::{Draft, Written};
use crate::read::key::Key;
use crate::read::label::Kind;
use crate::read::node::Node;

/// A number alone on its line.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lone {
    pub value: u64,
    pub at: usize,
    /// How many jumps were read before it.
    pub jumps_before: usize,
    /// How many rows that are, or should have been, jumps follow it.
    pub rows_after: u64,
    /// Whether words follow it: the names of players.
    pub has_names: bool,
    /// Whether an empty field follows it, as in half a row.
    pub is_padded: bool,
}

impl Lone {
    pub fn new(value: u64, at: usize, is_padded: bool, draft: &Draft) -> Self {
        let jumps_before = draft.jumps.len();
        Self { value, at, jumps_before, rows_after: 0, has_names: false, is_padded }
    }

    pub fn set_size(&self, draft: &mut Draft) {
        draft.set(Key::SIZE, &Node::text(self.value.to_string(), self.at));
    }
}

/// Checks that the lone numbers make a counted list: perhaps a size, then each count with its
/// jumps, then perhaps the players. Any other lone number is half of a jump.
pub(super) fn check(mut lones: &[Lone], begins_with_lone: bool, draft: &mut Draft) {
    let is_right = |lone: &Lone| lone.value == lone.rows_after;
    if !begins_with_lone || lones.len() == 1 && lones[0].is_padded {
        for lone in lones {
            let message = format!("{} stands alone, but a jump has a start and an end", lone.value);
            draft.fault(lone.at, message);
        }
        return;
    }
    if let [rest @ .., players] = lones
        && players.rows_after == 0
        && players.value > 0
        && (players.has_names && !rest.is_empty()
            || rest.iter().filter(|lone| is_right(lone)).count() == 2)
    {
        lones = rest;
    }
    match lones {
        // The number of test cases.
        [cases, rest @ ..] if cases.value == 1 && cases.rows_after == 0 && !rest.is_empty() => {
            lones = rest
        }
        [cases, rest @ ..]
            if cases.rows_after == 0
                && cases.value > 1
                && rest.len() as u64 == cases.value.saturating_mul(2) =>
        {
            let message = format!("this counts {} boards, but a file holds one", cases.value);
            draft.jumps.clear();
            return draft.fault(cases.at, message);
        }
        _ => {}
    }
    match lones {
        [size, rest @ ..] if size.value > 0 && size.rows_after == 0 && !rest.is_empty() => {
            size.set_size(draft);
            lones = rest;
        }
        [size] if !is_right(size) && could_be_size(size.value, &draft.jumps) => {
            draft.warnings.push(FileWarning::lone_size(size.value));
            return size.set_size(draft);
        }
        _ => {}
    }
    for lone in lones.iter().filter(|lone| !is_right(lone)) {
        let Lone { value, rows_after, .. } = *lone;
        let message = format!("{value} stands alone, but the jumps after it number {rows_after}");
        let help = format!("correct the count, complete the jump, or write size: {value}");
        draft.fault_with_help(lone.at, message, help);
    }
    if let [first, second] = lones {
        let (first, second) = draft.jumps[first.jumps_before..]
            .split_at_mut(second.jumps_before - first.jumps_before);
        // One list is of snakes and the other of ladders, so a jump against its list is a slip.
        let other = |kind| if kind == Kind::Snake { Kind::Ladder } else { Kind::Snake };
        let (a, b) = (usual_kind(first), usual_kind(second));
        if let (Some(a), Some(b)) = (a.or(b.map(other)), b.or(a.map(other)))
            && a != b
            && !first.is_empty()
            && !second.is_empty()
        {
            for (list, kind) in [(first, a), (second, b)] {
                list.iter_mut().for_each(|written| written.kind = written.kind.or(Some(kind)));
            }
        }
    }
}

fn could_be_size(value: u64, jumps: &[Written]) -> bool {
    let holds = |written: &Written| {
        u64::from(written.jump.from()) < value && u64::from(written.jump.to()) <= value
    };
    let is_round = value.is_multiple_of(10) || value.isqrt().pow(2) == value;
    is_round && !jumps.is_empty() && jumps.iter().all(holds)
}

fn usual_kind(jumps: &[Written]) -> Option<Kind> {
    let snakes = jumps.iter().filter(|written| written.jump.is_snake()).count();
    match (2 * snakes).cmp(&jumps.len()) {
        std::cmp::Ordering::Greater => Some(Kind::Snake),
        std::cmp::Ordering::Less => Some(Kind::Ladder),
        std::cmp::Ordering::Equal => None,
    }
}

/// Takes a first row such as `3 7` for two counts, if just that many jumps of one kind follow it,
/// and then just that many of the other.
pub(super) fn drop_row_of_counts(draft: &mut Draft) {
    let Some((counts, rest)) = draft.jumps.split_first() else { return };
    let (a, b) = (counts.jump.from() as usize, counts.jump.to() as usize);
    if rest.len() != a + b || rest.is_empty() || counts.kind.is_some() {
        return;
    }
    let first_falls = rest[0].jump.is_snake() == (a > 0);
    if rest
        .iter()
        .enumerate()
        .all(|(index, written)| written.jump.is_snake() == (first_falls == (index < a)))
    {
        draft.warnings.push(FileWarning::counts_assumed(counts.jump));
        draft.jumps.remove(0);
    }
}
