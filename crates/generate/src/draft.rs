//! A board in the making, which is valid after every change.

use std::ops::RangeInclusive;

use ladders_board::Jump;
use ladders_rules::{Rules, Variant};

use crate::kept::Kept;
use crate::looks::{Blemishes, Looks};
use crate::random::Random;

/// What all drafts of one search have in common.
#[derive(Debug)]
pub(crate) struct Site {
    pub(crate) size: u32,
    pub(crate) start: u32,
    /// The numbers of new jumps.
    pub(crate) snakes: u32,
    pub(crate) ladders: u32,
    /// The skip and again cells, in ascending order.
    pub(crate) special: Vec<u32>,
    pub(crate) kept: Kept,
    pub(crate) looks: Option<Looks>,
}

impl Site {
    pub(crate) fn cells(&self) -> RangeInclusive<u32> {
        self.start.max(1)..=self.size
    }

    pub(crate) fn slots(&self) -> usize {
        self.snakes as usize + self.ladders as usize
    }

    fn allows(&self, slot: usize, jump: Jump) -> bool {
        let is_plain = |cell| self.special.binary_search(&cell).is_err();
        let right_way =
            if slot < self.snakes as usize { jump.is_snake() } else { jump.is_ladder() };
        let is_valid = right_way
            && (self.start + 1..self.size).contains(&jump.from())
            && self.cells().contains(&jump.to())
            && is_plain(jump.from())
            && !self.kept.has_cell(jump.from())
            && !self.kept.has_cell(jump.to());
        // The first cell, the goal and the special cells have marks of their own to show.
        let is_unmarked = |cell| cell > *self.cells().start() && cell < self.size && is_plain(cell);
        is_valid
            && self.looks.as_ref().is_none_or(|looks| {
                is_unmarked(jump.from()) && is_unmarked(jump.to()) && looks.allows(jump)
            })
    }
}

/// One slot's new jump. The snakes have the first slots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub(crate) slot: usize,
    pub(crate) jump: Jump,
}

const STARTS_HERE: i32 = -1;

#[derive(Clone, Debug)]
pub(crate) struct Draft<'a> {
    site: &'a Site,
    jumps: Vec<Jump>,
    /// For each cell, the jumps that end there, or [`STARTS_HERE`].
    uses: Vec<i32>,
    blemishes: Blemishes,
}

impl<'a> Draft<'a> {
    /// Jumps at random, or `None` if one finds no place.
    pub(crate) fn scattered(site: &'a Site, random: &mut Random) -> Option<Self> {
        const TRIES: usize = 2000;
        let uses = vec![0; site.size as usize + 1];
        let mut draft = Self { site, jumps: Vec::new(), uses, blemishes: Blemishes::default() };
        site.kept.jumps.iter().for_each(|&jump| draft.occupy(jump));
        for slot in 0..site.slots() {
            let mut jumps =
                (0..TRIES).map(|_| draft.jump_from(slot, random.within(site.cells()), random));
            let jump = jumps.find(|&jump| draft.has_room(slot, jump))?;
            draft.put(slot, jump);
        }
        Some(draft)
    }

    pub(crate) fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    pub(crate) fn is_kept(&self, jump: Jump) -> bool {
        self.site.kept.has_cell(jump.from())
    }

    pub(crate) fn ugliness(&self) -> f64 {
        self.blemishes.ugliness
    }

    /// Whether its looks matter enough to spend more of the budget on them.
    pub(crate) fn is_drawn(&self) -> bool {
        const MOST_CELLS: u32 = 1000;
        self.site.looks.is_some() && self.site.size <= MOST_CELLS
    }

    pub(crate) fn has_few_crossings(&self) -> bool {
        let looks = self.site.looks.as_ref();
        looks.is_none_or(|looks| self.blemishes.crossings <= looks.most_crossings())
    }

    /// `variant` with this draft's board.
    pub(crate) fn put_into<R: Rules>(&self, variant: &Variant<R>) -> Variant<R> {
        self.site.kept.with(variant, &self.jumps)
    }

