//! What the terminal behind a stream can show.

use std::{env, io};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use terminal_size::{Height, Width, terminal_size_of};

/// A redirected stream is given the same room everywhere, so that its text is reproducible.
const DEFAULT_SIZE: (u16, u16) = (80, 40);

#[derive(Clone, Copy, Debug)]
pub struct Terminal {
    pub width: usize,
    pub height: usize,
    pub colour: bool,
    pub ascii: bool,
    /// Whether the cursor can be moved.
    pub redraws: bool,
}

impl Terminal {
    pub fn stdout() -> Self {
        Self::behind(&io::stdout(), terminal_size_of(io::stdout()))
    }

    pub fn stderr() -> Self {
        Self::behind(&io::stderr(), terminal_size_of(io::stderr()))
    }

    fn behind(stream: &impl RawStream, size: Option<(Width, Height)>) -> Self {
        let (width, height) = size.map_or(DEFAULT_SIZE, |(width, height)| (width.0, height.0));
        let is_dumb = env::var_os("TERM").map_or(!cfg!(windows), |term| term == "dumb");
        Self {
            width: width.into(),
            height: height.into(),
            colour: AutoStream::choice(stream) != ColorChoice::Never,
            ascii: !locale_is_unicode(),
            redraws: stream.is_terminal() && !is_dumb,
        }
    }
}

fn locale_is_unicode() -> bool {
    let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
    match ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set) {
        Some(locale) => locale.to_lowercase().replace('-', "").contains("utf8"),
        None => cfg!(windows),
    }
}
