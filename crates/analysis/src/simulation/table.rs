//! What each roll does to one pawn. The fast paths know the rules only through this table.

use ladders_dice::Roll;

use super::draws::Sampler;

/// What lies ahead of a pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    MayWin,
    Won,
    /// It cannot finish, but its turn can end.
    Stuck,
    /// It cannot finish, and no other pawn will roll again.
    EndlessTurn,
}

/// What one roll does to a pawn in one state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) next: u32,
    /// The outlook of `next`.
    pub(super) outlook: Outlook,
    pub(super) ends_turn: bool,
    /// False where the pawn spends an owed turn, and the roll is not played.
    pub(super) rolled: bool,
}

/// An [`Entry`] for each state of a pawn and each outcome of the dice.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) rolls: Vec<Roll>,
    pub(super) chances: Vec<f64>,
    pub(super) sampler: Sampler,
    /// A row of outcomes for each state.
    pub(super) entries: Vec<Entry>,
    /// Where pawns collide: for each entry, what becomes of a rival on the cell that it leads to.
    pub(super) rivals: Vec<u32>,
    pub(super) outlooks: Vec<Outlook>,
    /// The state of each seat's pawn when a game begins.
    pub(super) first: Vec<u32>,
    pub(super) first_seat: usize,
}

impl Table {
    #[inline]
    pub(super) fn entry(&self, state: u32, outcome: usize) -> Entry {
        self.entries[state as usize * self.rolls.len() + outcome]
    }

    pub(super) fn may_win(&self, state: u32) -> bool {
        self.outlooks[state as usize] == Outlook::MayWin
    }

    pub(super) fn fill_in_outlooks(&mut self) {
        let [may_win, may_pass] = self
            .states_that_reach([|entry| entry.outlook == Outlook::Won, |entry| entry.ends_turn]);
        let outlook = |can| match can {
            (true, _) => Outlook::MayWin,
            (false, true) => Outlook::Stuck,
            (false, false) => Outlook::EndlessTurn,
        };
        self.outlooks = may_win.into_iter().zip(may_pass).map(outlook).collect();
        for entry in self.entries.iter_mut().filter(|entry| entry.outlook != Outlook::Won) {
            entry.outlook = self.outlooks[entry.next as usize];
        }
    }

    /// For each test, the states that lead to an entry that passes it. A displaced rival counts as
    /// a way on, so that a table of pawns that reach no win is certain never to see one.
    fn states_that_reach<const N: usize>(&self, tests: [fn(&Entry) -> bool; N]) -> [Vec<bool>; N] {
        let width = self.rolls.len();
        let states = self.entries.len() / width;
        let targets = self.entries.iter().map(|entry| entry.next).chain(self.rivals.clone());
        // The edges into each state, as linked lists.
        let mut last_into = vec![u32::MAX; states];
        let earlier: Vec<u32> = (targets.zip(0..))
            .map(|(target, edge)| std::mem::replace(&mut last_into[target as usize], edge))
            .collect();
        tests.map(|test| {
            let mut reaches: Vec<bool> =
                self.entries.chunks(width).map(|row| row.iter().any(test)).collect();
            let mut pending: Vec<usize> = (0..states).filter(|&state| reaches[state]).collect();
            while let Some(state) = pending.pop() {
                let mut edge = last_into[state] as usize;
                while let Some(&before) = earlier.get(edge) {
                    let source = edge / width % states;
                    if !std::mem::replace(&mut reaches[source], true) {
                        pending.push(source);
                    }
                    edge = before as usize;
                }
            }
            reaches
        })
    }
}
