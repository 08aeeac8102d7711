//! One cell of the matrix, and the foils that its policies are told apart from.

use std::error::Error;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use ladders_dice::{Dice, DiceSpec};
use ladders_rules::{
    Collision, DoublesPolicy, ExtraRoll, HouseRule, Interaction, NoHouseRule, Overshoot,
    OvershootPolicy, Reason, RuleSet, Rules, StreakPenalty, Trigger, Variant,
};

use super::scenes::Scenes;
use super::{Matrix, Snapshot};
use crate::{Law, Laws};

/// Policies need not be `Clone`, so each is made again for every rule set that holds it.
type Maker<'a, P> = Box<dyn Fn() -> P + 'a>;

/// A policy for each slot, and dice. Each method is one key of the macro.
pub struct Combination<'a, O, D, H, I> {
    matrix: &'a Matrix,
    /// The name of each value that the macro listed.
    names: Vec<String>,
    dice: Option<DiceSpec>,
    overshoot: Maker<'a, O>,
    doubles: Maker<'a, D>,
    house_rule: Maker<'a, H>,
    interaction: Maker<'a, I>,
}

impl<'a> Combination<'a, Overshoot, ExtraRoll, NoHouseRule, Collision> {
    /// The dice and policies of the matrix's base.
    pub fn new(matrix: &'a Matrix) -> Self {
        let rules = matrix.base.rules();
        Self {
            matrix,
            names: Vec::new(),
            dice: Some(matrix.base.dice().clone()),
            overshoot: Box::new(|| *rules.overshoot()),
            doubles: Box::new(|| rules.doubles().clone()),
            house_rule: Box::new(|| NoHouseRule),
            interaction: Box::new(|| rules.interaction().copied().unwrap_or_default()),
        }
    }
}

macro_rules! slot {
    ($slot:ident: $policy:ident -> $result:ty, keeping $($other:ident),+) => {
        /// Fills the slot of this name.
        pub fn $slot<P: $policy>(self, make: impl Fn() -> P + 'a) -> $result {
            let Self { matrix, mut names, dice, $($other,)+ .. } = self;
            names.push(make().name());
            Combination { matrix, names, dice, $slot: Box::new(make), $($other),+ }
        }
    };
}

