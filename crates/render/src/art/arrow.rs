use ladders_board::Jump;

use super::grid::Grid;
use crate::Ink;
use crate::ink::{RED, WHITE};
use crate::point::point;
use crate::svg::{Element, circle, group, path, polyline};

/// A jump in a diagram: a solid arrow for a ladder, and a dashed one for a snake.
pub(super) fn arrow(grid: Grid, jump: Jump, ink: Ink) -> Element {
    // Between the number and the figure under it.
    let [from, to] = [jump.from(), jump.to()].map(|cell| grid.centre(cell) + point(28.0, -2.0));
    let (back, aside) = ((from - to).unit() * 20.0, (to - from).across() * 8.0);
    let (colour, dashes) = if jump.is_snake() {
        (ink.either(RED, "#777"), "9 8")
    } else {
        (ink.either(ink.dark(), "#777"), "none")
    };
    let shaft = path(polyline([from, to + back]));
    let head = path(polyline([to, to + back + aside, to + back - aside]) + "Z");
    group()
        .child(shaft.clone().stroke(WHITE, 6.0).set("stroke-opacity", 0.6))
        .child(shaft.stroke(colour, 3.0).set("stroke-dasharray", dashes))
        .child(group().fill(colour).stroke(WHITE, 1.2).child(head).child(circle(from, 7.0)))
}
