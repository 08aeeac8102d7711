use crate::vectors::Aligned;

/// The games that are played side by side.
pub(super) const LANES: usize = 128;

/// One number for each of those games.
pub(super) type Row<T = u16> = Aligned<T, LANES>;

/// All ones for true. A loop with masks in place of branches becomes vector instructions.
#[inline(always)]
pub(super) fn mask(is_set: bool) -> u16 {
    u16::from(is_set).wrapping_neg()
}
