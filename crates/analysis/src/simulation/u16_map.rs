use super::row::LANES;

/// How many values a `u16` can number.
pub(super) const CAPACITY: usize = 1 << 16;

/// A list in which any `u16` is an index, so that a look-up needs no bounds check.
#[derive(Debug)]
pub(super) struct U16Map<T>(Box<[T; CAPACITY]>);

impl<T: Copy + Default> U16Map<T> {
    /// `None` if there are too many values.
    pub(super) fn new(mut values: Vec<T>) -> Option<Self> {
        values.resize(values.len().max(CAPACITY), T::default());
        values.try_into().ok().map(Self)
    }

    /// Looks up each of the `indices`.
    // Compiled on its own: inside a vector loop the compiler gathers, which is slower.
    #[inline(never)]
    pub(super) fn look_up(&self, indices: &[u16; LANES], values: &mut [T; LANES]) {
        for (values, indices) in values.as_chunks_mut::<8>().0.iter_mut().zip(indices.as_chunks().0)
        {
            *values = indices.map(|index| self.0[usize::from(index)]);
        }
    }
}
