//! Literals and assignments from programs, INI, and text that is nearly JSON, TOML or YAML. One
//! parser reads them all, because people mix them.

mod grammar;
mod name;
mod state;

use crate::read::node::{Node, Parsed};

/// `None` if `text` is better read as lines.
pub(crate) fn parse(text: &str) -> Option<Parsed<Node<'_>>> {
    let parsed = grammar::parse(text);
    let says_more = parsed.as_ref().is_ok_and(|root| is_more_than_lines(root, text));
    (says_more || is_expected(text)).then_some(parsed)
}

/// Whether `text`, which parses as `root`, says more as a tree. As lines, its headings in comments
/// count, "Snake: (17, 7)" may come many times, and "4 = 14 (ladder)" has a note.
fn is_more_than_lines(root: &Node<'_>, text: &str) -> bool {
    let is_aside = |(at, _)| {
        text[..at].ends_with(": ") || text[..at].trim_end_matches(' ').ends_with(char::is_numeric)
    };
    text[root.at..].starts_with('{') || root.is_nested() && !text.match_indices('(').any(is_aside)
}

/// Whether `text` is plainly meant as a tree, so that a fault of syntax is reported, and what
/// can be made out of its lines is not taken for the board.
fn is_expected(text: &str) -> bool {
    text.lines().map(str::trim).any(|line| {
        let Some(mark) = line.find(['=', ':', '{', '[']) else { return false };
        let (head, rest) = (&line[..mark], line[mark + 1..].trim_start());
        let is_row = head.contains([',', ';', '|', '\t']) && !head.contains('<');
        if is_row || head.starts_with('#') || head.starts_with("//") {
            return false;
        }
        match line.as_bytes()[mark] {
            b'=' if head.eq_ignore_ascii_case("sep") || rest.starts_with('>') => false,
            b'=' if !head.contains(char::is_alphabetic) => false,
            b'=' => rest.contains(['{', '[', '(']) || rest.starts_with(['"', '\'']),
            b':' => rest.starts_with(['{', '[']) || rest.ends_with(['{', '[']),
            b'{' => head.is_empty() || rest.is_empty(),
            _ if !head.is_empty() => rest.contains('='),
            _ => !rest.starts_with(char::is_alphabetic) || matches!(rest, "dice]" | "rules]"),
        }
    })
}
