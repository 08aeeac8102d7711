use crate::Ink;
use crate::point::Point;
use crate::svg::{Element, group, path, polyline};

const RUNG_GAP: f64 = 25.0;

/// Draws a ladder, a little narrower at the top.
pub(super) fn ladder(foot: Point, top: Point, ink: Ink) -> Element {
    let aside = (top - foot).across();
    let ends = |share: f64| {
        [1.0, -1.0].map(|side| foot.towards(top, share) + aside * (side * (17.0 - 4.0 * share)))
    };
    let rails: String = [0, 1].map(|side| polyline([ends(0.0)[side], ends(1.0)[side]])).concat();
    let count = ((top - foot).length() / RUNG_GAP).round().min(400.0) as u32;
    let rungs: String =
        (0..count).map(|rung| polyline(ends((f64::from(rung) + 0.5) / f64::from(count)))).collect();
    let edge = ink.either(4.0, 3.0);
    let wood = |data: &str, colour, width: f64| {
        [
            path(data).stroke(ink.line("#5b3413"), width + edge),
            path(data).stroke(ink.area(colour), width),
        ]
    };
    group()
        .fill("none")
        .children(wood(&rungs, "#f3cd8a", 4.0))
        .children(wood(&rails, "#cf8f45", 5.0))
}
