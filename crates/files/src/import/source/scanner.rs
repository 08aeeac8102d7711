//! The small parts of a tree's text: space, comments, strings and limits.

use std::borrow::Cow;

use crate::FileFault;
use crate::read::node::{Parsed, within_limits};
use crate::text::quoted;

pub(super) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    depth: usize,
    values: usize,
    /// Where the last `*/` is, so that it is not searched for again and again.
    last_comment_end: usize,
    /// Whether there is a `[section]`, so that a `;` after a space begins a comment.
    is_ini: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut sections = text.lines().filter_map(|line| line.trim().strip_prefix('['));
        let is_ini = sections.any(|name| name.starts_with(char::is_alphabetic));
        let last_comment_end = text.rfind("*/").unwrap_or(0);
        Self { text, at: 0, depth: 0, values: 0, last_comment_end, is_ini }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn eat(&mut self, start: &str) -> bool {
        let found = self.rest().starts_with(start);
        if found {
            self.at += start.len();
        }
        found
    }

    /// Takes the text up to the first place where `ends` holds of what is left.
    pub fn take_until(&mut self, ends: impl Fn(char, &str) -> bool) -> &'a str {
        let rest = self.rest();
        let end = rest.char_indices().find(|&(index, c)| ends(c, &rest[index..]));
        let taken = &rest[..end.map_or(rest.len(), |(index, _)| index)];
        self.at += taken.len();
        taken
    }

    /// Skips space and comments, up to the end of the line.
    pub fn skip_space(&mut self) {
        loop {
            self.take_until(|c, _| c == '\n' || !(c.is_whitespace() || c == '\u{200b}'));
            let rest = self.rest();
            let is_after_space = || !self.text[..self.at].ends_with(|c: char| !c.is_whitespace());
            if rest.starts_with('#')
                || rest.starts_with("//")
                || self.is_ini && rest.starts_with(';') && is_after_space()
            {
                self.take_until(|c, _| c == '\n');
            } else if self.at < self.last_comment_end
                && let Some(end) = rest.strip_prefix("/*").and_then(|inner| inner.find("*/"))
            {
                self.at += end + 4;
            } else {
                return;
            }
        }
    }

    /// Skips space, comments and line ends, and says whether it passed a line end.
    pub fn skip_lines(&mut self) -> bool {
        let mut passed = false;
        self.skip_space();
        while self.eat("\n") {
            passed = true;
            self.skip_space();
        }
        passed
    }

    pub fn expected<T>(&self, what: &str) -> Parsed<T> {
        let found = match self.rest().split(char::is_whitespace).next() {
            _ if self.rest().is_empty() => "the end of the file".to_owned(),
            Some("") | None => "the end of the line".to_owned(),
            Some(word) => quoted(word),
        };
        let at = if self.rest().is_empty() { self.text.trim_end().len() } else { self.at };
        Err((at, FileFault::new(format!("expected {what}, but found {found}"))))
    }

    /// Parses one value with `parse`, within the limits.
    pub fn limited<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.values += 1;
        within_limits(self.depth, self.values, self.at)?;
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// The string that begins here, if one does.
    pub fn string(&mut self) -> Parsed<Option<Cow<'a, str>>> {
        const QUOTES: [(&str, &str); 7] = [
            ("\"\"\"", "\"\"\""),
            ("'''", "'''"),
            ("\"", "\""),
            ("'", "'"),
            ("“", "”"),
            ("„", "“"),
            ("‘", "’"),
        ];
        let start = self.at;
        if !self.rest().starts_with(['"', '\'', '“', '„', '‘']) {
            return Ok(None);
        }
        let Some((open, close)) = QUOTES.into_iter().find(|(open, _)| self.eat(open)) else {
            return Ok(None);
        };
        let spans_lines = open.len() == 3 && open.is_ascii();
        if spans_lines {
            self.eat("\n");
        }
        let ends = |c, rest: &str| {
            // Of four quotes in a row, the last three close the string.
            let closes = rest.starts_with(close) && !(spans_lines && rest[1..].starts_with(close));
            closes || c == '\\' || c == '\n' && !spans_lines
        };
        let mut string = Cow::Borrowed(self.take_until(ends));
        while self.eat("\\") {
            let escaped =
                if open.starts_with('"') { self.escape()? } else { self.plain_escape(open) };
            string.to_mut().extend(escaped);
            string.to_mut().push_str(self.take_until(ends));
        }
        if self.eat(close) {
            Ok(Some(string))
        } else {
            Err((start, FileFault::new(format!("this {open} is never closed"))))
        }
    }

    /// In single quotes TOML has no escapes, but Python's `'it\'s'` can be told from its strings.
    fn plain_escape(&mut self, open: &str) -> Option<char> {
        let after = self.rest().strip_prefix('\'').filter(|_| open == "'");
        let is_apostrophe = after.is_some_and(|after| after.starts_with(char::is_alphanumeric));
        Some(if is_apostrophe && self.eat("'") { '\'' } else { '\\' })
    }

    /// What a backslash and the text here stand for, which is what they do in JSON.
    fn escape(&mut self) -> Parsed<Option<char>> {
        if self.peek().is_some_and(char::is_whitespace) {
            self.take_until(|c, _| !c.is_whitespace());
            return Ok(None);
        } else if self.eat("'") {
            return Ok(Some('\''));
        }
        // One letter, four digits after a `u`, or a surrogate pair.
        let decoded = [1, 5, 11].into_iter().find_map(|length| {
            let json = format!("\"\\{}\"", self.rest().get(..length)?);
            Some((serde_json::from_str(&json).ok()?, length))
        });
        let (c, length) =
            decoded.ok_or((self.at, FileFault::new("this backslash starts no known escape")))?;
        self.at += length;
        Ok(Some(c))
    }
}
