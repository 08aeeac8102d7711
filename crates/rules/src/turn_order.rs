use std::fmt;

/// Whose turn it is, and who owes some.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TurnOrder {
    /// `None` once the game is over.
    pub(crate) current: Option<usize>,
    pub(crate) owed_turns: Vec<u8>,
}

impl TurnOrder {
    pub(crate) fn new(seats: usize) -> Self {
        Self { current: Some(0), owed_turns: vec![0; seats] }
    }

    /// Debts do not add up: the largest counts.
    #[inline]
    pub(crate) fn owe(&mut self, seat: usize, turns: u8) {
        self.owed_turns[seat] = self.owed_turns[seat].max(turns);
    }

    /// Passes the turn from `seat` to the next seat in play, of which there must be one. Returns
    /// the seats that spent an owed turn on the way, in order.
    #[inline]
    pub(crate) fn pass(&mut self, seat: usize, in_play: impl Fn(usize) -> bool) -> Box<[usize]> {
        let next = self.next_in_play(seat, &in_play);
        self.current = Some(next);
        if self.owed_turns[next] > 0 {
            self.spend_owed_turns(next, in_play)
        } else {
            Box::default()
        }
    }

    /// Ends within 255 laps, since each lap spends a turn of every debt.
    #[cold]
    fn spend_owed_turns(
        &mut self,
        mut seat: usize,
        in_play: impl Fn(usize) -> bool,
    ) -> Box<[usize]> {
        let mut passed_over = Vec::new();
        while self.owed_turns[seat] > 0 {
            self.owed_turns[seat] -= 1;
            passed_over.push(seat);
            seat = self.next_in_play(seat, &in_play);
        }
        self.current = Some(seat);
        passed_over.into()
    }

    #[inline]
    fn next_in_play(&self, mut seat: usize, in_play: &impl Fn(usize) -> bool) -> usize {
        loop {
            seat = if seat + 1 == self.owed_turns.len() { 0 } else { seat + 1 };
            if in_play(seat) {
                return seat;
            }
        }
    }
}

// Users' snapshots may hold a state's debug form, so one turn or none shows as it always has.
impl fmt::Debug for TurnOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut order = f.debug_struct("TurnOrder");
        order.field("current", &self.current);
        if self.owed_turns.iter().all(|&turns| turns <= 1) {
            let owes_turn = Vec::from_iter(self.owed_turns.iter().map(|&turns| turns == 1));
            order.field("owes_turn", &owes_turn).finish()
        } else {
            order.field("owed_turns", &self.owed_turns).finish()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::TurnOrder;

    /// The seat that rolls after each of `count` passes, with the seats passed over.
    fn passes(order: &mut TurnOrder, finished: &[usize], count: usize) -> Vec<(usize, Vec<usize>)> {
        let pass = |_| {
            let passed_over = order.pass(order.current.unwrap(), |seat| !finished.contains(&seat));
            (order.current.unwrap(), passed_over.into_vec())
        };
        (0..count).map(pass).collect()
    }

    #[test]
    fn goes_round_the_table() {
        let turns = passes(&mut TurnOrder::new(3), &[], 4);
        assert_eq!(turns, [(1, vec![]), (2, vec![]), (0, vec![]), (1, vec![])]);
    }

    #[test]
    fn leaves_out_finished_seats() {
        let turns = passes(&mut TurnOrder::new(4), &[0, 2], 3);
        assert_eq!(turns, [(1, vec![]), (3, vec![]), (1, vec![])]);
    }

    #[test]
    fn an_owed_turn_is_spent_once() {
        let mut order = TurnOrder::new(2);
        order.owe(1, 1);
        assert_eq!(passes(&mut order, &[], 2), [(0, vec![1]), (1, vec![])]);
    }

    #[test]
    fn when_all_owe_a_turn_all_spend_it() {
        let mut order = TurnOrder::new(3);
        order.owed_turns.fill(1);
        assert_eq!(passes(&mut order, &[], 1), [(1, vec![1, 2, 0])]);
    }

    #[test]
    fn a_lone_seat_spends_its_own_turn() {
        let mut order = TurnOrder::new(1);
        order.owe(0, 1);
        assert_eq!(passes(&mut order, &[], 2), [(0, vec![0]), (0, vec![])]);
    }
}
