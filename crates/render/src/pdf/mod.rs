//! Writes pages as a PDF: `usvg` lays them out, and `pdf-writer` writes the file.

mod fonts;
mod page;

use std::iter;

use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Stream, TextStr};

use self::fonts::Fonts;
use self::page::Page;
use crate::typeset::typeset;
use crate::{Picture, RenderError};

const POINTS_PER_INCH: u32 = 72;

impl Picture {
    /// The page at true size, and then its [`cards`](Self::cards), as a PDF file. Needs the
    /// feature `pdf`.
    ///
    /// ```
    /// # use {ladders_board::Board, ladders_render::*, ladders_rules::Variant};
    /// let picture = BoardPicture::new(&Variant::new(Board::builder(9).build()?)).draw()?;
    /// assert!(picture.to_pdf()?.starts_with(b"%PDF"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the built-in font, DejaVu Sans, lacks a letter. It has Latin, Greek, Cyrillic, Hebrew
    /// and Arabic letters among others.
    pub fn to_pdf(&self) -> Result<Vec<u8>, RenderError> {
        let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
        let [catalog, tree, font_list] = [(); 3].map(|()| next.bump());
        let (mut fonts, mut pages) = (Fonts::default(), Vec::new());
        for picture in iter::once(self).chain(self.cards()) {
            let shapes = typeset(picture.svg(), POINTS_PER_INCH)?;
            let Page { content, opacities, .. } = Page::draw(&shapes, &mut fonts);
            let [id, contents] = [(); 2].map(|()| next.bump());
            deflated(&mut pdf, contents, &content.finish(), |_| {});
            let mut page = pdf.page(id);
            let size = shapes.size();
            page.parent(tree).contents(contents);
            page.media_box(Rect::new(0.0, 0.0, size.width(), size.height()));
            let mut resources = page.resources();
            resources.pair(Name(b"Font"), font_list);
            let mut states = resources.ext_g_states();
            for (name, [fill, stroke]) in &opacities {
                let mut state = states.insert(Name(name.as_bytes())).dict();
                state.pair(Name(b"ca"), fill).pair(Name(b"CA"), stroke);
            }
            pages.push(id);
        }
        fonts.embed(&mut pdf, font_list, &mut next);
        pdf.pages(tree).count(pages.len() as i32).kids(pages);
        let mut catalog = pdf.catalog(catalog);
        // Asks the print dialogue not to shrink the page.
        catalog.pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
        catalog.finish();
        pdf.document_info(next.bump()).title(TextStr(&self.title));
        Ok(pdf.finish())
    }
}

/// Writes `data` as a compressed stream, to whose dictionary `describe` may add.
fn deflated(pdf: &mut Pdf, id: Ref, data: &[u8], describe: impl FnOnce(&mut Stream<'_>)) {
    let data = miniz_oxide::deflate::compress_to_vec_zlib(data, 6);
    describe(pdf.stream(id, &data).filter(Filter::FlateDecode));
}
