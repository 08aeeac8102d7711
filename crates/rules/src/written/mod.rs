//! House rules as data: what a game file holds under `house_rules` and `counters`.

mod act;
mod cells;
mod check;
mod counters;
mod data;
mod keys;
mod numbers;
mod outline;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::cells::cells_singled_out;
pub use self::check::{Key, WrittenFault, WrittenFaults};
pub use self::counters::Counters;
pub use self::data::{Counter, Rule};
pub use self::keys::{CONDITIONS, EFFECTS, On, RuleKey};
pub use self::numbers::Numbers;
pub use self::outline::{Gist, Outline};
pub use self::words::{counters_in_words, dice_in_words, listed, spelt, turns_in_words};
use crate::Properties;

/// House rules that are written as data, as in a game file, with the counters that they keep.
/// Read them with serde, from a table with the keys `house_rules` and `counters`, and give them
/// to [`RuleSet::with_written_rules`](crate::RuleSet::with_written_rules). Cloning is cheap.
///
/// They take no slot, so a rule set can have a house rule and a table rule beside them.
///
/// ```
/// # use {ladders_board::Board, ladders_rules::*};
/// let written: WrittenRules = serde_json::from_str(r#"{"house_rules": [
///     {"name": "goose", "on": "arrive", "if": {"cell": [5]}, "then": {"move_again": true}}
/// ]}"#)?;
/// let rules = RuleSet::new().with_written_rules(written);
/// let variant = Variant::new(Board::classic()).with_rules(rules)?;
/// assert_eq!(variant.step(&mut variant.start(1)?, "5".parse()?)?.to(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "WrittenData", into = "WrittenData")]
pub struct WrittenRules(Option<Arc<Checked>>);

// Weights are checked to be finite, so equality is reflexive.
impl Eq for WrittenRules {}

#[derive(Debug, PartialEq)]
struct Checked {
    rules: Vec<Rule>,
    /// In the order of their names, which gives each its place in [`Counters`].
    counters: Vec<(String, Counter)>,
    is_independent: bool,
    properties: Properties,
}

/// [`WrittenRules`] as they are written, before they are checked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "not public API")]
pub struct WrittenData {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, Counter>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<Rule>,
}

impl TryFrom<WrittenData> for WrittenRules {
    type Error = WrittenFaults;

    fn try_from(data: WrittenData) -> Result<Self, WrittenFaults> {
        check::check(&data)?;
        let WrittenData { counters, house_rules: rules } = data;
        if counters.is_empty() && rules.is_empty() {
            return Ok(Self(None));
        }
        let names_a_rival = rules.iter().any(Rule::names_a_rival);
        let is_independent = !names_a_rival && !counters.values().any(|counter| counter.shared);
        let reads_faces = rules.iter().any(Rule::reads_faces);
        let about_rolls = if reads_faces {
            Properties::IGNORES_FACE_ORDER
        } else {
            Properties::READS_ONLY_TOTALS
        };
        let about_rivals = if names_a_rival {
            Properties::IGNORES_SEAT_NUMBERS
        } else {
            Properties::IGNORES_RIVALS
        };
        let properties = about_rolls | about_rivals;
        let counters = counters.into_iter().collect();
        Ok(Self(Some(Arc::new(Checked { rules, counters, is_independent, properties }))))
    }
}

impl From<WrittenRules> for WrittenData {
    fn from(written: WrittenRules) -> Self {
        let counters = written.counters().iter().cloned().collect();
        Self { counters, house_rules: written.rules().to_vec() }
    }
}

impl WrittenRules {
    /// Whether there is no rule and no counter.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// The rules' names, in the order in which they act.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.rules().iter().map(|rule| rule.name.as_str())
    }

    /// Each rule in words, in the same order.
    pub fn sentences(&self) -> impl ExactSizeIterator<Item = String> {
        self.rules().iter().map(words::sentence)
    }

    pub(crate) fn properties(&self) -> Properties {
        self.0.as_ref().map_or(Properties::NEVER_ACTS, |checked| checked.properties)
    }

    /// Whether no rule names a rival, and no counter is shared.
    #[inline]
    pub(crate) fn is_independent(&self) -> bool {
        self.0.as_ref().is_none_or(|checked| checked.is_independent)
    }

    #[inline]
    pub(crate) fn rules(&self) -> &[Rule] {
        self.0.as_ref().map_or(&[], |checked| &checked.rules)
    }

    #[inline]
    fn counters(&self) -> &[(String, Counter)] {
        self.0.as_ref().map_or(&[], |checked| &checked.counters)
    }
}
