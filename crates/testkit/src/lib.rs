//! Tests for Snakes and Ladders rules, built in or your own.
//!
//! - [`snapshot_matrix!`] takes one insta snapshot of each combination of policies.
//! - [`Search`] finds the shortest script that reaches a situation, or tells two variants apart.
//! - [`play`] and [`transcript`] turn a script into text to review.
//! - [`Laws`] checks what must hold of every rule set, and [`check_dice`] what dice promise.
//!
//! Most programs use this crate as `ladders::testkit`.

mod dice_check;
mod explore;
mod laws;
mod matrix;
mod search;
mod table;
mod transcript;

pub use dice_check::{DiceMismatch, check_dice};
pub use laws::{Law, Laws, Violation};
pub use matrix::Matrix;
pub use search::{Search, SearchError};
pub use table::play;
pub use transcript::transcript;

/// What the macro expands to. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use insta;

    pub use crate::matrix::{Axes, Caller, Snapshot, assert_all, values};
}
