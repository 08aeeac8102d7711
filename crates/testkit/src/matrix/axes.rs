//! The lists of a matrix, and the snapshot of each way to pick from them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Matrix;
use super::setup::Setup;
use super::values::Value;
use crate::{Law, Laws};

/// A matrix with its lists.
#[derive(Debug)]
pub struct Axes<'a> {
    pub(super) matrix: &'a Matrix,
    lists: Vec<Vec<Value>>,
}

/// A combination's name, and its text or why it has none.
#[derive(Debug)]
pub struct Snapshot<'a> {
    /// Fit for a file name.
    pub name: String,
    /// What is compared with the stored snapshot.
    pub text: Result<String, String>,
    /// What it takes from each list.
    pub(super) values: Vec<&'a Value>,
}

impl<'a> Axes<'a> {
    /// One combination: the matrix's base.
    pub fn new(matrix: &'a Matrix) -> Self {
        Self { matrix, lists: Vec::new() }
    }

    /// Adds a list.
    pub fn with(mut self, values: impl IntoIterator<Item = Value>) -> Self {
        self.lists.push(values.into_iter().collect());
        self
    }

    /// Every combination, with the last list changing fastest.
    pub fn snapshots(&self) -> Vec<Snapshot<'_>> {
        let combinations = self.lists.iter().fold(vec![Vec::new()], |so_far, list| {
            let longer =
                |picked: Vec<_>| list.iter().map(move |value| [&picked[..], &[value]].concat());
            so_far.into_iter().flat_map(longer).collect()
        });
        combinations.into_iter().map(|values| self.snapshot(values)).collect()
    }

    fn snapshot<'v>(&self, values: Vec<&'v Value>) -> Snapshot<'v> {
        let slug = |value: &&Value| {
            let words = value.name.split(|letter: char| !letter.is_alphanumeric());
            words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
        };
        let name = values.iter().map(slug).collect::<Vec<_>>().join("-");
        let mut setup = self.matrix.base.clone();
        values.iter().for_each(|value| (value.apply)(&mut setup));
        let text = match catch_unwind(AssertUnwindSafe(|| self.matrix.text(&setup))) {
            Ok(text) => text.map_err(|error| error.to_string()),
            Err(_) => Err(panic_report(&setup)),
        };
        Snapshot { name, text, values }
    }
}

/// Looks for a script that shows the panic.
fn panic_report(setup: &Setup) -> String {
    let check = |variant| Laws::new().check_law(Law::NoPanic, &variant).err();
    match setup.variant().ok().and_then(check) {
        Some(violation) => violation.to_string(),
        None => "a policy panicked".to_owned(),
    }
}
