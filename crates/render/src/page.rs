//! Lays out a page: a title, a board as large as will fit, and a footer.

use crate::art::{CELL, Grid, star};
use crate::ink::{ORANGE, YELLOW};
use crate::lettering::{size_to_fit, width, wrap};
use crate::paper::Sheet;
use crate::point::{Point, point};
use crate::svg::{Element, centred_text, group, rect, text};
use crate::{Ink, Paper, Picture};

const TITLE_HEIGHT: f64 = 84.0;
const GAP: f64 = 20.0;

/// What stands under the board, drawn from the origin.
pub(crate) struct Footer {
    pub(crate) drawing: Element,
    pub(crate) height: f64,
}

/// Puts `board` on `paper`, which lies sideways only if that makes the cells much larger.
pub(crate) fn board_page(
    paper: Paper,
    ink: Ink,
    name: &str,
    (grid, board): (Grid, Element),
    footer: impl Fn(f64) -> Footer,
) -> Picture {
    let [upright, sideways] = [Sheet::upright(paper), Sheet::sideways(paper)].map(|sheet| {
        let footer = footer(sheet.room());
        let height = sheet.size().y - 2.0 * Sheet::MARGIN - TITLE_HEIGHT - GAP - footer.height;
        let scale = (sheet.room() / grid.size().x).min(height / grid.size().y);
        (scale, sheet, footer, height - scale * grid.size().y)
    });
    let (scale, sheet, footer, spare) =
        if sideways.0 > 1.15 * upright.0 { sideways } else { upright };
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
    picture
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

/// A panel that lists `rules`, in smaller letters if they are many.
pub(crate) fn rules_panel(rules: &[String], room: f64, ink: Ink) -> Footer {
    const PADDING: f64 = 18.0;
    const LEADING: f64 = 1.45;
    const MOST_HEIGHT: f64 = 210.0;
    let mut size = 19.0;
    let wrapped = loop {
        // Plain letters are narrower than the bold ones that `width` allows for.
        let line_room = (room - 2.0 * PADDING - 1.4 * size) / size / 0.92;
        let wrapped: Vec<Vec<String>> = rules.iter().map(|rule| wrap(rule, line_room)).collect();
        let lines = wrapped.iter().flatten();
        let fits = lines.clone().count() as f64 * size * LEADING <= MOST_HEIGHT
            && lines.into_iter().all(|line| width(line) <= line_room);
        if fits || size < 1.0 {
            break wrapped;
        }
        size *= 0.95;
    };
    let (mut list, mut y) = (group().fill(ink.dark()), PADDING - 0.4 * size);
    for rule in wrapped {
        let bullet = point(PADDING + 0.45 * size, y + (LEADING - 0.36) * size);
        list = list.child(star(bullet, 0.45 * size).fill(ink.line(ORANGE)));
        for line in rule {
            y += LEADING * size;
            list = list.child(text(point(PADDING + 1.4 * size, y), size, &line));
        }
    }
    let height = y + PADDING + 0.3 * size;
    let panel = rect(point(0.0, 0.0), point(room, height))
        .number("rx", 16.0)
        .fill(ink.area("#fffaeb"))
        .stroke(ink.either("#f0d48a", "#777"), ink.either(2.0, 1.0));
    Footer { drawing: group().child(panel).child(list), height }
}
