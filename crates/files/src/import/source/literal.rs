//! Values in brackets. Any kind of bracket may hold items, or keys with values.

use super::scanner::Scanner;
use crate::FileFault;
use crate::read::label::Label;
use crate::read::node::{Entry, Node, Parsed, Shape};

/// What may stand between a key and its value.
const PAIRINGS: [&str; 5] = ["=>", "->", "→", ":", "="];
/// The longest name of a type or a function that is looked for before a bracket.
const MAX_CALLEE: usize = 80;

/// Text that has no quotes around it.
pub(super) fn bare(text: &str, at: usize) -> Node<'_> {
    match text {
        "null" | "None" | "nil" | "undefined" => Node { shape: Shape::Null, at },
        _ => Node::text(text, at),
    }
}

impl<'a> Scanner<'a> {
    /// A value inside brackets.
    fn item(&mut self) -> Parsed<Node<'a>> {
        if let Some(node) = self.enclosed()? {
            return Ok(node);
        }
        let at = self.at;
        let word = self.take_until(|c, rest| {
            c.is_whitespace()
                || ",:;=#()[]{}→\"".contains(c)
                || ["->", "//", "/*"].iter().any(|end| rest.starts_with(end))
        });
        if word.is_empty() { self.expected("a value") } else { Ok(bare(word, at)) }
    }

    /// The string, brackets or call that begins here, if one does.
    pub fn enclosed(&mut self) -> Parsed<Option<Node<'a>>> {
        let at = self.at;
        if let Some(string) = self.string()? {
            return Ok(Some(Node::text(string, at)));
        }
        let callee = self.callee();
        let close = match self.peek() {
            Some('(') => ")",
            Some('[') => "]",
            Some('{') => "}",
            _ => return Ok(None),
        };
        self.at += 1;
        let mut node = Node { shape: self.contents(close)?, at };
        // `Map([...])` and `np.array([...])` stand for what they are given.
        if let (")", Some(_), Shape::List(items)) = (close, callee, &mut node.shape)
            && let [only] = &items[..]
            && only.as_text().is_none()
        {
            node = items.remove(0);
        }
        // `Snake(17, 7)` says what it is.
        if let Some(name) = callee.filter(|name| Label::within(name).kind.is_some()) {
            let key =
                name.rsplit(['.', ':']).find(|part| Label::of(part).is_some_and(Label::is_heading));
            if let Some(key) = key.filter(|_| close != "]" && !name.ends_with(']')) {
                let value = Node { shape: Shape::List(vec![node]), at };
                node = Node { shape: Shape::Table(vec![Entry::new(key, at, value)]), at };
            }
        }
        Ok(Some(node))
    }

    pub fn is_at_call(&mut self) -> bool {
        let start = self.at;
        let is_call = self.callee().is_some() && self.rest().starts_with("([");
        self.at = start;
        is_call
    }

    /// Takes the name before a bracket, as in `new Snake(`, `vec![` and `int[][]{`.
    fn callee(&mut self) -> Option<&'a str> {
        let start = self.at;
        self.peek().filter(|c| c.is_alphabetic())?;
        let is_new = self.eat("new ");
        let from = self.at;
        let end = self.text.len().saturating_sub(from + MAX_CALLEE);
        loop {
            self.take_until(|c, rest| {
                rest.len() < end || !(c.is_alphanumeric() || "_.!<>".contains(c))
            });
            if !(self.eat("::") || self.eat("[]")) {
                break;
            }
        }
        let name = &self.text[from..self.at];
        if is_new
            || self.rest().starts_with(" {") && Label::of(name).is_some_and(|l| l.kind.is_some())
        {
            self.eat(" ");
        }
        if self.rest().starts_with(['(', '{']) || name.ends_with('!') && self.peek() == Some('[') {
            return Some(name);
        }
        self.at = start;
        None
    }

    /// What stands between an opening bracket, just taken, and `close`.
    fn contents(&mut self, close: &str) -> Parsed<Shape<'a>> {
        let open = self.at - 1;
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        // Commas may be left out, as NumPy does, but only all of them.
        let mut has_commas = None;
        self.skip_lines();
        while !self.eat(close) {
            if self.peek().is_none() {
                let message = format!("this {} is never closed", &self.text[open..=open]);
                return Err((open, FileFault::new(message).with_help("is the file cut short?")));
            }
            let first = self.limited(Self::item)?;
            let (at, mut is_new_line) = (first.at, self.skip_lines());
            match (PAIRINGS.iter().any(|pairing| self.eat(pairing)), first.shape) {
                (true, Shape::Text(key)) if items.is_empty() => {
                    self.skip_lines();
                    entries.push(Entry::new(key, at, self.limited(Self::item)?));
                    is_new_line = self.skip_lines();
                }
                (false, shape) if entries.is_empty() => items.push(Node { shape, at }),
                (true, _) => return Err((at, FileFault::new("a key cannot stand here"))),
                (false, _) => return self.expected("a colon and a value"),
            }
            let has_comma = self.eat(",");
            self.skip_lines();
            let is_last = self.rest().starts_with(close) || self.peek().is_none();
            let is_apart = has_comma || is_new_line || entries.is_empty();
            let is_stray = self.rest().starts_with([')', ']', '}']);
            if !is_last
                && (is_stray || !is_apart || *has_commas.get_or_insert(has_comma) != has_comma)
            {
                return self.expected(&if has_comma && !is_stray {
                    "commas between all the items or none".to_owned()
                } else {
                    format!("a comma or {close}")
                });
            }
        }
        // A million pairs would otherwise each keep room for four values.
        items.shrink_to_fit();
        entries.shrink_to_fit();
        let is_list = !items.is_empty() || entries.is_empty() && close != "}";
        Ok(if is_list { Shape::List(items) } else { Shape::Table(entries) })
    }
}
