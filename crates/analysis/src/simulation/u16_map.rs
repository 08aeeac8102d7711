use super::draws::LANES;

/// A list in which any `u16` is an index, so that a look-up needs no bounds check.
#[derive(Debug)]
pub(super) struct U16Map(Box<[u16; Self::CAPACITY]>);

impl U16Map {
    pub(super) const CAPACITY: usize = 1 << 16;

    /// `None` if there are too many values.
    pub(super) fn new(mut values: Vec<u16>) -> Option<Self> {
        values.resize(values.len().max(Self::CAPACITY), 0);
        values.try_into().ok().map(Self)
    }

    /// Replaces each index with its value.
    #[inline]
    pub(super) fn look_up(&self, row: &mut [u16; LANES]) {
        // In eights, the compiler fills a register and stores it once.
        for eight in row.as_chunks_mut::<8>().0 {
            *eight = eight.map(|index| self.0[usize::from(index)]);
        }
    }
}
