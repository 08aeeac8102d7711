use crate::policy::Part;
use crate::{Description, RuleSet};

/// The rules of a game, by what they do and not by their types. Two games with equal ones are
/// played alike, as far as the names of users' policies can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InForce {
    built_in: RuleSet,
    custom: Vec<CustomRule>,
}

/// A rule that is written in Rust, and is not built in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CustomRule {
    slot: &'static str,
    name: String,
    sentence: Option<String>,
}

impl InForce {
    pub(crate) fn new(mut built_in: RuleSet, slots: [(&'static str, Description); 5]) -> Self {
        let mut custom = Vec::new();
        for (slot, Description(parts)) in slots {
            for part in parts {
                match part {
                    Part::Own { name, sentence } => {
                        custom.push(CustomRule { slot, name, sentence })
                    }
                    Part::Overshoot(policy) => built_in = built_in.with_overshoot(policy),
                    Part::Doubles(policy) => built_in = built_in.with_doubles(policy),
                    Part::Collision(policy) => built_in = built_in.with_interaction(policy),
                }
            }
        }
        Self { built_in, custom }
    }

    /// The part that a game file can hold, with the default where a user's policy acts.
    pub fn built_in(&self) -> &RuleSet {
        &self.built_in
    }

    /// The user's rules, slot by slot in the order in which they act.
    pub fn custom(&self) -> &[CustomRule] {
        &self.custom
    }
}

impl CustomRule {
    /// `overshoot`, `doubles`, `house_rule`, `table_rule` or `interaction`.
    pub fn slot(&self) -> &'static str {
        self.slot
    }

    /// The rule's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rule in words, if its [`Description`] has any.
    pub fn sentence(&self) -> Option<&str> {
        self.sentence.as_deref()
    }
}
