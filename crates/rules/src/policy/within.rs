//! A policy that can be put into many rule sets, though it may not be `Clone`.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use crate::{Rules, Variant};

/// A shared handle to a policy, which may live inside a variant's rules.
pub struct Within<P: ?Sized>(Arc<dyn Deref<Target = P> + Send + Sync>);

impl<P: ?Sized + Send + Sync + 'static> From<Box<P>> for Within<P> {
    fn from(policy: Box<P>) -> Self {
        Self(Arc::new(policy))
    }
}

/// The policy in each slot of a variant's rules.
#[derive(Debug)]
#[allow(missing_docs, reason = "not public API")]
pub struct Slots<R: Rules> {
    pub overshoot: Within<R::Overshoot>,
    pub doubles: Within<R::Doubles>,
    pub house_rule: Within<R::HouseRule>,
    pub table_rule: Within<R::TableRule>,
    pub interaction: Option<Within<R::Interaction>>,
}

impl<R: Rules> Slots<R> {
    /// Shares the policies of `variant`.
    pub fn of(variant: &Variant<R>) -> Self {
        fn slot<R: Rules, P: 'static>(variant: &Variant<R>, get: fn(&R) -> &P) -> Within<P> {
            Within(Arc::new(Slot { variant: variant.clone(), get }))
        }
        let interaction = variant.rules().policies().interaction().map(|_| {
            slot(variant, |rules| rules.policies().interaction().expect("it was just seen"))
        });
        Self {
            overshoot: slot(variant, |rules| rules.policies().overshoot()),
            doubles: slot(variant, |rules| rules.policies().doubles()),
            house_rule: slot(variant, |rules| rules.policies().house_rule()),
            table_rule: slot(variant, |rules| rules.policies().table_rule()),
            interaction,
        }
    }
}

struct Slot<R, P> {
    variant: Variant<R>,
    get: fn(&R) -> &P,
}

impl<R: Rules, P> Deref for Slot<R, P> {
    type Target = P;

    fn deref(&self) -> &P {
        (self.get)(self.variant.rules())
    }
}

impl<P: ?Sized> Deref for Within<P> {
    type Target = P;

    fn deref(&self) -> &P {
        &self.0
    }
}

impl<P: ?Sized> Clone for Within<P> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<P: ?Sized> fmt::Debug for Within<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Within")
    }
}
