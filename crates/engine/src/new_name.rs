//! What the command and the server ask of a name that a person gives. [`Game`](crate::Game) asks
//! less, so that every stored game still opens.

use thiserror::Error;

/// Why a name would mislead those who read it.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[allow(missing_docs, reason = "each variant's doc names its fields")]
pub enum NameError {
    /// Nothing of `name` can be seen.
    #[error("the name \"{}\" is invisible", name.escape_default())]
    Invisible { name: String },
    /// `name` holds a `character` that reorders or breaks the line that it is in.
    #[error("the name {name:?} holds U+{:04X}, which rearranges text", u32::from(*character))]
    Rearranges { name: String, character: char },
    /// `name` differs from the `other` only in what cannot be seen.
    #[error("the name \"{}\" looks the same as {other:?}", name.escape_default())]
    LooksLike { name: String, other: String },
}

/// Checks a `name` that is to join the `seated` ones. A blank or repeated name is left to
/// [`Players::new`](crate::internal::Players::new).
///
/// # Errors
///
/// If the name is invisible, rearranges text, or looks like one that is seated.
pub fn check_new_name<'a>(
    name: &str,
    seated: impl IntoIterator<Item = &'a str>,
) -> Result<(), NameError> {
    let name = name.trim();
    if let Some(character) = name.chars().find(|&c| rearranges_text(c)) {
        return Err(NameError::Rearranges { name: name.to_owned(), character });
    }
    if !name.is_empty() && visible(name).next().is_none() {
        return Err(NameError::Invisible { name: name.to_owned() });
    }
    let looks_alike = |other: &&str| *other != name && visible(other).eq(visible(name));
    match seated.into_iter().map(str::trim).find(looks_alike) {
        Some(other) => Err(NameError::LooksLike { name: name.to_owned(), other: other.to_owned() }),
        None => Ok(()),
    }
}

/// Whether `c` separates lines or paragraphs, or sets the direction of the text after it.
pub fn rearranges_text(c: char) -> bool {
    matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The characters that can be seen, with one space after each word.
fn visible(name: &str) -> impl Iterator<Item = char> {
    const BLANK_BRAILLE: char = '\u{2800}';
    let words = name.split(|c: char| c.is_whitespace() || c == BLANK_BRAILLE);
    let words = words.filter(|word| !word.chars().all(is_ignorable));
    words.flat_map(|word| word.chars().filter(|&c| !is_ignorable(c)).chain([' ']))
}

/// Unicode's `Default_Ignorable_Code_Point`. Emoji and several scripts need some of these, so a
/// name may hold them.
#[rustfmt::skip]
fn is_ignorable(c: char) -> bool {
    matches!(u32::from(c),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
        | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff
        | 0xffa0 | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_misleads_is_refused() {
        let refusal = |name| check_new_name(name, ["ann lee", "bob"]).unwrap_err().to_string();
        assert_eq!(refusal("\u{200b} \u{3164}"), r#"the name "\u{200b} \u{3164}" is invisible"#);
        assert_eq!(refusal("b\u{200b}ob"), r#"the name "b\u{200b}ob" looks the same as "bob""#);
        assert!(refusal("ann\u{a0}lee \u{2800}").ends_with(r#"the same as "ann lee""#));
        assert!(refusal("eve\u{202e}").ends_with("holds U+202E, which rearranges text"));
    }

    #[test]
    fn joiners_and_other_scripts_are_welcome() {
        for name in ["👩\u{200d}🚀", "علی\u{200c}رضا", "❤\u{fe0f}", "annlee", "Bob"] {
            assert_eq!(check_new_name(name, ["ann lee", "bob"]), Ok(()));
        }
    }
}
