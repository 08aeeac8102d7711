use crate::{Board, BoardError, BoardFault, Jump};

/// Collects the parts of a [`Board`], and checks them all at once in [`build`](Self::build).
///
/// ```
/// # use ladders_board::Board;
/// let error = Board::builder(100).snakes([(19, 62)]).jumps([(96, 104)]).build().unwrap_err();
/// assert_eq!(error.faults().len(), 2);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct BoardBuilder {
    size: u32,
    start: u32,
    goal: u32,
    jumps: Vec<(Jump, Declared)>,
    allows_jumps_to_zero: bool,
}

/// What the caller said that a jump is.
#[derive(Clone, Copy, Debug)]
enum Declared {
    Snake,
    Ladder,
    Either,
}

impl BoardBuilder {
    pub(crate) fn new(size: u32) -> Self {
        Self { size, start: 0, goal: size, jumps: Vec::new(), allows_jumps_to_zero: false }
    }

    /// Sets the cell where pawns begin. The default, 0, is off the board.
    pub fn start(mut self, cell: u32) -> Self {
        self.start = cell;
        self
    }

    /// Sets the cell on which a pawn finishes. The default is the last cell. A pawn may pass an
    /// earlier goal, and only steps past the last cell are an overshoot.
    ///
    /// ```
    /// # use ladders_board::Board;
    /// let board = Board::builder(72).goal(68).snakes([(72, 51)]).build()?;
    /// assert_eq!((board.goal(), board.size()), (68, 72));
    /// # Ok::<(), ladders_board::BoardError>(())
    /// ```
    pub fn goal(mut self, cell: u32) -> Self {
        self.goal = cell;
        self
    }

    /// Lets a snake end on cell 0, off the board, if pawns start there. Without this such an end is
    /// taken for a slip, and refused.
    pub fn allow_jumps_to_start(mut self) -> Self {
        self.allows_jumps_to_zero = true;
        self
    }

    /// Adds snakes as `(head, tail)`. Each must lead down.
    pub fn snakes(self, snakes: impl IntoIterator<Item = impl Into<Jump>>) -> Self {
        self.add(snakes, Declared::Snake)
    }

    /// Adds ladders as `(foot, top)`. Each must lead up.
    pub fn ladders(self, ladders: impl IntoIterator<Item = impl Into<Jump>>) -> Self {
        self.add(ladders, Declared::Ladder)
    }

    /// Adds jumps of either direction as `(from, to)`.
    pub fn jumps(self, jumps: impl IntoIterator<Item = impl Into<Jump>>) -> Self {
        self.add(jumps, Declared::Either)
    }

    fn add(mut self, jumps: impl IntoIterator<Item = impl Into<Jump>>, kind: Declared) -> Self {
        self.jumps.extend(jumps.into_iter().map(|jump| (jump.into(), kind)));
        self
    }

    /// Checks everything, and returns the board.
    ///
    /// # Errors
    ///
    /// Every fault of the size, the start, the goal and the jumps.
    pub fn build(mut self) -> Result<Board, BoardError> {
        self.jumps.sort_by_key(|(jump, _)| jump.from());
        let faults = self.faults();
        if !faults.is_empty() {
            return Err(BoardError { faults });
        }
        let jumps = self.jumps.iter().map(|&(jump, _)| jump).collect();
        Ok(Board::from_checked(self.size, self.start, self.goal, jumps))
    }

    fn faults(&self) -> Vec<BoardFault> {
        let extent_fault = self.extent_fault();
        let mut faults = Vec::from_iter(extent_fault);
        let mut previous: Option<Jump> = None;
        for &(jump, declared) in &self.jumps {
            // Against a bad size, start or goal, every jump would look misplaced.
            if extent_fault.is_none() {
                faults.extend(self.placement_fault(jump));
            }
            faults.extend(direction_fault(jump, declared));
            if let Some(first) = previous.filter(|first| first.from() == jump.from()) {
                faults.push(BoardFault::SharedStart { first, second: jump });
            }
            faults.extend(self.chain_fault(jump));
            previous = Some(jump);
        }
        faults
    }

    fn extent_fault(&self) -> Option<BoardFault> {
        let Self { size, start, goal, .. } = *self;
        if size < 2 {
            Some(BoardFault::TooSmall { size })
        } else if size > Board::MAX_SIZE {
            Some(BoardFault::TooLarge { size })
        } else if goal != size && (goal <= start || goal > size) {
            Some(BoardFault::GoalOutOfRange { goal, start, size })
        } else if start >= size {
            Some(BoardFault::StartNotBelowGoal { start, size })
        } else {
            None
        }
    }

    fn placement_fault(&self, jump: Jump) -> Option<BoardFault> {
        let (first, last) = (self.start.max(1), self.size);
        let cells = first..=last;
        let may_end =
            cells.contains(&jump.to()) || self.allows_jumps_to_zero && jump.to() == self.start;
        if !cells.contains(&jump.from()) || !may_end {
            Some(BoardFault::OffBoard { jump, first, last })
        } else if jump.from() == self.goal {
            Some(BoardFault::FromGoal { jump })
        } else if jump.from() == self.start {
            Some(BoardFault::FromStart { jump })
        } else {
            None
        }
    }

    fn chain_fault(&self, first: Jump) -> Option<BoardFault> {
        let index = self.jumps.partition_point(|(jump, _)| jump.from() < first.to());
        let &(second, _) = self.jumps.get(index)?;
        let chained = second.from() == first.to() && first.from() != first.to();
        chained.then_some(BoardFault::Chain { first, second })
    }
}

fn direction_fault(jump: Jump, declared: Declared) -> Option<BoardFault> {
    match declared {
        _ if jump.from() == jump.to() => Some(BoardFault::EqualEnds { jump }),
        Declared::Snake if jump.is_ladder() => Some(BoardFault::SnakeGoesUp { jump }),
        Declared::Ladder if jump.is_snake() => Some(BoardFault::LadderGoesDown { jump }),
        _ => None,
    }
}
