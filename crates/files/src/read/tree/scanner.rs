//! The small parts of a tree's text: space, comments, strings and limits.

use std::borrow::Cow;

use crate::FileFault;
use crate::text::quoted;

/// The deepest that lists and tables may nest.
pub(super) const MAX_DEPTH: usize = 32;
/// The most values in a file: ten for each jump of the largest board.
const MAX_VALUES: usize = 10_000_000;

/// A fault of syntax comes with the byte that it is at.
pub(super) type Parsed<T> = Result<T, (usize, FileFault)>;

pub(super) struct Scanner<'a> {
    pub text: &'a str,
    pub at: usize,
    depth: usize,
    values: usize,
    /// Where the last `*/` is, so that it is not searched for again and again.
    last_comment_end: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0, depth: 0, values: 0, last_comment_end: text.rfind("*/").unwrap_or(0) }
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
            if rest.starts_with('#') || rest.starts_with("//") {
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
        let refuse = |message| Err((self.at, FileFault::new(message)));
        if self.depth > MAX_DEPTH {
            return refuse(format!("the nesting is over the limit of {MAX_DEPTH} levels"));
        } else if self.values > MAX_VALUES {
            return refuse(format!("the file is over the limit of {MAX_VALUES} values"));
        }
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

    /// What a backslash and the text here stand for.
    fn escape(&mut self) -> Parsed<Option<char>> {
        let start = self.at;
        let letter = self.peek().unwrap_or('?');
        self.at += self.peek().map_or(0, char::len_utf8);
        let code = match letter {
            '"' | '\'' | '\\' | '/' => Some(letter.into()),
            'b' => Some(0x08),
            't' => Some(0x09),
            'n' => Some(0x0a),
            'f' => Some(0x0c),
            'r' => Some(0x0d),
            'e' => Some(0x1b),
            'x' => self.hex(2),
            'U' => self.hex(8),
            'u' => self.hex(4).and_then(|unit| match unit {
                0xd800..0xdc00 if self.eat("\\u") => {
                    let pair = [unit as u16, self.hex(4)? as u16];
                    char::decode_utf16(pair).next()?.ok().map(u32::from)
                }
                _ => Some(unit),
            }),
            ' ' | '\t' | '\n' => {
                self.take_until(|c, _| !c.is_whitespace());
                return Ok(None);
            }
            _ => None,
        };
        let unknown = || (start, FileFault::new("this backslash starts no known escape"));
        code.and_then(char::from_u32).map(Some).ok_or_else(unknown)
    }

    fn hex(&mut self, digits: usize) -> Option<u32> {
        let code = u32::from_str_radix(self.rest().get(..digits)?, 16).ok()?;
        self.at += digits;
        Some(code)
    }
}
