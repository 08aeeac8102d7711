//! Embeds the glyphs that the pages use, so that their text can be searched and copied.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Name, Pdf, Rect, Ref, Str};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use subsetter::GlyphRemapper;
use usvg::FontKey;
use usvg::layout::PositionedGlyph;

use super::deflated;
use crate::typeset::{BOLD, font_file};

/// The grid on which DejaVu's outlines are drawn.
pub(super) const UNITS_PER_EM: f32 = 2048.0;

/// A glyph's code is its number in the embedded font.
const IDENTITY: SystemInfo<'static> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// Six capitals and a plus mark a font as a subset.
pub(super) fn font_name(face: FontKey) -> Name<'static> {
    if face == BOLD { Name(b"LADDER+DejaVuSans-Bold") } else { Name(b"SNAKES+DejaVuSans") }
}

#[derive(Default)]
pub(super) struct Fonts(BTreeMap<FontKey, Subset>);

struct Subset {
    glyphs: GlyphRemapper,
    /// The letters that each code stands for.
    letters: BTreeMap<u16, String>,
}

impl Fonts {
    /// The code that shows `glyph`, which is embedded from now on.
    pub(super) fn code(&mut self, glyph: &PositionedGlyph) -> u16 {
        let empty = || Subset { glyphs: GlyphRemapper::new(), letters: BTreeMap::new() };
        let subset = self.0.entry(glyph.font).or_insert_with(empty);
        let code = subset.glyphs.remap(glyph.id.0 as u16);
        if !glyph.text.is_empty() {
            subset.letters.entry(code).or_insert_with(|| glyph.text.clone());
        }
        code
    }

    /// Writes the fonts, and as `list` the dictionary that names them.
    pub(super) fn embed(&self, pdf: &mut Pdf, list: Ref, next: &mut Ref) {
        let embed =
            |(&face, subset): (_, &Subset)| (font_name(face), subset.embed(face, pdf, next));
        let fonts: Vec<_> = self.0.iter().map(embed).collect();
        pdf.indirect(list).dict().pairs(fonts);
    }
}

impl Subset {
    fn embed(&self, face: FontKey, pdf: &mut Pdf, next: &mut Ref) -> Ref {
        let [font, glyphs, descriptor, outlines, letters] = [(); 5].map(|()| next.bump());
        let (name, file) = (font_name(face), font_file(face));
        let source = FontRef::new(file).expect("the built-in font is sound");
        // A PDF measures glyphs in thousandths of an em.
        let (em, style) = (Size::new(1000.0), LocationRef::default());
        let (metrics, advances) = (source.metrics(em, style), source.glyph_metrics(em, style));
        let width = |glyph: u16| advances.advance_width(glyph.into()).unwrap_or_default();
        let bounds = metrics.bounds.unwrap_or_default();

        pdf.type0_font(font)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(letters);
        pdf.cid_font(glyphs)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, self.glyphs.remapped_gids().map(width));
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max))
            .italic_angle(metrics.italic_angle)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            // Required, but used only to choose a stand-in for a font that is not embedded.
            .stem_v(0.0)
            .font_file2(outlines);

        let subset = subsetter::subset(file, 0, &self.glyphs).expect("the built-in font is sound");
        deflated(pdf, outlines, &subset, |stream| {
            stream.pair(Name(b"Length1"), subset.len() as i32);
        });
        let mut map = UnicodeCmap::new(Name(b"Letters"), IDENTITY);
        for (&code, letters) in &self.letters {
            map.pair_with_multiple(code, letters.chars());
        }
        pdf.cmap(letters, &map.finish());
        font
    }
}
