//! Sets a page's text in the built-in font and never the system's, so that one page looks the
//! same everywhere.

use std::sync::OnceLock;

use usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

use crate::RenderError;

/// The shapes and glyphs of `svg`, in units of which `dpi` make an inch.
pub(crate) fn typeset(svg: &str, dpi: u32) -> Result<Tree, RenderError> {
    let fonts = DejaVu::default();
    let options = Options { dpi: dpi as f32, ..Options::default() };
    let tree = Tree::from_str(svg, &options, &Resolvers { font: &fonts, ..Resolvers::default() });
    match fonts.missing.get() {
        Some(&letter) => Err(RenderError::MissingLetter { letter }),
        None => Ok(tree.expect("our own SVG is well formed")),
    }
}

const PLAIN: FontKey = FontKey(0);
pub(crate) const BOLD: FontKey = FontKey(1);

pub(crate) fn font_file(face: FontKey) -> &'static [u8] {
    if face == BOLD { dejavu::sans::bold() } else { dejavu::sans::regular() }
}

/// Serves the two faces, and remembers the first letter that neither has.
#[derive(Default)]
struct DejaVu {
    missing: OnceLock<char>,
}

impl FontResolver for DejaVu {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        Some(if font.weight() >= 600 { BOLD } else { PLAIN })
    }

    fn select_fallback(&self, letter: char, _: &Font, tried: &[FontKey]) -> Option<FontKey> {
        let untried = [PLAIN, BOLD].into_iter().find(|face| !tried.contains(face));
        if untried.is_none() {
            self.missing.get_or_init(|| letter);
        }
        untried
    }

    fn load(&self, face: FontKey) -> Option<FontData> {
        Some(FontData::new(font_file(face), 0))
    }
}
