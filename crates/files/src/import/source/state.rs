//! What the grammar must remember: the limits, and the fault that ends the parse.

use std::cell::{Cell, OnceCell};

use crate::FileFault;
use crate::read::node::within_limits;
use crate::text::quoted;

#[derive(Default)]
pub(super) struct State<'a> {
    pub text: &'a str,
    /// Whether there is a `[section]`, so that a `;` after a space begins a comment.
    pub is_ini: bool,
    /// Where the last `*/` is, so that it is not searched for again and again.
    pub last_comment_end: usize,
    depth: Cell<usize>,
    values: Cell<usize>,
    /// No value is parsed once this is set, so backtracking cannot try one again and again.
    pub fault: OnceCell<(usize, FileFault)>,
}

impl<'a> State<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut sections = text.lines().filter_map(|line| line.trim().strip_prefix('['));
        let is_ini = sections.any(|name| name.starts_with(char::is_alphabetic));
        Self { text, is_ini, last_comment_end: text.rfind("*/").unwrap_or(0), ..Self::default() }
    }

    /// Begins the value at `at`, unless there has been a fault.
    pub fn enter(&self, at: usize) -> Result<(), &'static str> {
        self.values.update(|values| values + 1);
        within_limits(self.depth.get(), self.values.get(), at).or_else(|it| self.fail(|| it))?;
        self.depth.update(|depth| depth + 1);
        self.fault.get().map_or(Ok(()), |_| Err("no fault"))
    }

    pub fn leave(&self) {
        self.depth.update(|depth| depth - 1);
    }

    /// Keeps the first fault, and fails the rule.
    pub fn fail(&self, fault: impl FnOnce() -> (usize, FileFault)) -> Result<(), &'static str> {
        self.fault.get_or_init(fault);
        Err("no fault")
    }

    pub fn expected(&self, what: &str, at: usize) -> (usize, FileFault) {
        let (at, found) = match self.text[at..].split(char::is_whitespace).next() {
            _ if at == self.text.len() => {
                (self.text.trim_end().len(), "the end of the file".into())
            }
            Some("") | None => (at, "the end of the line".into()),
            Some(word) => (at, quoted(word)),
        };
        (at, FileFault::new(format!("expected {what}, but found {found}")))
    }
}
