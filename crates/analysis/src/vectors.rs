//! Runs a hot loop with the best vector instructions that the processor has.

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
