//! The five traits that a variant's author implements.
//!
//! A policy is immutable and pure. What it remembers lives in the game's state, where undo can
//! restore it and the analyser can enumerate it.

mod any;
mod context;
mod description;
mod doubles;
mod house_rule;
mod interaction;
mod landing;
mod overshoot;
mod properties;
mod table_rule;
pub(crate) mod within;
mod wrappers;

use std::hash::Hash;

pub use any::{AnyDoubles, AnyHouseRules, AnyMemory, any_table_rule};
pub use context::Context;
pub use description::Description;
pub(crate) use description::Part;
pub use doubles::{DoublesPolicy, Verdict};
pub use house_rule::HouseRule;
pub use interaction::{Interaction, Table};
pub use landing::{Effect, Landing};
pub use overshoot::{Move, OvershootPolicy};
pub use properties::Properties;
pub use table_rule::{NoTableRule, TableRule};

/// What a policy may remember: `()`, a `bool`, a small counter, or any type that derives `Clone`,
/// `Default`, `PartialEq`, `Eq` and `Hash`. Exact analysis needs it to take few values.
#[diagnostic::on_unimplemented(
    message = "a policy cannot remember a `{Self}`",
    note = "add `#[derive(Clone, Default, PartialEq, Eq, Hash)]`"
)]
pub trait Memory: Clone + Default + Eq + Hash + Send + Sync + 'static {}

impl<T: Clone + Default + Eq + Hash + Send + Sync + 'static> Memory for T {}

/// The name of a type as words: `my_game::WrapAround<u8>` is `wrap around`.
fn name_of_type<T: ?Sized>() -> String {
    let path = std::any::type_name::<T>().split('<').next().unwrap_or_default();
    let mut words = String::new();
    let mut in_word = false;
    for letter in path.rsplit("::").next().unwrap_or_default().chars() {
        if letter.is_uppercase() && in_word {
            words.push(' ');
        }
        in_word = !letter.is_uppercase();
        words.extend(letter.to_lowercase());
    }
    words
}
