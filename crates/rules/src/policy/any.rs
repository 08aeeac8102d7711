//! Policies of any type behind one type, for rules that are chosen at run time.

use std::any::Any;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::wrappers::for_each_moment;
use super::{
    Context, Description, DoublesPolicy, HouseRule, Landing, Memory, Properties, TableRule, Verdict,
};
use crate::{AtArrive, AtRest, AtRoll, AtThrow, AtVoid, NoHouseRule, Rivals};

/// Any [`DoublesPolicy`], whatever its `Streak`.
///
/// ```
/// # use ladders_rules::{AnyDoubles, ExtraRoll, RuleSet};
/// let choices = [AnyDoubles::new(ExtraRoll::on_doubles()), AnyDoubles::new(ExtraRoll::never())];
/// let rules = RuleSet::new().with_doubles(choices[0].clone());
/// ```
#[derive(Clone)]
pub struct AnyDoubles(Arc<dyn DoublesPolicy<Streak = AnyMemory>>);

/// A list of [`HouseRule`]s of any types, which run in order as those of a tuple do.
///
/// ```
/// # use ladders_rules::{HouseRule, AnyHouseRules, RuleSet};
/// # struct Shield;
/// # impl HouseRule for Shield { type Memory = bool; }
/// # let wants_shields = true;
/// let mut chosen = AnyHouseRules::new();
/// if wants_shields {
///     chosen.push(Shield);
/// }
/// let rules = RuleSet::new().with_house_rule(chosen);
/// ```
#[derive(Clone, Default)]
pub struct AnyHouseRules(Vec<Arc<dyn HouseRule<Memory = AnyMemory>>>);

/// What an [`AnyDoubles`] or [`AnyHouseRules`] remembers: the memory of each policy in it.
// A memory that is at its default is left out, so that equal games have equal states.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct AnyMemory(Vec<(usize, Kept)>);

impl AnyMemory {
    /// The memory of the policy at `index`, or `None` if that is at its default or is no `M`.
    pub fn get<M: Memory>(&self, index: usize) -> Option<&M> {
        let (_, kept) = self.0.iter().find(|&&(place, _)| place == index)?;
        (&*kept.0 as &dyn Any).downcast_ref()
    }

    fn lend<M: Memory, T>(&mut self, index: usize, hook: impl FnOnce(&mut M) -> T) -> T {
        // A memory of no size, such as `()`, cannot change.
        if size_of::<M>() == 0 {
            return hook(&mut M::default());
        }
        let before = self.get::<M>(index).cloned().unwrap_or_default();
        let mut memory = before.clone();
        let answer = hook(&mut memory);
        if memory != before {
            self.0.retain(|&(place, _)| place != index);
            if memory != M::default() {
                let at = self.0.partition_point(|&(place, _)| place < index);
                self.0.insert(at, (index, Kept(Arc::new(memory))));
            }
        }
        answer
    }
}

#[derive(Clone)]
struct Kept(Arc<dyn DynMemory>);

trait DynMemory: Any + Send + Sync {
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<M: Memory> DynMemory for M {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl PartialEq for Kept {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for Kept {}

impl Hash for Kept {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).feed(hasher);
    }
}

/// A policy that keeps its memory at `index` in an [`AnyMemory`].
struct Erased<P> {
    policy: P,
    index: usize,
}

macro_rules! as_its_field {
    ($field:tt) => {
        fn name(&self) -> String {
            self.$field.name()
        }

        fn properties(&self) -> Properties {
            self.$field.properties()
        }

        fn describe(&self) -> Description {
            self.$field.describe()
        }
    };
}

impl AnyDoubles {
    /// Hides the type of `policy`.
    pub fn new(policy: impl DoublesPolicy) -> Self {
        Self(Arc::new(Erased { policy, index: 0 }))
    }
}

impl DoublesPolicy for AnyDoubles {
    type Streak = AnyMemory;

    as_its_field!(0);

    fn judge(&self, cx: &Context<'_>, streak: &mut AnyMemory) -> Verdict {
        self.0.judge(cx, streak)
    }
}

impl<P: DoublesPolicy> DoublesPolicy for Erased<P> {
    type Streak = AnyMemory;

