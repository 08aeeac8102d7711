//! Showing text from a file in a message.

use ladders_engine::internal::rearranges_text;

/// The most characters of one value that a message repeats.
const MAX_QUOTED: usize = 40;

/// At most `limit` characters of `text`, with none that could steer a terminal.
pub(crate) fn printable(text: &str, limit: usize) -> String {
    let mut shown = String::new();
    let mut chars = text.chars();
    for c in chars.by_ref().take(limit) {
        match c {
            '\t' => shown.push(' '),
            _ if c.is_control() || rearranges_text(c) => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    if chars.next().is_some() {
        shown.push_str("...");
    }
    shown
}

/// `text` in quotes, short and printable.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text, MAX_QUOTED))
}

/// The most names that a message lists.
pub(crate) const MAX_LISTED: usize = 12;

/// `names`, each in quotes.
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut names = names.into_iter();
    let shown = Vec::from_iter(names.by_ref().take(MAX_LISTED).map(|name| quoted(name.as_ref())));
    shown.join(", ") + if names.next().is_some() { " and others" } else { "" }
}

/// The ASCII character that `c` is a full-width form of, or `c`.
pub(crate) fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    }
}

/// The one of `known` that `word` is most likely a misspelling of.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if word.len() > MAX_QUOTED {
        return None;
    }
    let word = word.to_lowercase();
    known
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, candidate), candidate))
        .filter(|&(distance, candidate)| distance <= candidate.len().div_ceil(4))
        // "mines" is two letters from "sides", but no misspelling of it.
        .filter(|&(distance, candidate)| distance < 2 || candidate.get(..1) == word.get(..1))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, candidate)| candidate)
}

/// Help for an unknown `word`: what it may have meant, or else all that is `known`.
pub(crate) fn suggestion<'a>(word: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    match nearest(word, known.clone()) {
        Some(meant) => format!("did you mean {}?", printable(meant, MAX_QUOTED)),
        None => format!("use one of {}", printable(&Vec::from_iter(known).join(", "), 400)),
    }
}
