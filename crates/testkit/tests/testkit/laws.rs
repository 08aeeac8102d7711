//! Each law, broken on purpose.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use ladders_rules::*;
use ladders_testkit::{Law, Laws, play};

use crate::small;

struct Overshoots<F>(F);

impl<F: Fn(&Context<'_>) -> u32 + Send + Sync + 'static> OvershootPolicy for Overshoots<F> {
    fn resolve(&self, cx: &Context<'_>) -> Move {
        Move::To(self.0(cx))
    }
}

fn overshooting(to: impl Fn(&Context<'_>) -> u32 + Send + Sync + 'static) -> Variant<impl Rules> {
    small(RuleSet::new().with_overshoot(Overshoots(to)))
}

/// Counts its calls in itself, and not in the state.
fn impure() -> Variant<impl Rules> {
    let calls = AtomicU32::new(0);
    overshooting(move |_| calls.fetch_add(1, Relaxed) % 17)
}

/// Updates a memory on every roll.
struct Remembers<M>(fn(&mut M));

impl<M: Memory> HouseRule for Remembers<M> {
    type Memory = M;

    fn may_move(&self, _: &Context<'_>, memory: &mut M) -> bool {
        self.0(memory);
        true
    }
}

/// A counter that its clones share. With `DRIFTS`, merely reading it counts.
#[derive(Clone, Default)]
struct Shared<const DRIFTS: bool>(Arc<AtomicU32>);

impl<const DRIFTS: bool> Hash for Shared<DRIFTS> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.fetch_add(DRIFTS.into(), Relaxed).hash(hasher);
    }
}

impl<const DRIFTS: bool> PartialEq for Shared<DRIFTS> {
    fn eq(&self, other: &Self) -> bool {
        self.0.load(Relaxed) == other.0.load(Relaxed)
    }
}

impl<const DRIFTS: bool> Eq for Shared<DRIFTS> {}

fn sharing() -> Remembers<Shared<false>> {
    Remembers(|memory| {
        memory.0.fetch_add(1, Relaxed);
    })
}

#[track_caller]
fn assert_broken(law: Law, variant: &Variant<impl Rules>, words: &str) {
    let violation = Laws::new().check_law(law, variant).unwrap_err();
    assert_eq!(violation.law(), law);
    assert!(violation.to_string().contains(words), "{violation}");
    assert!(violation.script().remaining().len() <= 20, "{violation}");
}

#[test]
fn a_pawn_off_the_board_comes_with_a_short_script_that_shows_it() {
    let variant = overshooting(|cx| cx.from() + cx.roll().total());
    let violation = Laws::new().check(&variant).unwrap_err();
    insta::assert_snapshot!(format!("{violation:?}"));
    assert!(play(&variant, violation.players(), violation.script()).is_err());
}

#[test]
fn a_panic_is_caught_with_its_message() {
    assert_broken(Law::NoPanic, &overshooting(|_| panic!("fixed")), "panics: fixed");
    assert_broken(Law::NoPanic, &overshooting(|cx| panic!("from {}", cx.from())), "panics: from 1");
}

#[test]
fn hidden_state_breaks_purity_and_replay() {
    assert_eq!(Laws::new().check(&impure()).unwrap_err().law(), Law::Pure);
    assert_broken(Law::Replay, &impure(), "differs");
}

#[test]
fn a_memory_that_its_copies_share_breaks_undo() {
    assert_broken(Law::Undo, &small(RuleSet::new().with_house_rule(sharing())), "undoing roll 1");
}

#[test]
fn a_shared_memory_is_changed_by_a_roll_that_fails() {
    let rules =
        RuleSet::new().with_house_rule(sharing()).with_overshoot(Overshoots(|_: &Context<'_>| 99));
    assert_broken(Law::RefusalChangesNothing, &small(rules), "failed, yet changed");
}

#[test]
fn a_memory_that_changes_by_itself_does_so_after_a_refusal_and_after_the_end() {
    let variant = small(RuleSet::new().with_house_rule(Remembers::<Shared<true>>(|_| {})));
    assert_broken(Law::RefusalChangesNothing, &variant, "out of turn");
    assert_broken(Law::EndIsFinal, &variant, "after the last roll ended it");
}

#[test]
fn a_counter_must_have_a_ceiling() {
    let counting = |count| small(RuleSet::new().with_house_rule(Remembers::<u64>(count)));
    assert_broken(Law::BoundedMemory, &counting(|rolls| *rolls += 1), "more than 1024");
    let capped = counting(|rolls| *rolls = (*rolls + 1) % 10);
    assert_eq!(Laws::new().with_max_memories(10).check(&capped), Ok(()));
    assert_eq!(
        Laws::new().with_max_memories(9).check(&capped).unwrap_err().law(),
        Law::BoundedMemory
    );
}

#[test]
fn a_latch_or_a_counter_in_the_policy_is_caught_before_other_laws_use_it_up() {
    for limit in [1, 4, 200] {
        let calls = AtomicU32::new(0);
        let variant = overshooting(move |_| u32::from(calls.fetch_add(1, Relaxed) < limit));
        assert_eq!(Laws::new().check(&variant).unwrap_err().law(), Law::Pure, "{limit}");
    }
    let panics = Laws::new().check(&overshooting(|_| panic!("fixed")));
    assert_eq!(panics.unwrap_err().law(), Law::NoPanic);
}
