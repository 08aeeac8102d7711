//! Turns a page into pixels.

use resvg::tiny_skia::{Pixmap, Transform};

use crate::error::{LEAST_DPI, MOST_DPI};
use crate::typeset::typeset;
use crate::{Picture, RenderError};

const MILLIMETRES_PER_INCH: f64 = 25.4;

impl Picture {
    /// The page as a PNG file of 10 to 600 dots per inch, which states that resolution and so
    /// prints at true size. Needs the feature `png`.
    ///
    /// Text is set in DejaVu Sans, which is built in. It has Latin, Greek, Cyrillic, Hebrew and
    /// Arabic letters among others; a letter that it lacks is an error.
    ///
    /// ```
    /// # use {ladders_board::Board, ladders_render::*, ladders_rules::Variant};
    /// let picture = BoardPicture::new(&Variant::new(Board::builder(9).build()?)).draw()?;
    /// assert!(picture.to_png(20)?.starts_with(b"\x89PNG"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the resolution is out of range, or the font lacks a letter.
    pub fn to_png(&self, dpi: u32) -> Result<Vec<u8>, RenderError> {
        if !(LEAST_DPI..=MOST_DPI).contains(&dpi) {
            return Err(RenderError::Resolution { dpi });
        }
        let tree = typeset(self.svg(), dpi)?;
        let size = tree.size().to_int_size();
        let mut pixels = Pixmap::new(size.width(), size.height()).expect("a page has a sane size");
        // The last row and column of pixels may lie partly off the page.
        pixels.fill(resvg::tiny_skia::Color::WHITE);
        resvg::render(&tree, Transform::identity(), &mut pixels.as_mut());
        Ok(encode(&pixels, dpi).expect("writing to memory cannot fail"))
    }
}

fn encode(pixels: &Pixmap, dpi: u32) -> Result<Vec<u8>, png::EncodingError> {
    let per_metre = (f64::from(dpi) * 1000.0 / MILLIMETRES_PER_INCH).round() as u32;
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
    // Every pixel is opaque, so premultiplied colours are the plain ones.
    encoder.set_color(png::ColorType::Rgba);
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.data())?;
    writer.finish()?;
    Ok(file)
}
