//! Policies that are made of others: a pointer, an `Option` and a tuple.
//!
//! Every hook has a default, so a wrapper that forgot to pass one on would still compile. Macros
//! therefore write all five from one list.

use super::within::Within;
use super::{
    Context, Description, DoublesPolicy, HouseRule, Interaction, Landing, Move, NoTableRule,
    OvershootPolicy, Properties, Table, TableRule, Verdict,
};
use crate::{AtArrive, AtRest, AtRoll, AtThrow, AtVoid, NoHouseRule, Rivals};

/// Calls a macro with each hook that takes a moment, and that moment's type.
macro_rules! for_each_moment {
    ($define:ident $($more:tt)*) => {
        $define!(on_throw AtThrow $($more)*);
        $define!(on_void AtVoid $($more)*);
        $define!(on_roll AtRoll $($more)*);
        $define!(on_arrive AtArrive $($more)*);
        $define!(on_rest AtRest $($more)*);
    };
}
pub(super) use for_each_moment;

/// A hook of a wrapper that holds one rule or none, which `$rule` gives as an `Option`.
macro_rules! house_hook {
    ($hook:ident $at:ident $this:ident => $rule:expr) => {
        #[inline]
        fn $hook(&$this, at: &mut $at<'_>, memory: &mut P::Memory) {
            if let Some(rule) = $rule {
                P::$hook(rule, at, memory);
            }
        }
    };
}

macro_rules! table_hook {
    ($hook:ident $at:ident $this:ident => $rule:expr) => {
        #[inline]
        fn $hook(&$this, at: &mut $at<'_, Rivals>, memory: &mut P::Memory, shared: &mut P::Shared) {
            if let Some(rule) = $rule {
                P::$hook(rule, at, memory, shared);
            }
        }
    };
}

/// The methods that every policy has, for a pointer.
macro_rules! as_the_policy_behind {
    () => {
        fn name(&self) -> String {
            P::name(self)
        }

        fn properties(&self) -> Properties {
            P::properties(self)
        }

        fn describe(&self) -> Description {
            P::describe(self)
        }
    };
}

/// The same for an `Option`, where `None` stands for `$nothing`.
macro_rules! as_the_policy_or {
    ($nothing:expr) => {
        fn name(&self) -> String {
            self.as_ref().map_or_else(|| $nothing.name(), P::name)
        }

        fn properties(&self) -> Properties {
            self.as_ref().map_or_else(|| $nothing.properties(), P::properties)
        }

        fn describe(&self) -> Description {
            self.as_ref().map_or_else(|| $nothing.describe(), P::describe)
        }
    };
}

macro_rules! policies_behind {
    ($pointer:ident) => {
        impl<P: OvershootPolicy + ?Sized> OvershootPolicy for $pointer<P> {
            as_the_policy_behind!();

            fn resolve(&self, cx: &Context<'_>) -> Move {
                P::resolve(self, cx)
            }
        }

        impl<P: DoublesPolicy + ?Sized> DoublesPolicy for $pointer<P> {
            type Streak = P::Streak;

            as_the_policy_behind!();

            fn judge(&self, cx: &Context<'_>, streak: &mut P::Streak) -> Verdict {
                P::judge(self, cx, streak)
            }
        }

        impl<P: Interaction + ?Sized> Interaction for $pointer<P> {
            as_the_policy_behind!();

            fn after_move(&self, table: &mut Table<'_>) {
                P::after_move(self, table);
            }
        }

        impl<P: HouseRule + ?Sized> HouseRule for $pointer<P> {
            type Memory = P::Memory;

            as_the_policy_behind!();
            for_each_moment!(house_hook self => Some(&**self));

            fn may_move(&self, cx: &Context<'_>, memory: &mut P::Memory) -> bool {
                P::may_move(self, cx, memory)
            }

            fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, memory: &mut P::Memory) {
                P::on_land(self, cx, landing, memory);
            }

            fn on_forfeit(&self, cx: &Context<'_>, memory: &mut P::Memory) {
                P::on_forfeit(self, cx, memory);
            }
        }

        impl<P: TableRule + ?Sized> TableRule for $pointer<P> {
            type Memory = P::Memory;
            type Shared = P::Shared;

            as_the_policy_behind!();
            for_each_moment!(table_hook self => Some(&**self));
        }
    };
}

policies_behind!(Box);
policies_behind!(Within);

impl<P: HouseRule> HouseRule for Option<P> {
    type Memory = P::Memory;

    as_the_policy_or!(NoHouseRule);
    for_each_moment!(house_hook self => self.as_ref());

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
}

impl<P: TableRule> TableRule for Option<P> {
    type Memory = P::Memory;
    type Shared = P::Shared;

    as_the_policy_or!(NoTableRule);
    for_each_moment!(table_hook self => self.as_ref());
}

macro_rules! house_hook_in_turn {
    ($hook:ident $at:ident $($index:tt)+) => {
        #[inline]
        fn $hook(&self, at: &mut $at<'_>, memory: &mut Self::Memory) {
            $(if !at.is_cut_short() {
                self.$index.$hook(at, &mut memory.$index);
                at.credit(|| self.$index.name());
            })+
        }
    };
}

macro_rules! table_hook_in_turn {
    ($hook:ident $at:ident $($index:tt)+) => {
        #[inline]
        fn $hook(&self, at: &mut $at<'_, Rivals>, memory: &mut Self::Memory, shared: &mut Self::Shared) {
            $(if !at.is_cut_short() {
                self.$index.$hook(at, &mut memory.$index, &mut shared.$index);
                at.credit(|| self.$index.name());
            })+
        }
    };
}

/// The methods that every policy has, for a tuple.
macro_rules! as_all_of {
    ($($index:tt)+) => {
        fn name(&self) -> String {
            [$(self.$index.name()),+].join(" and ")
        }

        fn properties(&self) -> Properties {
            Properties::of_all([$(self.$index.properties()),+])
        }

        fn describe(&self) -> Description {
            [$(self.$index.describe()),+].into_iter().collect()
        }
    };
}

macro_rules! rules_for_tuple {
    ($($rule:ident $index:tt),+) => {
        impl<$($rule: HouseRule),+> HouseRule for ($($rule,)+) {
            type Memory = ($($rule::Memory,)+);

            as_all_of!($($index)+);
            for_each_moment!(house_hook_in_turn $($index)+);

            fn may_move(&self, cx: &Context<'_>, memory: &mut Self::Memory) -> bool {
                $(self.$index.may_move(cx, &mut memory.$index))&&+
            }

            fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, memory: &mut Self::Memory) {
                $(self.$index.on_land(cx, landing, &mut memory.$index);)+
            }

            fn on_forfeit(&self, cx: &Context<'_>, memory: &mut Self::Memory) {
                $(self.$index.on_forfeit(cx, &mut memory.$index);)+
            }
        }

        impl<$($rule: TableRule),+> TableRule for ($($rule,)+) {
            type Memory = ($($rule::Memory,)+);
            type Shared = ($($rule::Shared,)+);

            as_all_of!($($index)+);
            for_each_moment!(table_hook_in_turn $($index)+);
        }
    };
}

rules_for_tuple!(A 0, B 1);
rules_for_tuple!(A 0, B 1, C 2);
rules_for_tuple!(A 0, B 1, C 2, D 3);
