use ladders_dice::Roll;
use serde::{Deserialize, Serialize};

use super::{Choice, Wording, joined, sorted_set};
use crate::policy::Part;
use crate::{Context, Description, DoublesPolicy, Properties, Verdict};

/// The built-in doubles policy: some rolls earn another, and too many in a row are penalised.
///
/// By default the third such roll in a row is void, and the pawn stays where it is.
///
/// ```
/// # use ladders_rules::{DoublesPolicy, ExtraRoll, StreakPenalty};
/// let sixes = ExtraRoll::on_totals([6]).with_penalty(StreakPenalty::Restart);
/// assert_eq!(sixes.name(), "again on 6 (restart at 3)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct ExtraRoll {
    trigger: Trigger,
    limit: Option<u32>,
    penalty: StreakPenalty,
}

/// The rolls that earn another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// None do.
    Never,
    /// Two or more dice, all equal.
    Doubles,
    /// Rolls with one of these totals, in ascending order.
    Totals(Vec<u32>),
}

/// Where the pawn goes when a streak reaches its limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StreakPenalty {
    /// It stays.
    #[default]
    Forfeit,
    /// It returns to where it stood before the streak's first roll.
    Rewind,
    /// It returns to the start.
    Restart,
}

/// Each sentence completes "Three in a row end your turn, and".
impl Choice for StreakPenalty {
    const ALL: &[Self] = &[Self::Forfeit, Self::Rewind, Self::Restart];

    fn wording(self) -> Wording {
        match self {
            Self::Forfeit => Wording::new("forfeit", "Lose that roll")
                .told("lose the roll", "the last does not count."),
            Self::Rewind => Wording::new("rewind", "Lose them all")
                .told("lose them all", "none of them counts."),
            Self::Restart => Wording::new("restart", "Back to start")
                .told("back to the start", "you go back to the start."),
        }
    }
}

/// What [`ExtraRoll`] remembers within a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Streak {
    // Each field stays 0 unless the rule reads it, which keeps the analyser's chain small.
    length: u32,
    origin: u32,
}

impl ExtraRoll {
    /// No roll earns another. This is the default.
    pub fn never() -> Self {
        Self { trigger: Trigger::Never, limit: Some(3), penalty: StreakPenalty::default() }
    }

    /// Doubles earn another roll.
    pub fn on_doubles() -> Self {
        Self { trigger: Trigger::Doubles, ..Self::never() }
    }

    /// These totals earn another roll.
    pub fn on_totals(totals: impl IntoIterator<Item = u32>) -> Self {
        match sorted_set(totals) {
            totals if totals.is_empty() => Self::never(),
            totals => Self { trigger: Trigger::Totals(totals), ..Self::never() },
        }
    }

    /// Voids the roll that makes a streak this long: 2 or more, or `None` for no limit.
    pub fn with_limit(self, limit: impl Into<Option<u32>>) -> Self {
        Self { limit: limit.into(), ..self }
    }

    /// Sets where the pawn goes on a void roll.
    pub fn with_penalty(self, penalty: StreakPenalty) -> Self {
        Self { penalty, ..self }
    }

    /// The rolls that earn another.
    pub fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    /// The length at which a streak is penalised, if any.
    pub fn limit(&self) -> Option<u32> {
        self.limit
    }

    /// Where the pawn goes on a void roll.
    pub fn penalty(&self) -> StreakPenalty {
        self.penalty
    }

    #[inline]
    fn is_triggered_by(&self, roll: Roll) -> bool {
        match &self.trigger {
            Trigger::Never => false,
            Trigger::Doubles => roll.is_doubles(),
            Trigger::Totals(totals) => totals.binary_search(&roll.total()).is_ok(),
        }
    }
}

impl Default for ExtraRoll {
    fn default() -> Self {
        Self::never()
    }
}

impl DoublesPolicy for ExtraRoll {
    type Streak = Streak;

    fn describe(&self) -> Description {
        Part::Doubles(self.clone()).into()
    }

    fn properties(&self) -> Properties {
        match self.trigger {
            Trigger::Never => Properties::NEVER_ACTS,
            Trigger::Doubles | Trigger::Totals(_) => Properties::READS_ONLY_TOTALS,
        }
    }

    #[inline]
    fn judge(&self, cx: &Context<'_>, streak: &mut Streak) -> Verdict {
        if !self.is_triggered_by(cx.roll()) {
            *streak = Streak::default();
            return Verdict::Pass;
        }
        let Some(limit) = self.limit else { return Verdict::Again };
        if streak.length == 0 && self.penalty == StreakPenalty::Rewind {
            streak.origin = cx.from();
        }
        streak.length += 1;
        match self.penalty {
            _ if streak.length < limit => Verdict::Again,
            StreakPenalty::Forfeit => Verdict::Forfeit { to: cx.from() },
            StreakPenalty::Rewind => Verdict::Forfeit { to: streak.origin },
            StreakPenalty::Restart => Verdict::Forfeit { to: cx.board().start() },
        }
    }

    fn name(&self) -> String {
        let trigger = match &self.trigger {
            Trigger::Never => return "no extra roll".to_owned(),
            Trigger::Doubles => "doubles".to_owned(),
            Trigger::Totals(totals) => joined(totals, " or "),
        };
        let penalty = self.penalty.wording().word;
        match self.limit {
            Some(limit) => format!("again on {trigger} ({penalty} at {limit})"),
            None => format!("again on {trigger} (no limit)"),
        }
    }
}
