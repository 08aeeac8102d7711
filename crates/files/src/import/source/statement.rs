//! What stands outside brackets: assignments, sections and indented blocks.

use super::literal::bare;
use super::scanner::Scanner;
use crate::read::key::Key;
use crate::read::label::Label;
use crate::read::node::{Entry, MAX_DEPTH, Node, Parsed, Shape};
use crate::read::number;

/// The most bytes of a line in which its key is looked for.
const MAX_HEAD: usize = 200;
/// The most lines of titles and imports.
const MAX_PREAMBLE: usize = 100;
/// Words that begin the declaration of a variable.
#[rustfmt::skip]
const DECLARATIONS: &[&str] = &[
    "const", "let", "var", "val", "export", "static", "final", "public", "private", "pub", "int",
    "auto", "local",
];

/// A key and the keys that it lies within, the outermost first; and where it is written.
struct Path<'a> {
    keys: Vec<&'a str>,
    at: usize,
}

impl<'a> Path<'a> {
    fn of(text: &'a str, at: usize) -> Option<Self> {
        let text = text.trim();
        let unquoted = |key: &'a str| key.trim().trim_matches(['"', '\'', '“', '”']);
        let keys = if number::has_digit(text) && !text.contains(char::is_alphabetic) {
            vec![unquoted(text)]
        } else {
            Vec::from_iter(text.trim_end_matches(']').split(['.', '[']).map(unquoted))
        };
        let is_key =
            |key: &&str| !key.is_empty() && !key.contains(['"', '{', '}', ']', ';', '|', '\t']);
        (keys.len() <= MAX_DEPTH / 4 && keys.iter().all(is_key)).then_some(Self { keys, at })
    }

    fn entry(self, value: Node<'a>, is_partial: bool) -> Entry<'a> {
        let Self { keys, at } = self;
        let (last, outer) = keys.split_last().expect("a path has a key");
        let inner = Entry { key: (*last).into(), at, value, is_partial };
        outer.iter().rfold(inner, |inner, &key| {
            let value = Node { shape: Shape::Table(vec![inner]), at };
            Entry { key: key.into(), at, value, is_partial: true }
        })
    }
}

/// Parses a whole file: one value, several (which make a list), or keys with values.
pub(super) fn parse(text: &str) -> Parsed<Node<'_>> {
    let mut scanner = Scanner::new(text);
    scanner.skip_preamble();
    let root = if scanner.is_at_dash() {
        scanner.block()?
    } else if scanner.is_at_literal() || scanner.is_at_call() || scanner.eat("export default ") {
        scanner.value()?
    } else {
        Node { at: scanner.at, shape: Shape::Table(scanner.sections()?) }
    };
    scanner.eat(";");
    scanner.skip_lines();
    if scanner.peek().is_some() { scanner.expected("the end of the file") } else { Ok(root) }
}

