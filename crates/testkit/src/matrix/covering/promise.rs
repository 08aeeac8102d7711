//! Holds policies to their promise to read only a part of a roll.

use std::collections::HashMap;

use ladders_dice::ScriptedDice;
use ladders_dice::internal::Detail;
use ladders_rules::State;

use crate::explore::Leaf;
use crate::matrix::setup::AnyRules;

/// Rolls that are alike in this `detail` must lead from one state to the same state.
pub(super) struct Promise {
    detail: Detail,
    /// The number of the state whose rolls are being compared.
    from: u32,
    /// Where each class of throws and answers has led from there.
    results: HashMap<Vec<u128>, State<AnyRules>>,
}

impl Promise {
    pub(super) fn new(detail: Detail) -> Self {
        Self { detail, from: 0, results: HashMap::new() }
    }

    /// Whether `leaf`, which led to `after`, went another way than an earlier one of its class.
    pub(super) fn is_broken(
        &mut self,
        leaf: &Leaf<State<AnyRules>>,
        after: &State<AnyRules>,
    ) -> bool {
        let has_several_dice = leaf.tree.dice().iter().any(|(dice, _)| dice.count() > 1);
        if self.detail == Detail::Order || !has_several_dice {
            return false;
        }
        if std::mem::replace(&mut self.from, leaf.from) != leaf.from {
            self.results.clear();
        }
        let class = leaf.inputs().into_iter().map(|input| self.detail.class_of(input)).collect();
        self.results.entry(class).or_insert_with(|| after.clone()) != after
    }

    pub(super) fn breach(&self, script: &ScriptedDice) -> String {
        let (promise, alike) = match self.detail {
            Detail::Totals => ("READS_ONLY_TOTALS", "other faces with the same total"),
            Detail::Faces | Detail::Order => ("IGNORES_FACE_ORDER", "its faces in another order"),
        };
        format!(
            "a policy breaks its promise {promise}: \
             the last throw of \"{script}\" does not play as {alike} do"
        )
    }
}
