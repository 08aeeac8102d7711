//! The serialised form of a [`RuleSet`] of built-in policies.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::written::{Counter, Rule, WrittenData};
use crate::{Collision, ExtraRoll, Finish, Overshoot, RuleSet, RulesError, StreakPenalty, Trigger};

#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RulesData {
    overshoot: Overshoot,
    extra_roll: Setting,
    streak_limit: Setting,
    streak_penalty: StreakPenalty,
    entry: Vec<u32>,
    skip_cells: Vec<u32>,
    again_cells: Vec<u32>,
    collision: Collision,
    finish: Finish,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    counters: BTreeMap<String, Counter>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    house_rules: Vec<Rule>,
}

/// A value that is a word in one file and a number, or a list of them, in another.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a word, a whole number or a list of whole numbers")]
enum Setting {
    Word(String),
    Number(u32),
    Numbers(Vec<u32>),
}

impl Setting {
    fn refuse<E: de::Error>(&self, expected: &str) -> E {
        E::invalid_value(Unexpected::Other(&self.to_string()), &expected)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "{word:?}"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Numbers(numbers) => write!(f, "{numbers:?}"),
        }
    }
}

impl Default for RulesData {
    fn default() -> Self {
        Self::from(&RuleSet::new())
    }
}

impl From<&RuleSet> for RulesData {
    fn from(rules: &RuleSet) -> Self {
        let word = |word: &str| Setting::Word(word.to_owned());
        let WrittenData { counters, house_rules } = rules.written_rules().clone().into();
        Self {
            overshoot: rules.overshoot,
            extra_roll: match rules.doubles.trigger() {
                Trigger::Never => word("never"),
                Trigger::Doubles => word("doubles"),
                Trigger::Totals(totals) => Setting::Numbers(totals.clone()),
            },
            streak_limit: rules.doubles.limit().map_or_else(|| word("none"), Setting::Number),
            streak_penalty: rules.doubles.penalty(),
            entry: rules.entry().to_vec(),
            skip_cells: rules.skip_cells().to_vec(),
            again_cells: rules.again_cells().to_vec(),
            collision: rules.interaction.unwrap_or(Collision::Share),
            finish: rules.finish(),
            counters,
            house_rules,
        }
    }
}

impl Serialize for RuleSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RulesData::from(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RuleSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let data = RulesData::deserialize(deserializer)?;
        let extra_roll = match data.extra_roll {
            Setting::Word(word) if word == "never" => ExtraRoll::never(),
            Setting::Word(word) if word == "doubles" => ExtraRoll::on_doubles(),
            Setting::Numbers(totals) => ExtraRoll::on_totals(totals),
            other => {
                return Err(other.refuse(r#"extra_roll "never", "doubles" or a list of totals"#));
            }
        };
        let limit = match data.streak_limit {
            Setting::Word(word) if word == "none" => None,
            Setting::Number(limit) => Some(limit),
            other => return Err(other.refuse(r#"streak_limit "none" or a number"#)),
        };
        let written = WrittenData { counters: data.counters, house_rules: data.house_rules };
        let rules = Self::new()
            .with_written_rules(written.try_into().map_err(de::Error::custom)?)
            .with_overshoot(data.overshoot)
            .with_doubles(extra_roll.with_limit(limit).with_penalty(data.streak_penalty))
            .with_entry(data.entry)
            .with_skip_cells(data.skip_cells)
            .with_again_cells(data.again_cells)
            .with_interaction(data.collision)
            .with_finish(data.finish);
        RulesError::unless_empty(rules.faults_on_any_board(), rules.written_rules())
            .map_err(de::Error::custom)?;
        Ok(rules)
    }
}