impl<'a> Scanner<'a> {
    /// The start of what is left of the line.
    fn head(&self) -> &'a str {
        let rest = self.rest();
        rest[..rest.floor_char_boundary(MAX_HEAD)].split('\n').next().unwrap_or_default()
    }

    /// Skips titles and imports: first lines that hold no number, no bracket and no key.
    fn skip_preamble(&mut self) {
        for _ in 0..MAX_PREAMBLE {
            self.skip_lines();
            let line = self.head();
            let first_word = line.split([' ', ':']).next().unwrap_or_default();
            let is_title = !line.is_empty()
                && !line.contains(['=', '{', '[', '(', ',', ';', '\t'])
                && line
                    .trim_end()
                    .split_once(':')
                    .is_none_or(|(key, rest)| rest.is_empty() && key.contains(' '))
                && !number::has_digit(line)
                && Key::of(first_word).is_none()
                && Label::of(line).is_none_or(|label| label.kind.is_none() && label.end.is_none());
            if !is_title {
                return;
            }
            self.at += line.len();
        }
    }

    fn is_at_dash(&self) -> bool {
        self.rest().starts_with("- ") || self.rest().starts_with("-\n")
    }

    fn is_at_literal(&self) -> bool {
        self.rest().starts_with(['{', '[', '(']) && self.section_header().is_none()
    }

    /// The path of a `[section]` here, whether it is an `[[item]]` of a list, and its length.
    fn section_header(&self) -> Option<(Path<'a>, bool, usize)> {
        let line = self.head().split('#').next()?.trim_end();
        let inner = line.strip_prefix('[')?.strip_suffix(']')?;
        let item = inner.strip_prefix('[').and_then(|inner| inner.strip_suffix(']'));
        let name = item.unwrap_or(inner);
        let first = name.trim_start_matches([' ', '"', '\'']).chars().next()?;
        let is_name =
            (first.is_alphabetic() || first == '_') && !name.contains([',', '[', '(', ':']);
        Some((Path::of(name, self.at).filter(|_| is_name)?, item.is_some(), line.len()))
    }

    fn sections(&mut self) -> Parsed<Vec<Entry<'a>>> {
        let mut entries = self.entries(0)?;
        while let Some((path, is_item, length)) = self.section_header() {
            let at = self.at;
            self.at += length;
            self.skip_lines();
            let mut value = Node { shape: Shape::Table(self.limited(|s| s.entries(0))?), at };
            if is_item {
                value = Node { shape: Shape::List(vec![value]), at };
            }
            entries.push(path.entry(value, is_item));
        }
        if entries.is_empty() || self.peek().is_some() {
            return self.expected("a key and its value, such as size = 100");
        }
        Ok(entries)
    }

    /// Keys with values, for as long as they are indented by `indent` or more.
    fn entries(&mut self, indent: usize) -> Parsed<Vec<Entry<'a>>> {
        let mut entries = Vec::new();
        while let Some(column) = Some(self.indent()).filter(|&column| column >= indent)
            && let Some((path, opens_block)) = self.key()
        {
            let value = self.limited(|scanner| scanner.value_of_key(column, opens_block))?;
            entries.push(path.entry(value, false));
            self.end_statement()?;
        }
        Ok(entries)
    }

    fn end_statement(&mut self) -> Parsed<()> {
        // A block or a run of values has already moved on to the next line.
        let is_on_new_line = self.text[..self.at].trim_end_matches([' ', '\t']).ends_with('\n');
        self.skip_space();
        let is_ended = is_on_new_line || self.eat(";") || self.eat(",");
        if self.skip_lines() || is_ended || self.peek().is_none() {
            Ok(())
        } else {
            self.expected("the end of the line")
        }
    }

    /// The width of the space and dashes before this place.
    fn indent(&self) -> usize {
        self.text[..self.at].bytes().rev().take_while(|byte| b" \t-".contains(byte)).count()
    }

    /// Takes a key and its `=` or `:`, and says whether it was a colon.
    fn key(&mut self) -> Option<(Path<'a>, bool)> {
        let line = self.head();
        if self.is_at_dash() || line.starts_with(['[', '(', '{']) {
            return None;
        }
        let mut mark = line.find([':', '='])?;
        let mut name = line[..mark].trim_end();
        if let Some((annotation, _)) =
            line[mark..].strip_prefix(':').and_then(|r| r.split_once('='))
            && annotation.trim_start().starts_with(|c: char| c.is_alphabetic() || c == '&')
            && annotation.ends_with(' ')
            && Key::of(name) != Some(Key::NAME)
        {
            mark += annotation.len() + 1;
        }
        let first_word = name.split(' ').next()?;
        if DECLARATIONS.contains(&first_word) || name.contains('<') || name.contains("[]") {
            name = name.rsplit(' ').next()?.split('[').next()?;
        }
        let path = Path::of(name, self.at).filter(|_| !name.contains([',', '(']))?;
        self.at += mark + 1;
        self.eat(">");
        Some((path, line.as_bytes()[mark] == b':'))
    }

    fn value_of_key(&mut self, column: usize, opens_block: bool) -> Parsed<Node<'a>> {
        let at = self.at;
        if !self.skip_lines() || self.is_at_literal() {
            return self.value();
        }
        let is_inside = self.indent() > column || self.indent() == column && self.is_at_dash();
        match (opens_block, is_inside) {
            (true, true) => self.block(),
            (true, false) => self.expected("an indented block"),
            (false, _) => Ok(Node::text("", at)),
        }
    }

    /// The indented list or table that begins here.
    fn block(&mut self) -> Parsed<Node<'a>> {
        let (at, column) = (self.at, self.indent());
        let mut items = Vec::new();
        while self.is_at_dash() && self.indent() == column {
            self.at += 1;
            self.skip_lines();
            items.push(self.limited(Self::block)?);
        }
        if !items.is_empty() {
            return Ok(Node { shape: Shape::List(items), at });
        }
        let entries = self.entries(column)?;
        if !entries.is_empty() {
            return Ok(Node { shape: Shape::Table(entries), at });
        }
        let value = self.value()?;
        self.end_statement()?;
        Ok(value)
    }

    /// A value outside brackets. Several in brackets, one after another, make a list.
    fn value(&mut self) -> Parsed<Node<'a>> {
        let at = self.at;
        let Some(first) = self.enclosed()? else {
            let text = self.take_until(|c, rest| {
                matches!(c, '\n' | ';' | '#') || c == ' ' && rest[1..].starts_with("//")
            });
            return Ok(bare(text.trim_end().trim_end_matches(','), at));
        };
        let mut run = vec![first];
        while run[0].as_text().is_none() {
            let end = self.at;
            self.skip_lines();
            self.eat(",");
            self.skip_lines();
            if !self.is_at_literal() {
                self.at = if self.peek().is_none() { self.at } else { end };
                break;
            }
            run.extend(self.limited(Self::enclosed)?);
        }
        Ok(if run.len() == 1 { run.remove(0) } else { Node { shape: Shape::List(run), at } })
    }
}
