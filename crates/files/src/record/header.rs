//! A record's first line: what is played, and by whom.

use std::collections::BTreeMap;

use ladders_engine::{Game, GameError};
use ladders_rules::{HouseRule, InForce, NoHouseRule, RuleSet, Rules, Variant};
use serde::{Deserialize, Serialize};

use crate::GameFile;

/// The format that is written, and the newest that is read.
pub(super) const FORMAT: u64 = 1;

/// The names of a user's policies, under their slots.
type Policies = BTreeMap<String, String>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    format: u64,
    pub(super) game: GameFile,
    players: Vec<String>,
    /// The cell that each player began on, unless all began on the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    from: Option<Vec<u32>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    policies: Policies,
}

impl Header {
    pub(super) fn of<R: Rules, D>(game: &Game<R, D>) -> Self {
        let (variant, in_force) = (game.variant(), game.variant().rules().in_force());
        let built_in = Variant::clone(variant)
            .with_rules(in_force.built_in().clone())
            .expect("a variant's built-in rules were checked on its board");
        let cells = game.first_state().positions();
        Self {
            format: FORMAT,
            game: GameFile::new(built_in),
            players: game.players().map(str::to_owned).collect(),
            from: cells.iter().any(|&cell| cell != variant.board().start()).then(|| cells.to_vec()),
            policies: own_policies(&in_force),
        }
    }

    /// The game before its first roll.
    pub(super) fn set_out<R: Rules>(&self, variant: Variant<R>) -> Result<Game<R>, GameError> {
        Game::from_positions(variant, self.players.iter().zip(self.first_cells()))
    }

    pub(super) fn check(&self) -> Result<(), String> {
        if let Some(from) = self.from.as_ref().filter(|from| from.len() != self.players.len()) {
            return Err(format!(
                "from has {} cells for {} players",
                from.len(),
                self.players.len()
            ));
        }
        self.set_out(self.game.variant().clone()).map(drop).map_err(|error| error.to_string())
    }

    /// Whether the same rules act. Release 0.1.0 went by their types, so that match counts too.
    pub(super) fn has_rules(&self, rules: &impl Rules) -> bool {
        let recorded = (self.game.variant().rules(), acting(&self.policies));
        let by_type = rules.custom_policies().into_iter().map(|(slot, name)| (slot.into(), name));
        let in_force = rules.in_force();
        recorded == (in_force.built_in(), acting(&own_policies(&in_force)))
            || recorded == (&rules.built_in(), acting(&by_type.collect()))
    }

    pub(super) fn describes<R: Rules, D>(&self, game: &Game<R, D>) -> bool {
        let (recorded, given) = (self.game.variant(), game.variant());
        (recorded.board(), recorded.dice()) == (given.board(), given.dice())
            && self.has_rules(given.rules())
            && game.players().eq(self.players.iter().map(|name| name.trim()))
            && game.first_state().positions() == self.first_cells()
    }

    pub(super) fn rules_in_words(&self) -> String {
        in_words(self.game.variant().rules(), &acting(&self.policies))
    }

    fn first_cells(&self) -> Vec<u32> {
        let on_the_start = || vec![self.game.variant().board().start(); self.players.len()];
        self.from.clone().unwrap_or_else(on_the_start)
    }
}

pub(super) fn rules_in_words(rules: &impl Rules) -> String {
    let in_force = rules.in_force();
    in_words(in_force.built_in(), &own_policies(&in_force))
}

fn in_words(built_in: &RuleSet, own: &Policies) -> String {
    let own = own.iter().map(|(slot, name)| format!("; own {slot} policy {name:?}"));
    format!("{built_in}{}", String::from_iter(own))
}

fn own_policies(in_force: &InForce) -> Policies {
    let slots = in_force.custom().chunk_by(|a, b| a.slot() == b.slot());
    let names = |rules: &[_]| {
        Vec::from_iter(rules.iter().map(ladders_rules::CustomRule::name)).join(" and ")
    };
    slots.map(|rules| (rules[0].slot().to_owned(), names(rules))).collect()
}

/// Without the options that are switched off, which release 0.1.0 named too.
fn acting(policies: &Policies) -> Policies {
    let switched_off = NoHouseRule.name();
    let without = |(slot, names): (&String, &String)| {
        let names = Vec::from_iter(names.split(" and ").filter(|&name| name != switched_off));
        (!names.is_empty()).then(|| (slot.clone(), names.join(" and ")))
    };
    policies.iter().filter_map(without).collect()
}
