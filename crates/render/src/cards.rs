//! Pages of quiz cards to cut out.

use ladders_rules::Card;
use ladders_rules::internal::Outline;

use crate::ink::{ORANGE, SKY, WHITE};
use crate::lettering::Block;
use crate::paper::Sheet;
use crate::point::{Point, point};
use crate::svg::{Element, group, path, polyline, rect, rounded_rect};
use crate::{Ink, Paper, Picture};

const COLUMNS: usize = 3;
const ROWS: usize = 5;

/// The cards of `rules`, for the game called `name`.
pub(crate) fn pages(paper: Paper, ink: Ink, name: &str, rules: &[Outline]) -> Vec<Picture> {
    let sheet = Sheet::upright(paper);
    let margin = point(Sheet::MARGIN, Sheet::MARGIN);
    let room = sheet.size() - margin * 2.0;
    let size = point(room.x / COLUMNS as f64, room.y / ROWS as f64);
    let cards = rules.iter().flat_map(|rule| rule.cards.iter().map(|card| (&rule.name, card)));
    let page = |cards: &[(&String, &Card)]| {
        let placed = cards.iter().enumerate().map(|(index, (rule, card))| {
            let (column, row) = ((index % COLUMNS) as f64, (index / COLUMNS) as f64);
            draw(card, rule, size, ink).moved(margin + point(column * size.x, row * size.y), 1.0)
        });
        Picture::new(sheet, &format!("{name}: cards"), placed)
    };
    Vec::from_iter(cards).chunks(COLUMNS * ROWS).map(page).collect()
}

/// The rule's name, which tells two decks apart; the question; and the answer upside down.
fn draw(card: &Card, rule: &str, size: Point, ink: Ink) -> Element {
    const INSET: f64 = 10.0;
    const HEAD: f64 = 46.0;
    let (middle, room) = (size.x / 2.0, size.x - 4.0 * INSET);
    let answer = Block::shrunk(card.answer(), point(room, 64.0), 20.0);
    let divide = size.y - INSET - 16.0 - answer.height();
    let question = Block::shrunk(card.question(), point(room, divide - HEAD - INSET), 38.0);
    let heading = Block::cut(rule, "", point(room, 20.0), 14.0, 10.0);
    let answer_at = point(middle, (divide + size.y - INSET) / 2.0);
    let face = rounded_rect(size * 0.5, size - point(INSET, INSET) * 2.0, 16.0);
    let tab = rounded_rect(point(middle, 31.0), point(room, 26.0), 13.0);
    group()
        .fill(ink.dark())
        .child(rect(point(0.0, 0.0), size).fill("none").stroke("#bbb", 0.8))
        .child(face.fill(WHITE).stroke(ink.line(SKY), ink.either(3.0, 1.2)))
        .child(tab.fill(ink.area("#cdeaff")))
        .child(heading.draw(point(middle, 31.0)))
        .child(question.draw(point(middle, (HEAD + divide) / 2.0)).set("font-weight", "bold"))
        .child(
            path(polyline([point(2.0 * INSET, divide), point(size.x - 2.0 * INSET, divide)]))
                .stroke(ink.line(ORANGE), 1.5)
                .set("stroke-dasharray", "2 6"),
        )
        .child(answer.draw(answer_at).set("transform", format_args!("rotate(180 {answer_at})")))
}
