//! One short message for a file that is no board as it stands, in place of a fault for each line.

use super::draft::Draft;
use super::items::{Items, SAMPLE};
use super::node::Node;
use super::number;
use crate::FileFault;

/// A pasted list may have this many slips before it is taken for a whole program.
const FEW_SLIPS: usize = 3;

/// The message and its place, unless `draft` is sound or has only slips.
pub(crate) fn of_draft(
    text: &str,
    tree: Option<&Node<'_>>,
    draft: &Draft,
) -> Option<(Option<usize>, FileFault)> {
    let items =
        || tree.map_or_else(|| Items::of_table(text, draft), |it| Items::of_tree(it, draft));
    let (keys, faults) = (&draft.jump_keys, draft.faults.count());
    if keys.are_given() && !draft.has_found_keys {
        return Some((None, of_xml(text).unwrap_or_else(|| items().with_keys(keys.not_found()))));
    }
    let (at, first) = draft.faults.first()?;
    let list = (faults > draft.jumps.len() && !keys.are_given()).then(items);
    list.and_then(|list| Some((Some(list.at), list.advice()?))).or_else(|| {
        Some((*at, of_text(text, first).filter(|_| tree.is_none() || faults > FEW_SLIPS)?))
    })
}

/// What `text` is, if it is XML or a program. Its first fault was `cause`.
pub(crate) fn of_text(text: &str, cause: &FileFault) -> Option<FileFault> {
    of_xml(text).or_else(|| of_program(text, cause))
}

fn of_xml(text: &str) -> Option<FileFault> {
    let fault = FileFault::new("the file is XML or HTML, which is not read");
    let fault = fault.with_help("list its jumps one to a line, as 4 -> 14");
    text.trim_start().starts_with('<').then_some(fault)
}

fn of_program(text: &str, cause: &FileFault) -> Option<FileFault> {
    const KEYWORDS: &str =
        "def class function func fn export const let var public package return #include";
    let is_code = |line: &str| {
        let first = line.split([' ', '(']).next().unwrap_or_default();
        let has_syntax = line.contains(['(', '{', '=', '<']) || line.ends_with(':');
        has_syntax && KEYWORDS.split(' ').any(|keyword| keyword == first)
            || first == "import"
            || line.split_once(" <- ").is_some_and(|(name, _)| !number::has_digit(name))
            || line.ends_with("];")
    };
    let message =
        format!("the file looks like a program, which is not read whole: {}", cause.message());
    let help =
        "paste only its lists and its size, such as size = 100 and snakes = [(17, 7), (62, 19)]";
    let is_program = text.lines().take(SAMPLE).map(str::trim).any(is_code);
    is_program.then(|| FileFault::new(message).with_help(help))
}