    /// Makes the change if it is allowed, and adds no more than `leeway` to the ugliness.
    pub(crate) fn change(&mut self, Change { slot, jump }: Change, leeway: f64) -> bool {
        let old = self.jumps[slot];
        if jump == old || !self.site.allows(slot, jump) {
            return false;
        }
        self.uses[old.from() as usize] = 0;
        self.uses[old.to() as usize] -= 1;
        let accepted = self.has_room(slot, jump) && {
            let (before, after) = (self.blemishes_of(slot, old), self.blemishes_of(slot, jump));
            let added = after.ugliness - before.ugliness;
            if added <= leeway {
                self.blemishes.ugliness += added;
                self.blemishes.crossings =
                    self.blemishes.crossings + after.crossings - before.crossings;
            }
            added <= leeway
        };
        self.jumps[slot] = if accepted { jump } else { old };
        self.occupy(self.jumps[slot]);
        accepted
    }

    /// A change that may or may not be allowed: to one end, to both alike, or to a new jump.
    pub(crate) fn random_change(&self, random: &mut Random) -> Change {
        let slot = random.below(self.jumps.len());
        let (from, to) = self.jumps[slot].into();
        let distance = random.any_scale(self.site.size);
        let offset = random.either_way(distance);
        let moved = |cell: u32| cell.saturating_add_signed(offset);
        let jump = match random.below(5) {
            0 => Jump::new(moved(from), to),
            1 | 2 => Jump::new(from, moved(to)),
            3 => Jump::new(moved(from), moved(to)),
            _ => self.jump_from(slot, random.within(self.site.cells()), random),
        };
        Change { slot, jump }
    }

    /// A jump from `from` in the direction of `slot`, which may leave the board.
    pub(crate) fn jump_from(&self, slot: usize, from: u32, random: &mut Random) -> Jump {
        let is_snake = slot < self.site.snakes as usize;
        let span = match &self.site.looks {
            Some(looks) if looks.is_wide() => return looks.aim(slot, from, is_snake, random),
            Some(looks) => random.within(1..=looks.span(slot) + looks.columns()),
            // Many long jumps would make a game of astronomical length.
            None => random
                .within(1..=self.site.size.min(10 * self.site.size / self.site.slots() as u32)),
        };
        Jump::new(from, if is_snake { from.saturating_sub(span) } else { from + span })
    }

    /// Anneals the looks. This scores no board, and so costs nothing of the budget.
    pub(crate) fn beautify(&mut self, random: &mut Random) {
        const CHANGES_PER_JUMP: usize = 1200;
        const FIRST_LEEWAY: f64 = 1.5;
        if self.site.looks.as_ref().is_some_and(Looks::compares_jumps) {
            let changes = CHANGES_PER_JUMP * self.jumps.len();
            for left in (0..changes).rev() {
                self.change(
                    self.random_change(random),
                    FIRST_LEEWAY * left as f64 / changes as f64,
                );
            }
        }
    }

    fn has_room(&self, slot: usize, jump: Jump) -> bool {
        let uses = |cell: u32| self.uses[cell as usize];
        let may_share_ends = self.site.looks.is_none();
        self.site.allows(slot, jump)
            && uses(jump.from()) == 0
            && (uses(jump.to()) == 0 || may_share_ends && uses(jump.to()) != STARTS_HERE)
    }

    fn put(&mut self, slot: usize, jump: Jump) {
        let added = self.blemishes_of(slot, jump);
        self.blemishes.ugliness += added.ugliness;
        self.blemishes.crossings += added.crossings;
        self.jumps.push(jump);
        self.occupy(jump);
    }

    fn occupy(&mut self, jump: Jump) {
        self.uses[jump.from() as usize] = STARTS_HERE;
        self.uses[jump.to() as usize] += 1;
    }

    fn blemishes_of(&self, slot: usize, jump: Jump) -> Blemishes {
        let others = self.jumps[..slot].iter().chain(self.jumps.iter().skip(slot + 1));
        let others = others.chain(&self.site.kept.jumps).copied();
        let looks = self.site.looks.as_ref();
        looks.map(|looks| looks.blemishes(slot, jump, others)).unwrap_or_default()
    }
}
