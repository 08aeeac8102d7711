//! Runs a hot loop with the best vector instructions that the processor has.

use std::ops::{Deref, DerefMut};

use pulp::{Arch, Simd, WithSimd};

/// Only what is inlined into `work` gets the `instructions`, so it and all that it calls should be
/// `#[inline(always)]`.
pub(crate) fn with_vectors<T>(instructions: Arch, work: impl FnMut() -> T) -> T {
    instructions.dispatch(Work(work))
}

/// pulp would call a bare closure through a shim, which the compiler does not always inline.
struct Work<F>(F);

impl<T, F: FnMut() -> T> WithSimd for Work<F> {
    type Output = T;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) -> T {
        (self.0)()
    }
}

/// An array that begins a line of the cache, since a vector that straddles two is slow.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Aligned<T, const N: usize>([T; N]);

impl<T: Copy, const N: usize> Aligned<T, N> {
    /// The same `value` throughout.
    #[inline(always)]
    pub(crate) fn of(value: T) -> Self {
        Self([value; N])
    }
}

impl<T: Copy + Default, const N: usize> Default for Aligned<T, N> {
    #[inline(always)]
    fn default() -> Self {
        Self::of(T::default())
    }
}

impl<T, const N: usize> Deref for Aligned<T, N> {
    type Target = [T; N];

    #[inline(always)]
    fn deref(&self) -> &[T; N] {
        &self.0
    }
}

impl<T, const N: usize> DerefMut for Aligned<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T; N] {
        &mut self.0
    }
}
