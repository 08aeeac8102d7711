use crate::ink::WHITE;
use crate::paper::Sheet;
use crate::point::{Point, point};
use crate::svg::{Element, document, rect};

/// A finished page, from a [`BoardPicture`](crate::BoardPicture) or a
/// [`LengthPlot`](crate::LengthPlot).
///
/// ```no_run
/// # use {ladders_board::Board, ladders_render::*, ladders_rules::Variant};
/// let picture = BoardPicture::new(&Variant::new(Board::classic())).draw()?;
/// std::fs::write("classic.svg", picture.svg())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    svg: String,
    #[cfg(feature = "pdf")]
    pub(crate) title: String,
    millimetres: Point,
    pub(crate) cell_millimetres: Option<f64>,
    pub(crate) cards: Vec<Picture>,
}

impl Picture {
    pub(crate) fn new(sheet: Sheet, title: &str, parts: impl IntoIterator<Item = Element>) -> Self {
        let Sheet { millimetres } = sheet;
        let svg = document(sheet.size())
            .set("width", format_args!("{}mm", millimetres.x))
            .set("height", format_args!("{}mm", millimetres.y))
            .set("role", "img")
            .child(Element::new("title").words(title))
            .child(rect(point(0.0, 0.0), sheet.size()).fill(WHITE))
            .children(parts);
        Self {
            svg: format!("{svg}\n"),
            #[cfg(feature = "pdf")]
            title: title.to_owned(),
            millimetres,
            cell_millimetres: None,
            cards: Vec::new(),
        }
    }

    /// The page as an SVG document, which states its size in millimetres.
    pub fn svg(&self) -> &str {
        &self.svg
    }

    /// The pages of quiz cards that go with a board, if its rules have any.
    pub fn cards(&self) -> &[Picture] {
        &self.cards
    }
}

/// The SVG with a style rule that makes a browser print it on one sheet of its own size. That
/// suits a file, but not an SVG within a web page, whose printing the rule would take over.
pub fn svg_with_page_rule(picture: &Picture) -> String {
    let Point { x, y } = picture.millimetres;
    let rule = format!("<style>@page {{ size: {x}mm {y}mm; margin: 0 }}</style>");
    picture.svg.replacen("</title>", &format!("</title>\n{rule}"), 1)
}

/// The side of a printed cell, if the page shows a board.
pub fn cell_millimetres(picture: &Picture) -> Option<f64> {
    picture.cell_millimetres
}
