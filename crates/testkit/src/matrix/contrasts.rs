//! The snapshots of [`Matrix::new`](super::Matrix::new): each policy beside its foils.
//!
//! Users' snapshots depend on these foils, so the lists must not follow the built-in values.

use ladders_dice::DiceSpec;
use ladders_rules::{
    Collision, DoublesPolicy, ExtraRoll, HouseRule, NoHouseRule, NoTableRule, Overshoot, Reason,
    StreakPenalty, Trigger,
};

use super::Outcome;
use super::scenes::Scenes;
use super::setup::Setup;
use super::values::{self, Value};

pub(super) fn text(setup: &Setup, players: usize) -> Outcome<String> {
    let variant = setup.variant()?;
    let rules = variant.rules();
    let mut scenes = Scenes::new(&variant, players);
    let foil = |value: Value| {
        let mut foil = setup.clone();
        (value.apply)(&mut foil);
        (value.name, foil.variant())
    };

    let foils = [Overshoot::Stay, Overshoot::Bounce, Overshoot::Allow].map(values::overshoot);
    scenes.contrast("overshoot", &rules.overshoot().name(), foils.map(foil))?;

    let foils = doubles_foils(setup.extra_roll.clone(), variant.dice()).into_iter();
    scenes.contrast("doubles", &rules.doubles().name(), foils.map(values::doubles).map(foil))?;
    scenes.unless_shown("a void roll", |turn| turn.reason() == Reason::Forfeit)?;

    let foils = [values::house_rule(NoHouseRule)];
    scenes.contrast("house rule", &rules.house_rule().name(), foils.map(foil))?;

    if let Some(rule) = rules.table_rule() {
        scenes.contrast("table rule", &rule.name(), [foil(values::table_rule(NoTableRule))])?;
    }

    let foils = [Collision::Share, Collision::Bump, Collision::Swap].map(values::interaction);
    scenes.contrast("interaction", &setup.interaction.name(), foils.map(foil))?;

    scenes.busiest_roll()?;
    Ok(scenes.into_text())
}

/// The built-in doubles policies that are most like the variant's `own`, if that is built in.
fn doubles_foils(own: Option<ExtraRoll>, dice: &DiceSpec) -> Vec<ExtraRoll> {
    let Some(own) = own else { return vec![ExtraRoll::never()] };
    match own.trigger() {
        Trigger::Never if dice.count() > 1 => vec![ExtraRoll::on_doubles()],
        Trigger::Never => vec![ExtraRoll::on_totals([dice.sides()])],
        _ if own.limit().is_none() => vec![ExtraRoll::never(), own.with_limit(3)],
        _ => {
            let penalties = [StreakPenalty::Forfeit, StreakPenalty::Rewind, StreakPenalty::Restart];
            let others = penalties.map(|penalty| own.clone().with_penalty(penalty));
            [ExtraRoll::never()].into_iter().chain(others).collect()
        }
    }
}
