//! What written rules remember.

use std::hash::{Hash, Hasher};

use super::{Counter, WrittenRules};

pub(super) const MAX_COUNTERS: usize = 16;

/// The counters of [`WrittenRules`] for one player, or for the table.
// Each is kept as `value ^ start`, so that the default is the start of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters([u8; MAX_COUNTERS]);

impl Hash for Counters {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u128(u128::from_le_bytes(self.0));
    }
}

/// The counters that a roll can reach: the mover's and the table's.
pub(super) struct InReach<'a> {
    pub(super) written: &'a WrittenRules,
    pub(super) own: &'a mut Counters,
    pub(super) shared: &'a mut Counters,
}

impl InReach<'_> {
    pub(super) fn get(&mut self, name: &str) -> u8 {
        let (counter, kept) = self.find(name);
        *kept ^ counter.start as u8
    }

    /// Stops at 0 and at the counter's `max`. Returns the new value, if it is another.
    pub(super) fn change(&mut self, name: &str, to: impl FnOnce(i64) -> i64) -> Option<u8> {
        let (counter, kept) = self.find(name);
        let before = *kept ^ counter.start as u8;
        let after = to(before.into()).clamp(0, counter.max) as u8;
        *kept = after ^ counter.start as u8;
        (after != before).then_some(after)
    }

    fn find(&mut self, name: &str) -> (Counter, &mut u8) {
        let all = self.written.counters();
        let place = all.iter().position(|(known, _)| known == name).expect("names were checked");
        let counter = all[place].1;
        let counters = if counter.shared { &mut *self.shared } else { &mut *self.own };
        (counter, &mut counters.0[place])
    }
}

impl WrittenRules {
    /// The name and value of each shared counter, or else of each that is a player's own.
    pub(crate) fn values(&self, kept: Counters, shared: bool) -> Vec<(&str, u8)> {
        let all = self.counters().iter().zip(kept.0);
        let wanted = all.filter(|((_, counter), _)| counter.shared == shared);
        wanted.map(|((name, counter), kept)| (name.as_str(), kept ^ counter.start as u8)).collect()
    }

    pub(crate) fn has_own_counters(&self) -> bool {
        self.counters().iter().any(|(_, counter)| !counter.shared)
    }
}
