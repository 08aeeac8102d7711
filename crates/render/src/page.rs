//! Lays out a page: a title, a board as large as will fit, and a footer.

use crate::art::{CELL, Grid, star};
use crate::ink::{ORANGE, YELLOW};
use crate::lettering::{size_to_fit, width};
use crate::paper::Sheet;
use crate::point::{Point, point};
use crate::svg::{Element, centred_text, group};
use crate::{Ink, Paper, Picture, RenderError};

const TITLE_HEIGHT: f64 = 84.0;
const GAP: f64 = 20.0;

/// What stands under the board, drawn from the origin.
pub(crate) struct Footer {
    pub(crate) drawing: Element,
    pub(crate) height: f64,
}

/// Puts `board` on `paper`, which lies sideways only if that makes the cells much larger. The
/// `footer` is drawn for a sheet, and is told what height the board leaves free at its largest.
pub(crate) fn board_page(
    paper: Paper,
    ink: Ink,
    name: &str,
    (grid, board): (Grid, Element),
    footer: impl Fn(Sheet, f64) -> Result<Footer, RenderError>,
) -> Result<Picture, RenderError> {
    let [upright, sideways] = [Sheet::upright(paper), Sheet::sideways(paper)].map(|sheet| {
        let height = sheet.size().y - 2.0 * Sheet::MARGIN - TITLE_HEIGHT - GAP;
        let widest = sheet.room() / grid.size().x;
        let footer = footer(sheet, height - widest * grid.size().y)?;
        let height = height - footer.height;
        let scale = widest.min(height / grid.size().y);
        Ok::<_, RenderError>((scale, sheet, footer, height - scale * grid.size().y))
    });
    let (scale, sheet, footer, spare) = match (upright, sideways) {
        (Ok(upright), Ok(sideways)) if sideways.0 > 1.15 * upright.0 => sideways,
        (upright, _) => upright?,
    };
    let (size, middle) = (grid.size() * scale, sheet.size().x / 2.0);
    let top = Sheet::MARGIN + 0.4 * spare;
    let board_top = top + TITLE_HEIGHT + (0.1 * spare).min(GAP);
    let parts = [
        title(name, point(middle, top + 32.0), sheet.room(), ink),
        board.moved(point(middle - size.x / 2.0, board_top), scale),
        footer.drawing.moved(point(Sheet::MARGIN, board_top + size.y + GAP), 1.0),
    ];
    let mut picture = Picture::new(sheet, name, parts);
    picture.cell_millimetres = Some(CELL * scale * sheet.millimetres_per_unit());
    Ok(picture)
}

/// The name on one line, between stars if it leaves room for them.
fn title(name: &str, centre: Point, room: f64, ink: Ink) -> Element {
    let size = size_to_fit(name, room, 58.0);
    let reach = size * width(name) / 2.0;
    let stars = [(34.0, 0.0, 22.0), (68.0, -14.0, 12.0), (70.0, 16.0, 8.0)]
        .into_iter()
        .filter(|_| reach + 80.0 <= room / 2.0)
        .flat_map(|(x, y, radius)| {
            [1.0, -1.0].map(|side| star(centre + point(side * (reach + x), y), radius))
        });
    group()
        .child(centred_text(centre, size, name).set("font-weight", "bold").fill(ink.dark()))
        .child(group().fill(ink.area(YELLOW)).stroke(ink.line(ORANGE), 2.0).children(stars))
}
