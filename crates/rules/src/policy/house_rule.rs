use super::{Context, Landing, Memory, Properties, name_of_type};

/// A rule for one pawn: entry, cell effects, power-ups. Every hook is optional.
///
/// House rules compose as tuples of two to four, which may nest, and run from left to right after
/// the built-in entry and cell rules.
///
/// ```
/// # use ladders_rules::{Context, HouseRule, Landing};
/// /// Each player shrugs off their first snake.
/// struct Shield;
///
/// impl HouseRule for Shield {
///     type Memory = bool;
///
///     fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, spent: &mut bool) {
///         if !*spent && landing.jump().is_some_and(|jump| jump.is_snake()) {
///             landing.ignore_jump();
///             *spent = true;
///         }
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a house rule",
    note = "implement `HouseRule`; give several house rules as a tuple, such as `(Shield, Turbo)`"
)]
#[allow(unused_variables, reason = "the names document the hooks")]
pub trait HouseRule: Send + Sync + 'static {
    /// What the rule remembers about each player, for the whole game.
    type Memory: Memory;

    /// Whether the pawn may move on this roll. Not called for a void roll, or once an earlier
    /// rule has said no.
    fn may_move(&self, cx: &Context<'_>, memory: &mut Self::Memory) -> bool {
        true
    }

    /// Called when the pawn has landed and taken any jump. It may change where the pawn rests and
    /// what that does to the turn.
    fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, memory: &mut Self::Memory) {}

    /// Called instead of the other hooks when the doubles policy has voided the roll.
    fn on_forfeit(&self, cx: &Context<'_>, memory: &mut Self::Memory) {}

    /// The name in transcripts, snapshots and records. The default is the type's name in words;
    /// a rule with settings should include them.
    fn name(&self) -> String {
        name_of_type::<Self>()
    }

    /// What the rule promises about itself, to speed up analysis. The default is nothing.
    fn properties(&self) -> Properties {
        Properties::NONE
    }
}

macro_rules! house_rule_for_tuple {
    ($($rule:ident $index:tt),+) => {
        impl<$($rule: HouseRule),+> HouseRule for ($($rule,)+) {
            type Memory = ($($rule::Memory,)+);

            fn may_move(&self, cx: &Context<'_>, memory: &mut Self::Memory) -> bool {
                $(self.$index.may_move(cx, &mut memory.$index))&&+
            }

            fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, memory: &mut Self::Memory) {
                $(self.$index.on_land(cx, landing, &mut memory.$index);)+
            }

            fn on_forfeit(&self, cx: &Context<'_>, memory: &mut Self::Memory) {
                $(self.$index.on_forfeit(cx, &mut memory.$index);)+
            }

            fn name(&self) -> String {
                [$(self.$index.name()),+].join(" and ")
            }

            fn properties(&self) -> Properties {
                $(self.$index.properties())&+
            }
        }
    };
}

house_rule_for_tuple!(A 0, B 1);
house_rule_for_tuple!(A 0, B 1, C 2);
house_rule_for_tuple!(A 0, B 1, C 2, D 3);
