use std::ops::{Deref, DerefMut};

/// The games that are played side by side.
pub(super) const LANES: usize = 128;

/// One number for each of those games. It is aligned, since a vector that straddles two cache
/// lines takes twice as long to store.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(super) struct Row<T = u16>([T; LANES]);

impl<T: Copy> Row<T> {
    /// The same `value` in every lane.
    #[inline(always)]
    pub(super) fn of(value: T) -> Self {
        Self([value; LANES])
    }
}

impl<T> Deref for Row<T> {
    type Target = [T; LANES];

    #[inline(always)]
    fn deref(&self) -> &[T; LANES] {
        &self.0
    }
}

impl<T> DerefMut for Row<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; LANES] {
        &mut self.0
    }
}

/// All ones for true. A loop with masks in place of branches becomes vector instructions.
#[inline(always)]
pub(super) fn mask(is_set: bool) -> u16 {
    u16::from(is_set).wrapping_neg()
}
