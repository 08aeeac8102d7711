use super::route::Spine;
use crate::Ink;
use crate::ink::{BLUE, GREEN, ORANGE, PINK, RED, SKY, WHITE, YELLOW};
use crate::point::{Point, point};
use crate::svg::{Element, circle, group, path, polyline, smooth_loop};

/// The colours of a body and of its markings.
const SKINS: [(&str, &str); 7] = [
    (GREEN, YELLOW),
    (RED, "#ffe3b8"),
    (BLUE, "#bfe6ff"),
    (PINK, "#fff0f7"),
    (YELLOW, GREEN),
    (SKY, WHITE),
    (ORANGE, "#7a3b00"),
];

/// A head in profile that looks to the right, with the neck at the origin.
const HEAD: &str =
    "M-15 0C-15-14-4-20 9-19C20-18 27-12 35-9C45-5 45 9 35 13C24 18 8 19-2 17C-11 15-15 8-15 0Z";
const SMILE: &str = "M41 4Q24 14 8 4M5 7Q6 3 10 1";
const TONGUE: &str = "M38 5Q46 10 51 7L57 2M51 7L58 10";

/// A slice across a snake's body.
#[derive(Clone, Copy)]
struct Rib {
    centre: Point,
    /// From the centre to one side.
    side: Point,
}

/// Draws a snake. Those with neighbouring `number`s differ in both colour and markings.
/// A `girth` of 1 is the usual.
pub(super) fn snake(spine: &Spine, number: usize, girth: f64, ink: Ink) -> Element {
    let (skin, marks) = SKINS[number % SKINS.len()];
    let (skin, outline) = (ink.area(skin), ink.either(5.0, 3.6));
    let ribs = ribs(spine, girth);
    let down = ribs.iter().step_by(2).map(|rib| rib.centre + rib.side);
    let up = ribs.iter().step_by(2).rev().map(|rib| rib.centre - rib.side);
    let body = smooth_loop(&down.chain(up).collect::<Vec<_>>());
    let facing = spine.facing;
    let at_neck = || {
        group().set(
            "transform",
            format_args!("translate({}) scale({facing} 1) rotate(-8)", spine.neck),
        )
    };
    // Both outlines go under both fills, so that no line parts the head from the body.
    let outlines =
        group().stroke(ink.dark(), outline).fill("none").child(path(&body)).child(
            at_neck().child(path(TONGUE).stroke(ink.line("#d1233c"), 3.0)).child(path(HEAD)),
        );
    let markings = path(markings(&ribs, number)).fill(ink.area(marks));
    group()
        .fill(skin)
        .child(outlines)
        .child(path(&body))
        .child(ink.either(markings.clone(), markings.stroke(ink.dark(), 1.0)))
        .child(at_neck().child(path(HEAD)).children(face(ink)))
}

/// An odd number of ribs, evenly spaced along the body, which tapers to the tail.
fn ribs(spine: &Spine, girth: f64) -> Vec<Rib> {
    let steps = spine.span() as u32 * 2;
    let fine: Vec<Point> = (0..=steps).map(|i| spine.at(f64::from(i) / f64::from(steps))).collect();
    let length: f64 = fine.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
    let gaps = 2.0 * (length / 12.0).round();
    let widest = girth * (9.5 + length / 110.0).min(14.0);
    let rib = |centre: Point, heading: Point, share: f64| {
        let neck = 10.0 + share * length / 20.0;
        let taper = 0.6 + widest * (1.0 - share.powf(2.0 + length / 400.0));
        Rib { centre, side: heading.across() * neck.min(taper) }
    };
    let (mut ribs, mut walked) = (Vec::new(), 0.0);
    for pair in fine.windows(2) {
        let share = ribs.len() as f64 / gaps;
        if walked >= share * length && share < 1.0 {
            ribs.push(rib(pair[0], pair[1] - pair[0], share));
        }
        walked += (pair[1] - pair[0]).length();
    }
    ribs.push(rib(spine.at(1.0), spine.at(1.0) - spine.at(0.99), 1.0));
    ribs
}

/// Path data for spots, bands or diamonds.
fn markings(ribs: &[Rib], number: usize) -> String {
    let patches = ribs.windows(3).skip(4).step_by(4).filter(|ribs| ribs[1].side.length() > 3.0);
    let marking = |(index, ribs): (usize, &[Rib])| {
        let [a, b, c] = [ribs[0], ribs[1], ribs[2]];
        match number % 3 {
            0 => {
                let radius = b.side * 0.5;
                let centre = b.centre + b.side * if index % 2 == 0 { 0.22 } else { -0.22 };
                let arc = format!("A{} 0 0 0", point(1.0, 1.0));
                format!("M{}{arc} {}{arc} {}Z", centre + radius, centre - radius, centre + radius)
            }
            1 => {
                let (from, to) = (a.centre, b.centre);
                let (left, right) = (from + a.side, to - b.side);
                format!("M{left}Q{to} {}L{right}Q{} {}Z", from - a.side, c.centre, to + b.side)
            }
            _ => {
                let (along, side) = ((c.centre - a.centre) * 0.75, b.side * 0.72);
                polyline([along, side, along * -1.0, side * -1.0].map(|to| b.centre + to)) + "Z"
            }
        }
    };
    patches.enumerate().map(marking).collect()
}

fn face(ink: Ink) -> Vec<Element> {
    let mut face = vec![
        path(SMILE).fill("none").stroke(ink.dark(), 2.0),
        circle(point(34.0, -3.0), 1.4).fill(ink.dark()),
    ];
    for eye in [point(18.0, -16.0), point(5.0, -14.0)] {
        face.extend([
            circle(eye, 8.0).fill(WHITE).stroke(ink.dark(), 2.0),
            circle(eye + point(2.0, 0.5), 4.0).fill(ink.dark()),
            circle(eye + point(3.2, -1.0), 1.3).fill(WHITE),
        ]);
    }
    face
}