    as_its_field!(policy);

    fn judge(&self, cx: &Context<'_>, streak: &mut AnyMemory) -> Verdict {
        streak.lend(self.index, |streak| self.policy.judge(cx, streak))
    }
}

macro_rules! erased_hook {
    ($hook:ident $at:ident) => {
        fn $hook(&self, at: &mut $at<'_>, memory: &mut AnyMemory) {
            memory.lend(self.index, |memory| self.policy.$hook(at, memory));
        }
    };
}

impl<P: HouseRule> HouseRule for Erased<P> {
    type Memory = AnyMemory;

    as_its_field!(policy);
    for_each_moment!(erased_hook);

    fn may_move(&self, cx: &Context<'_>, memory: &mut AnyMemory) -> bool {
        memory.lend(self.index, |memory| self.policy.may_move(cx, memory))
    }

    fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, memory: &mut AnyMemory) {
        memory.lend(self.index, |memory| self.policy.on_land(cx, landing, memory));
    }

    fn on_forfeit(&self, cx: &Context<'_>, memory: &mut AnyMemory) {
        memory.lend(self.index, |memory| self.policy.on_forfeit(cx, memory));
    }
}

macro_rules! erased_table_hook {
    ($hook:ident $at:ident) => {
        fn $hook(&self, at: &mut $at<'_, Rivals>, memory: &mut AnyMemory, shared: &mut AnyMemory) {
            memory.lend(self.index, |memory| {
                shared.lend(self.index, |shared| self.policy.$hook(at, memory, shared));
            });
        }
    };
}

impl<P: TableRule> TableRule for Erased<P> {
    type Memory = AnyMemory;
    type Shared = AnyMemory;

    as_its_field!(policy);
    for_each_moment!(erased_table_hook);
}

/// Hides the type of a table rule.
pub fn any_table_rule(
    policy: impl TableRule,
) -> Box<dyn TableRule<Memory = AnyMemory, Shared = AnyMemory>> {
    Box::new(Erased { policy, index: 0 })
}

impl AnyHouseRules {
    /// The empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which runs after those that are there.
    pub fn push(&mut self, rule: impl HouseRule) {
        self.0.push(Arc::new(Erased { policy: rule, index: self.0.len() }));
    }
}

macro_rules! hook_in_turn {
    ($hook:ident $at:ident) => {
        fn $hook(&self, at: &mut $at<'_>, memory: &mut AnyMemory) {
            for rule in &self.0 {
                if !at.is_cut_short() {
                    rule.$hook(at, memory);
                    at.credit(|| rule.name());
                }
            }
        }
    };
}

impl HouseRule for AnyHouseRules {
    type Memory = AnyMemory;

    for_each_moment!(hook_in_turn);

    fn may_move(&self, cx: &Context<'_>, memory: &mut AnyMemory) -> bool {
        self.0.iter().all(|rule| rule.may_move(cx, memory))
    }

    fn on_land(&self, cx: &Context<'_>, landing: &mut Landing<'_>, memory: &mut AnyMemory) {
        self.0.iter().for_each(|rule| rule.on_land(cx, landing, memory));
    }

    fn on_forfeit(&self, cx: &Context<'_>, memory: &mut AnyMemory) {
        self.0.iter().for_each(|rule| rule.on_forfeit(cx, memory));
    }

    fn name(&self) -> String {
        let names = self.0.iter().map(|rule| rule.name());
        names.reduce(|all, name| format!("{all} and {name}")).unwrap_or_else(|| NoHouseRule.name())
    }

    fn properties(&self) -> Properties {
        Properties::of_all(self.0.iter().map(|rule| rule.properties()))
    }

    fn describe(&self) -> Description {
        self.0.iter().map(|rule| rule.describe()).collect()
    }
}

impl fmt::Debug for AnyDoubles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyDoubles({})", self.name())
    }
}

impl fmt::Debug for AnyHouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "AnyHouseRules({})", self.name())
    }
}

impl fmt::Debug for AnyMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyMemory").finish_non_exhaustive()
    }
}
