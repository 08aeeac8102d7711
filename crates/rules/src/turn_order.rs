/// Whose turn it is, and who owes one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TurnOrder {
    /// `None` once the game is over.
    pub(crate) current: Option<usize>,
    pub(crate) owes_turn: Vec<bool>,
}

impl TurnOrder {
    pub(crate) fn new(seats: usize) -> Self {
        Self { current: Some(0), owes_turn: vec![false; seats] }
    }

    /// Passes the turn from `seat` to the next seat in play, of which there must be one. Returns
    /// the seats that spent an owed turn on the way, in order.
    #[inline]
    pub(crate) fn pass(&mut self, seat: usize, in_play: impl Fn(usize) -> bool) -> Box<[usize]> {
        let next = self.next_in_play(seat, &in_play);
        self.current = Some(next);
        if self.owes_turn[next] { self.spend_owed_turns(next, in_play) } else { Box::default() }
    }

    /// Ends within one lap, which spends every owed turn.
    #[cold]
    fn spend_owed_turns(
        &mut self,
        mut seat: usize,
        in_play: impl Fn(usize) -> bool,
    ) -> Box<[usize]> {
        let mut passed_over = Vec::new();
        while std::mem::take(&mut self.owes_turn[seat]) {
            passed_over.push(seat);
            seat = self.next_in_play(seat, &in_play);
        }
        self.current = Some(seat);
        passed_over.into()
    }

    #[inline]
    fn next_in_play(&self, mut seat: usize, in_play: &impl Fn(usize) -> bool) -> usize {
        loop {
            seat = if seat + 1 == self.owes_turn.len() { 0 } else { seat + 1 };
            if in_play(seat) {
                return seat;
            }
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
        order.owes_turn[1] = true;
        assert_eq!(passes(&mut order, &[], 2), [(0, vec![1]), (1, vec![])]);
    }

    #[test]
    fn when_all_owe_a_turn_all_spend_it() {
        let mut order = TurnOrder::new(3);
        order.owes_turn.fill(true);
        assert_eq!(passes(&mut order, &[], 1), [(1, vec![1, 2, 0])]);
    }

    #[test]
    fn a_lone_seat_spends_its_own_turn() {
        let mut order = TurnOrder::new(1);
        order.owes_turn[0] = true;
        assert_eq!(passes(&mut order, &[], 2), [(0, vec![0]), (0, vec![])]);
    }
}
