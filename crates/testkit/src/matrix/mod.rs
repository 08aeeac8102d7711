//! One snapshot for each combination of policies.

mod axes;
mod contrasts;
mod covering;
#[cfg(feature = "analysis")]
mod figures;
mod scenes;
mod setup;
mod stored;
pub mod values;
mod verdict;

use ladders_rules::{Rules, Variant};

pub use self::axes::{Axes, Snapshot};
use self::setup::Setup;
pub use self::stored::Caller;
pub use self::verdict::assert_all;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// What the combinations of a [`snapshot_matrix!`](crate::snapshot_matrix) have in common, and
/// what their snapshots hold.
#[derive(Clone, Debug)]
#[must_use]
pub struct Matrix {
    base: Setup,
    is_covering: bool,
    players: Option<usize>,
    max_states: u32,
    #[cfg(feature = "analysis")]
    has_figures: bool,
}

impl Matrix {
    /// Snapshots that change with any change in behaviour, on a `Board` or on a [`Variant`] whose
    /// dice and rules hold wherever the matrix names no others. A board of about 20 cells keeps
    /// them short.
    ///
    /// Each has a short game for every distinct effect and every change of a memory, names the
    /// rules that never acted, and ends with a fingerprint of every roll from every state that can
    /// be reached. That is for a lone pawn and, where rivals matter, for two and three players,
    /// with seeded games of four to six.
    pub fn covering<R: Rules>(base: impl Into<Variant<R>>) -> Self {
        Self {
            base: Setup::of(&base.into()),
            is_covering: true,
            players: None,
            max_states: 20_000,
            #[cfg(feature = "analysis")]
            has_figures: false,
        }
    }

    /// Shorter snapshots, for two players, that show how each policy differs from the built-in
    /// ones. They stop at the first difference, so a change may slip past them: prefer
    /// [`covering`](Self::covering).
    pub fn new(base: impl Into<Variant>) -> Self {
        Self { is_covering: false, ..Self::covering(base) }
    }

    /// Sets the number of players. A covering matrix also plays a lone pawn.
    pub fn with_players(self, players: usize) -> Self {
        Self { players: Some(players), ..self }
    }

    /// Sets the most states that a covering matrix visits at one table; 20,000 by default. Where
    /// there are more, its snapshot says so, and seeded games go on beyond them.
    pub fn with_max_states(self, max_states: u32) -> Self {
        Self { max_states, ..self }
    }

    /// Ends each snapshot with the game's exact length and each seat's chance, rounded. It needs
    /// the feature `analysis`.
    #[cfg(feature = "analysis")]
    pub fn with_analysis(self) -> Self {
        Self { has_figures: true, ..self }
    }

    fn text(&self, setup: &Setup) -> Outcome<String> {
        let players = self.players.unwrap_or(2);
        let body = match self.is_covering {
            true => covering::text(setup, self.players, self.max_states)?,
            false => contrasts::text(setup, players)?,
        };
        let text = setup.heading()? + &body;
        #[cfg(feature = "analysis")]
        if self.has_figures {
            return Ok(text + &figures::figures(&setup.variant()?, players)?);
        }
        Ok(text)
    }
}

/// Takes an insta snapshot of every combination of the listed values.
///
/// After the [`Matrix`] come any of these keys, in any order. A list may mix built-in values with
/// your own types.
///
/// | Key | Lists |
/// |---|---|
/// | `overshoot`, `doubles`, `house_rule`, `table_rule`, `interaction` | policies for that slot |
/// | `written_rules` | `WrittenRules` |
/// | `finish` | `Finish` |
/// | `dice` | a `DiceSpec`, or a `Dice` that has one |
/// | `board` | a `Board`, or `("name", board)` to tell boards of one size apart |
///
/// A snapshot is filed beside the calling test, and named for the test and the combination. Give
/// each covering matrix a test of its own.
///
/// # Panics
///
/// After trying every combination, if any differs from its snapshot or cannot be played. One diff
/// is shown, and a summary names what the failures share. A covering matrix also fails for a
/// snapshot whose combination is gone; any other only says so.
///
/// ```no_run
/// # use {ladders_board::Board, ladders_rules::*, ladders_testkit::{Matrix, snapshot_matrix}};
/// let board = Board::builder(20).ladders([(3, 11)]).snakes([(18, 8)]).build().unwrap();
/// snapshot_matrix! {
///     Matrix::covering(board),
///     overshoot: [Overshoot::Stay, Overshoot::Bounce],
///     doubles: [ExtraRoll::never(), ExtraRoll::on_totals([6])],
/// }
/// ```
#[macro_export]
macro_rules! snapshot_matrix {
    ($matrix:expr $(, $key:ident: [$($value:expr),+ $(,)?])* $(,)?) => {{
        let matrix: &$crate::Matrix = &$matrix;
        let axes = $crate::internal::Axes::new(matrix)
            $(.with([$($crate::matrix_value!($key, $value)),+]))*;
        let caller = $crate::internal::Caller {
            package: ::std::env!("CARGO_MANIFEST_DIR"),
            file: ::std::file!(),
            module: ::std::module_path!(),
            closure: ::std::any::type_name_of_val(&|| {}),
        };
        // insta files a snapshot where its macro expands, so that must be in the caller's test.
        $crate::internal::assert_all(&axes, &caller, |name, text| {
            $crate::internal::insta::with_settings!(
                { snapshot_suffix => name, omit_expression => true },
                { $crate::internal::insta::assert_snapshot!(text) }
            )
        });
    }};
}

/// One value of a list, with its type hidden, so that all combinations are compiled once.
#[doc(hidden)]
#[macro_export]
macro_rules! matrix_value {
    (overshoot, $value:expr) => {
        $crate::internal::values::overshoot($value)
    };
    (doubles, $value:expr) => {
        $crate::internal::values::doubles($value)
    };
    (house_rule, $value:expr) => {
        $crate::internal::values::house_rule($value)
    };
    (table_rule, $value:expr) => {
        $crate::internal::values::table_rule($value)
    };
    (interaction, $value:expr) => {
        $crate::internal::values::interaction($value)
    };
    (written_rules, $value:expr) => {
        $crate::internal::values::written_rules($value)
    };
    (finish, $value:expr) => {
        $crate::internal::values::finish($value)
    };
    (dice, $value:expr) => {
        $crate::internal::values::dice($value)
    };
    (board, $value:expr) => {
        $crate::internal::values::board($value)
    };
    ($other:ident, $value:expr) => {
        ::std::compile_error!(::std::concat!(
            "a matrix has no key `",
            ::std::stringify!($other),
            "`: use overshoot, doubles, house_rule, table_rule, interaction, written_rules, ",
            "finish, dice or board",
        ))
    };
}
