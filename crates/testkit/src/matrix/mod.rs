//! One snapshot for each combination of policies.

mod combination;
#[cfg(feature = "analysis")]
mod figures;
mod scenes;

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ladders_rules::Variant;

pub use combination::Combination;

/// What the combinations of a [`snapshot_matrix!`](crate::snapshot_matrix) have in common.
#[derive(Clone, Debug)]
#[must_use]
pub struct Matrix {
    base: Variant,
    players: usize,
    #[cfg(feature = "analysis")]
    has_figures: bool,
}

impl Matrix {
    /// Two players on a `Board`, or on a [`Variant`] whose dice and rules hold wherever the matrix
    /// names no others. A board of about 20 cells keeps the scripts short.
    pub fn new(base: impl Into<Variant>) -> Self {
        Self {
            base: base.into(),
            players: 2,
            #[cfg(feature = "analysis")]
            has_figures: false,
        }
    }

    /// Sets the number of players.
    pub fn with_players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    /// Ends each snapshot with the game's exact length and each seat's chance, rounded. It needs
    /// the feature `analysis`.
    #[cfg(feature = "analysis")]
    pub fn with_analysis(self) -> Self {
        Self { has_figures: true, ..self }
    }
}

/// Takes an insta snapshot of every combination of the listed policies and dice.
///
/// After the [`Matrix`] come any of `overshoot`, `doubles`, `house_rule`, `interaction` and `dice`,
/// in any order. A list may mix built-in values with your own types; each is evaluated anew
/// wherever it is needed. Dice are a `DiceSpec`, or a `Dice` that has one.
///
/// A snapshot holds the shortest scripts that tell each of its policies from the built-in ones,
/// and one on which several rules act at once. It is filed beside the calling test, and named for
/// the test and the combination.
///
/// # Panics
///
/// After trying every combination, if any differs from its snapshot or cannot be played. The
/// message names them all.
///
/// ```no_run
/// # use {ladders_board::Board, ladders_rules::*, ladders_testkit::{Matrix, snapshot_matrix}};
/// let board = Board::builder(20).ladders([(3, 11)]).snakes([(18, 8)]).build().unwrap();
/// snapshot_matrix! {
///     Matrix::new(board),
///     overshoot: [Overshoot::Stay, Overshoot::Bounce],
///     doubles: [ExtraRoll::never(), ExtraRoll::on_totals([6])],
/// }
/// ```
#[macro_export]
macro_rules! snapshot_matrix {
    ($matrix:expr $(, $slot:ident: [$($value:expr),+ $(,)?])* $(,)?) => {{
        let matrix: &$crate::Matrix = &$matrix;
        let mut snapshots = ::std::vec::Vec::new();
        $crate::each_combination!(
            snapshots ($crate::internal::Combination::new(matrix)) [$($slot [$($value),+])*]
        );
        // insta files a snapshot where its macro expands, so that must be in the caller's test.
        $crate::internal::assert_all(snapshots, |name, text| {
            $crate::internal::insta::with_settings!(
                { snapshot_suffix => name, omit_expression => true },
                { $crate::internal::insta::assert_snapshot!(text) }
            )
        });
    }};
}

/// Expands to one typed builder chain for each combination.
#[doc(hidden)]
#[macro_export]
macro_rules! each_combination {
    ($snapshots:ident ($chain:expr) []) => {
        $snapshots.extend([$chain.snapshot()])
    };
    ($snapshots:ident $chain:tt [$slot:ident $values:tt $($rest:tt)*]) => {
        $crate::each_combination!($snapshots $chain $slot $values [$($rest)*])
    };
    ($snapshots:ident ($chain:expr) $slot:ident [$($value:expr),+] $rest:tt) => {
        $($crate::each_combination!($snapshots ($chain.$slot(|| $value)) $rest);)+
    };
}

/// A combination's name, and its text or why it has none.
#[derive(Debug)]
pub struct Snapshot {
    /// Fit for a file name.
    pub name: String,
    /// What is compared with the stored snapshot.
    pub text: Result<String, String>,
}

/// Runs `assert` on every snapshot, so that one run writes all that are new, and then fails for
/// all that failed.
#[track_caller]
pub fn assert_all(snapshots: Vec<Snapshot>, assert: impl Fn(&str, &str)) {
    let mut names = HashSet::new();
    let mut failures = Vec::new();
    for Snapshot { name, text } in &snapshots {
        let failure = match text {
            _ if !names.insert(name) => {
                "two combinations have this name; give each policy a `name` of its own"
            }
            Err(cause) => cause,
            Ok(text) => match catch_unwind(AssertUnwindSafe(|| assert(name, text))) {
                Ok(()) => continue,
                Err(_) => "its snapshot is new or has changed",
            },
        };
        failures.push(format!("\n  {name}: {failure}"));
    }
    let (failed, all) = (failures.len(), snapshots.len());
    assert!(failed == 0, "{failed} of {all} combinations failed:{}", failures.concat());
}
