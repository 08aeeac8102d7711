use crate::Ink;
use crate::point::Point;
use crate::svg::{Element, group, path, polyline};

const RUNG_GAP: f64 = 25.0;
/// The colours of rails and rungs, which tell apart two ladders that cross.
const WOODS: [(&str, &str); 3] =
    [("#cf8f45", "#f3cd8a"), ("#f2c879", "#fff0c9"), ("#a8642e", "#e0a868")];

/// Draws a ladder, a little narrower at the top. A `girth` of 1 is the usual.
pub(super) fn ladder((foot, top): (Point, Point), number: usize, girth: f64, ink: Ink) -> Element {
    let aside = (top - foot).across() * girth;
    let ends = |share: f64| {
        [1.0, -1.0].map(|side| foot.towards(top, share) + aside * (side * (17.0 - 4.0 * share)))
    };
    let rails = [0, 1].map(|side| polyline([ends(0.0)[side], ends(1.0)[side]])).concat();
    let count = ((top - foot).length() / RUNG_GAP).round() as u32;
    let rungs: String =
        (0..count).map(|rung| polyline(ends((f64::from(rung) + 0.5) / f64::from(count)))).collect();
    let wood = |data: &str, colour, width: f64| {
        [(ink.line("#5b3413"), width + ink.either(4.0, 3.0)), (ink.area(colour), width)]
            .map(|(colour, width)| path(data).stroke(colour, width * girth))
    };
    let (rail, rung) = WOODS[number % WOODS.len()];
    group().fill("none").children(wood(&rungs, rung, 4.0)).children(wood(&rails, rail, 5.0))
}
