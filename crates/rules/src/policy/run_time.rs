//! Policies that are chosen at run time: any boxed one, and a house rule that may be absent.

use super::{
    Context, DoublesPolicy, HouseRule, Interaction, Landing, Move, OvershootPolicy, Table, Verdict,
};
use crate::{NoHouseRule, Properties};

/// The methods that every policy has, for a box.
macro_rules! forward_what_it_is {
    () => {
        fn name(&self) -> String {
            P::name(self)
        }

        fn properties(&self) -> Properties {
            P::properties(self)
        }
    };
}

impl<P: OvershootPolicy + ?Sized> OvershootPolicy for Box<P> {
    fn resolve(&self, cx: &Context<'_>) -> Move {
        P::resolve(self, cx)
    }

    forward_what_it_is!();
}

impl<P: DoublesPolicy + ?Sized> DoublesPolicy for Box<P> {
    type Streak = P::Streak;

    fn judge(&self, cx: &Context<'_>, streak: &mut P::Streak) -> Verdict {
        P::judge(self, cx, streak)
    }

    forward_what_it_is!();
}

impl<P: HouseRule + ?Sized> HouseRule for Box<P> {
    type Memory = P::Memory;

    fn may_move(&self, cx: &Context<'_>, memory: &mut P::Memory) -> bool {
        P::may_move(self, cx, memory)
    }

    fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, memory: &mut P::Memory) {
        P::on_land(self, cx, landing, memory);
    }

    fn on_forfeit(&self, cx: &Context<'_>, memory: &mut P::Memory) {
        P::on_forfeit(self, cx, memory);
    }

    forward_what_it_is!();
}

impl<P: Interaction + ?Sized> Interaction for Box<P> {
    fn after_move(&self, table: &mut Table<'_>) {
        P::after_move(self, table);
    }

    forward_what_it_is!();
}

impl<P: HouseRule> HouseRule for Option<P> {
    type Memory = P::Memory;

    fn may_move(&self, cx: &Context<'_>, memory: &mut P::Memory) -> bool {
        self.as_ref().is_none_or(|rule| rule.may_move(cx, memory))
    }

    fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, memory: &mut P::Memory) {
        if let Some(rule) = self {
            rule.on_land(cx, landing, memory);
        }
    }

    fn on_forfeit(&self, cx: &Context<'_>, memory: &mut P::Memory) {
        if let Some(rule) = self {
            rule.on_forfeit(cx, memory);
        }
    }

    fn name(&self) -> String {
        self.as_ref().map_or_else(|| NoHouseRule.name(), P::name)
    }

    fn properties(&self) -> Properties {
        self.as_ref().map_or(Properties::NEVER_ACTS, P::properties)
    }
}