impl<'a, O: OvershootPolicy, D: DoublesPolicy, H: HouseRule, I: Interaction>
    Combination<'a, O, D, H, I>
{
    slot!(overshoot: OvershootPolicy -> Combination<'a, P, D, H, I>, keeping doubles, house_rule, interaction);
    slot!(doubles: DoublesPolicy -> Combination<'a, O, P, H, I>, keeping overshoot, house_rule, interaction);
    slot!(house_rule: HouseRule -> Combination<'a, O, D, P, I>, keeping overshoot, doubles, interaction);
    slot!(interaction: Interaction -> Combination<'a, O, D, H, P>, keeping overshoot, doubles, house_rule);

    /// Sets the dice.
    pub fn dice<Marker, P: DescribedDice<Marker>>(mut self, make: impl Fn() -> P) -> Self {
        self.dice = make().description();
        self.names.push(self.dice.as_ref().map_or("dice".to_owned(), DiceSpec::to_string));
        self
    }

    /// Finds the scripts, and plays them.
    pub fn snapshot(self) -> Snapshot {
        let slug = |name: &String| {
            let words = name.split(|letter: char| !letter.is_alphanumeric());
            words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
        };
        let name = self.names.iter().map(slug).collect::<Vec<_>>().join("-");
        let text = match catch_unwind(AssertUnwindSafe(|| self.text())) {
            Ok(text) => text.map_err(|error| error.to_string()),
            Err(_) => Err(self.panic_report()),
        };
        Snapshot { name, text }
    }

    /// Looks for a script that shows the panic.
    fn panic_report(&self) -> String {
        let check = |variant| Laws::new().check_law(Law::NoPanic, &variant).err();
        match self.variant(self.rules()).ok().and_then(check) {
            Some(violation) => violation.to_string(),
            None => "a policy panicked".to_owned(),
        }
    }

    fn text(&self) -> Result<String, Box<dyn Error>> {
        let variant = self.variant(self.rules())?;
        let rules = variant.rules();
        let mut scenes = Scenes::new(&variant, self.matrix.players);

        let foils = [Overshoot::Stay, Overshoot::Bounce, Overshoot::Allow];
        let foils =
            foils.map(|foil| (foil.name(), self.variant(self.rules().with_overshoot(foil))));
        scenes.contrast("overshoot", &rules.overshoot().name(), foils)?;

        let foils = doubles_foils(&variant).into_iter();
        let foils = foils.map(|foil| (foil.name(), self.variant(self.rules().with_doubles(foil))));
        scenes.contrast("doubles", &rules.doubles().name(), foils)?;
        scenes.unless_shown("a void roll", |turn| turn.reason() == Reason::Forfeit)?;

        let foil = (NoHouseRule.name(), self.variant(self.rules_without_house_rule()));
        scenes.contrast("house rule", &rules.house_rule().name(), [foil])?;

        let foils = [Collision::Share, Collision::Bump, Collision::Swap];
        let foils =
            foils.map(|foil| (foil.name(), self.variant(self.rules().with_interaction(foil))));
        scenes.contrast("interaction", &(self.interaction)().name(), foils)?;

        scenes.busiest_roll()?;
        #[cfg(feature = "analysis")]
        if self.matrix.has_figures {
            let figures = super::figures::figures(&variant, self.matrix.players)?;
            return Ok(scenes.into_text() + &figures);
        }
        Ok(scenes.into_text())
    }

    fn rules_without_house_rule(&self) -> RuleSet<O, D, NoHouseRule, I> {
        let rules = self.matrix.base.rules().clone().with_overshoot((self.overshoot)());
        rules.with_doubles((self.doubles)()).with_interaction((self.interaction)())
    }

    fn rules(&self) -> RuleSet<O, D, H, I> {
        self.rules_without_house_rule().with_house_rule((self.house_rule)())
    }

    fn variant<R: Rules>(&self, rules: R) -> Result<Variant<R>, Box<dyn Error>> {
        let dice =
            self.dice.clone().ok_or("the dice have no description; implement `Dice::spec`")?;
        Ok(self.matrix.base.clone().with_dice(dice).with_rules(rules)?)
    }
}

/// The built-in doubles policies that are most like the variant's.
fn doubles_foils<R: Rules>(variant: &Variant<R>) -> Vec<ExtraRoll> {
    let own = variant.rules().built_in().doubles().clone();
    let is_custom = variant.rules().custom_policies().iter().any(|&(slot, _)| slot == "doubles");
    match own.trigger() {
        _ if is_custom => vec![ExtraRoll::never()],
        Trigger::Never if variant.dice().count() > 1 => vec![ExtraRoll::on_doubles()],
        Trigger::Never => vec![ExtraRoll::on_totals([variant.dice().sides()])],
        _ if own.limit().is_none() => vec![ExtraRoll::never(), own.with_limit(3)],
        _ => {
            let penalties = [StreakPenalty::Forfeit, StreakPenalty::Rewind, StreakPenalty::Restart];
            let others = penalties.map(|penalty| own.clone().with_penalty(penalty));
            [ExtraRoll::never()].into_iter().chain(others).collect()
        }
    }
}

impl<O, D, H, I> fmt::Debug for Combination<'_, O, D, H, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Combination").field(&self.names).finish()
    }
}

/// A `DiceSpec` or a `Dice`. The marker keeps the two impls apart.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not describe dice",
    note = "list a `DiceSpec`, such as `DiceSpec::standard(2, 6).unwrap()`, or a `Dice`"
)]
pub trait DescribedDice<Marker> {
    /// What the dice can show, if that is known.
    fn description(self) -> Option<DiceSpec>;
}

impl DescribedDice<DiceSpec> for DiceSpec {
    fn description(self) -> Option<DiceSpec> {
        Some(self)
    }
}

impl<D: Dice> DescribedDice<()> for D {
    fn description(self) -> Option<DiceSpec> {
        self.spec()
    }
}
