//! Lists from coding exercises, where a number alone on a line counts the jumps after it.

use crate::FileWarning;
use crate::read::draft::{Draft, Written};
use crate::read::key::Key;
use crate::read::label::Kind;
use crate::read::node::Node;

/// A number alone on its line.
#[derive(Clone, Copy, Debug, Default)]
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
    /// Whether it stands above every jump.
    pub is_first: bool,
}

impl Lone {
    pub fn set_size(&self, draft: &mut Draft) {
        draft.set(Key::SIZE, &Node::text(self.value.to_string(), self.at));
    }
}

/// Checks that the lone numbers make a counted list: perhaps a size, then each count with its
/// jumps, then perhaps the players. Any other lone number is half of a jump.
pub(super) fn check(mut lones: &[Lone], draft: &mut Draft) {
    let is_right = |lone: &Lone| lone.value == lone.rows_after;
    if !lones[0].is_first || lones.len() == 1 && lones[0].is_padded {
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
    // The number of test cases.
    if let [Lone { value: cases, rows_after: 0, at, .. }, ref rest @ ..] = *lones
        && !rest.is_empty()
    {
        if cases == 1 {
            lones = rest;
        } else if rest.len() as u64 == cases.saturating_mul(2) {
            draft.jumps.clear();
            return draft.fault(at, format!("this counts {cases} boards, but a file holds one"));
        }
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
    for &Lone { value, rows_after, at, .. } in lones.iter().filter(|lone| !is_right(lone)) {
        let message = format!("{value} stands alone, but the jumps after it number {rows_after}");
        let help = format!("correct the count, complete the jump, or write size: {value}");
        draft.fault_with_help(at, message, help);
    }
    if let [first, second] = lones {
        let (before, second) = draft.jumps.split_at_mut(second.jumps_before);
        name_lists(&mut before[first.jumps_before..], second);
    }
}

/// One list is of snakes and the other of ladders, so a jump against its list is a slip.
fn name_lists(a: &mut [Written], b: &mut [Written]) {
    let snakes = |list: &[Written]| list.iter().filter(|it| it.jump.is_snake()).count();
    let [a_falls, b_falls] = [&*a, &*b].map(|list| (2 * snakes(list)).cmp(&list.len()));
    if a_falls != b_falls && !a.is_empty() && !b.is_empty() {
        let (snakes, ladders) = if a_falls > b_falls { (a, b) } else { (b, a) };
        snakes.iter_mut().for_each(|it| it.kind = it.kind.or(Some(Kind::Snake)));
        ladders.iter_mut().for_each(|it| it.kind = it.kind.or(Some(Kind::Ladder)));
    }
}

fn could_be_size(value: u64, jumps: &[Written]) -> bool {
    let holds =
        |it: &Written| u64::from(it.jump.from()) < value && u64::from(it.jump.to()) <= value;
    let is_round = value.is_multiple_of(10) || value.isqrt().pow(2) == value;
    is_round && !jumps.is_empty() && jumps.iter().all(holds)
}

/// Takes a first row such as `3 7` for two counts, if just that many jumps of one kind follow it,
/// and then just that many of the other.
pub(super) fn drop_row_of_counts(draft: &mut Draft) {
    let Some((counts, rest)) = draft.jumps.split_first() else { return };
    let (a, b) = (counts.jump.from() as usize, counts.jump.to() as usize);
    let runs = rest.chunk_by(|x, y| x.jump.is_snake() == y.jump.is_snake()).map(<[_]>::len);
    if counts.kind.is_none() && !rest.is_empty() && runs.eq([a, b].into_iter().filter(|&n| n > 0)) {
        draft.warnings.push(FileWarning::counts_assumed(counts.jump));
        draft.jumps.remove(0);
    }
}
