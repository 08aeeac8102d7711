//! Which rules have acted, so that a snapshot can name those that it does not test.

use std::collections::HashSet;

use ladders_rules::internal::{Cause, Printable};
use ladders_rules::{DoublesPolicy, Interaction, Properties, Reason, Rules, Variant};

use super::features::{Keeper, Played};
use crate::matrix::setup::AnyRules;

#[derive(Default)]
pub(super) struct Acted {
    /// The rules that have left a note.
    names: HashSet<String>,
    /// Where some rule has acted without one. That counts for every rule of a tuple.
    slots: HashSet<&'static str>,
}

impl Acted {
    pub(super) fn add(&mut self, played: &Played<'_>) {
        let step = played.step;
        for note in step.notes().iter().filter(|note| !note.deed().is_jump()) {
            if !self.names.contains(note.rule()) {
                self.names.insert(note.rule().to_owned());
            }
        }
        self.slots.extend(played.causes.iter().map(|cause| match cause {
            Cause::Doubles => "doubles",
            Cause::Entry => "entry",
            Cause::Overshoot => "overshoot",
            Cause::HouseRuleHeld | Cause::HouseRuleMoved | Cause::HouseRuleEffect => "house_rule",
            Cause::Cell if step.loses_turn() => "skip cells",
            Cause::Cell => "again cells",
            Cause::Interaction | Cause::InteractionEffect => "interaction",
        }));
        let is_beyond =
            step.landed().is_some() && step.from() + step.roll().total() > played.board.size();
        self.slots.extend((is_beyond || step.bounced()).then_some("overshoot"));
        self.slots.extend((step.reason() == Reason::Forfeit).then_some("doubles"));
        // A changed memory counts for a whole tuple, so it is used only where no note names a rule.
        for (keeper, ..) in played.changed_memories().filter(|_| step.notes().is_empty()) {
            self.slots.insert(match keeper {
                Keeper::Doubles => "doubles",
                Keeper::HouseRule => "house_rule",
                Keeper::TableRule | Keeper::Table => "table_rule",
            });
        }
    }

    pub(super) fn those_that_did_not(&self, variant: &Variant<AnyRules>) -> Option<String> {
        let (in_force, idle) = (variant.rules().in_force(), Properties::NEVER_ACTS);
        let built_in = in_force.built_in();
        let has = |is_set: bool, slot: &'static str, name: String| is_set.then_some((slot, name));
        let all = [
            has(
                !built_in.doubles().properties().contains(idle),
                "doubles",
                built_in.doubles().name(),
            ),
            has(!built_in.entry().is_empty(), "entry", "entry".to_owned()),
            has(!built_in.skip_cells().is_empty(), "skip cells", "skip cells".to_owned()),
            has(!built_in.again_cells().is_empty(), "again cells", "again cells".to_owned()),
            built_in.interaction().map(|policy| ("interaction", policy.name())),
        ];
        let written = built_in.written_rules().names().map(|name| ("", name.to_owned()));
        let own = in_force.custom().iter().map(|rule| (rule.slot(), rule.name().to_owned()));
        let all = all.into_iter().flatten().chain(written).chain(own);
        let idle =
            all.filter(|(slot, name)| !self.slots.contains(slot) && !self.names.contains(name));
        let names = Vec::from_iter(idle.map(|(_, name)| Printable(&name).to_string()));
        (!names.is_empty()).then(|| names.join(", "))
    }
}
