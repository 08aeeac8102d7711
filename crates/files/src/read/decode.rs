//! From bytes to text whose lines end in `\n`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::de::IgnoredAny;

use crate::{FileFault, FileWarning};

/// How files that are not text begin.
const SIGNATURES: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a workbook or a zip archive"),
    (b"\xd0\xcf\x11\xe0", "an Office document"),
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "rich text"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"\xff\xfe\0\0", "in UTF-32"),
    (b"\0\0\xfe\xff", "in UTF-32"),
];
pub(crate) const MAX_BYTES: usize = 64 << 20;
/// Ten for each jump of the largest board.
const MAX_LINES: usize = 10_000_000;
const SAVE_AS_TEXT: &str = "save it as CSV or plain text, in UTF-8";

/// The text of a file, and a warning if it leaves out sheets of a workbook.
pub(crate) fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<FileWarning>), FileFault> {
    if bytes.len() > MAX_BYTES {
        let limit = MAX_BYTES >> 20;
        return Err(FileFault::new(format!("the file is over the limit of {limit} MiB")));
    }
    #[cfg(feature = "workbooks")]
    if let Some(table) = super::syntax::workbook::table(bytes) {
        return table.map(|(text, warning)| (text.into(), warning));
    }
    let refuse = |what| Err(FileFault::new(format!("the file is {what}")).with_help(SAVE_AS_TEXT));
    if let Some((_, what)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return refuse(*what);
    }
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let (mut text, is_damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if is_damaged {
        return refuse(&format!("damaged or cut short: it is not valid {}", encoding.name()));
    }
    if text.contains('\0') {
        return refuse("not text");
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.bytes().filter(|&byte| byte == b'\n').count() > MAX_LINES {
        return Err(FileFault::new(format!("the file is over the limit of {MAX_LINES} lines")));
    }
    // Files that were joined keep their marks, and DOS ends a file with Ctrl-Z.
    if text.starts_with('\u{feff}') || text.contains("\n\u{feff}") || text.ends_with('\x1a') {
        text = text.trim_matches(['\u{feff}', '\x1a']).replace("\n\u{feff}", "\n").into();
    }
    if text.contains("```") {
        text = without_fences(&text).into();
    }
    if text.trim().is_empty() {
        return Err(FileFault::new("the file is empty"));
    }
    if is_record(&text) {
        let help = "use ladders replay to see it, or ladders play --resume to go on";
        let fault = FileFault::new("the file is the record of a game, not a game file");
        return Err(fault.with_help(help));
    }
    Ok((text, None))
}

fn is_record(text: &str) -> bool {
    let header = text.lines().next().filter(|line| line.starts_with("{\"format\""));
    let header =
        header.and_then(|line| serde_json::from_str::<BTreeMap<&str, IgnoredAny>>(line).ok());
    header.is_some_and(|keys| keys.contains_key("game"))
}

/// The encoding of a file with no byte-order mark.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let units = bytes.chunks_exact(2).take(256);
    let mostly_zero = |half: usize| {
        units.clone().filter(|unit| unit[half] == 0 && unit[1 - half] != 0).count() * 2
            > units.len()
    };
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

/// Empties the lines that fence code in Markdown, which keeps the numbers of the others.
fn without_fences(text: &str) -> String {
    let is_fence = |line: &str| {
        let language = line.trim().strip_prefix("```");
        language.is_some_and(|name| name.chars().all(|c| c.is_alphanumeric() || c == '`'))
    };
    text.split_inclusive('\n').map(|line| if is_fence(line) { "\n" } else { line }).collect()
}
