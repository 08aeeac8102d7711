use std::f64::consts::PI;

use ladders_rules::internal::Gist;

use super::tiles::cell_name;
use crate::Ink;
use crate::ink::{BLUE, GREEN, ORANGE, RED, WHITE};
use crate::lettering::size_to_fit;
use crate::point::{Point, point};
use crate::svg::{Element, centred_text, circle, group, path, polyline, rounded_rect};

/// From the centre of a cell to the centre of its icon.
pub(super) const ICON_OFFSET: Point = point(17.0, 3.0);

/// What is special about a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Start,
    Goal,
    Skip,
    Again,
    Rule(Gist),
}

impl Mark {
    /// A rule's cell has the colour of its rule.
    pub(super) fn tile_colour(self) -> Option<&'static str> {
        match self {
            Self::Start => Some("#7fdcb4"),
            Self::Goal => Some("#ffd43b"),
            Self::Skip => Some("#ff9f80"),
            Self::Again => Some("#7cc4f5"),
            Self::Rule(_) => None,
        }
    }

    pub(super) fn label(self) -> Option<&'static str> {
        match self {
            Self::Start => Some("START"),
            Self::Goal => Some("FINISH"),
            Self::Skip => Some("MISS A TURN"),
            Self::Again => Some("ROLL AGAIN"),
            Self::Rule(_) => None,
        }
    }

    /// The icon, for a cell with this centre and extent, and the label unless it `has_caption`.
    pub(super) fn draw(self, centre: Point, extent: Point, has_caption: bool, ink: Ink) -> Element {
        let foot = centre + point(0.0, extent.y / 2.0 - 15.0);
        // The pad has no number to make room for, and little height.
        let (icon_at, scale) = if extent.y < extent.x {
            (foot + point(0.0, -29.0), 0.62)
        } else if has_caption {
            (centre + ICON_OFFSET - point(4.0, 5.0), 0.75)
        } else {
            (centre + ICON_OFFSET, 0.85)
        };
        let label = self.label().filter(|_| !has_caption).map(|label| {
            [
                rounded_rect(foot, point(88.0, 18.0), 9.0).fill(ink.area(ink.dark())),
                centred_text(foot, size_to_fit(label, 88.0, 15.0), label)
                    .fill(ink.either(WHITE, ink.dark())),
            ]
        });
        group().child(self.icon(ink).moved(icon_at, scale)).children(label.into_iter().flatten())
    }

    /// About 60 units large, around the origin.
    fn icon(self, ink: Ink) -> Element {
        let shape = |data: &str, colour| path(data).fill(ink.area(colour));
        // A jump that ends here slips under the disc.
        let disc =
            circle(point(0.0, 0.0), 31.0).fill(WHITE).stroke(ink.either("none", "#bbb"), 1.0);
        let icon = group().stroke(ink.dark(), 2.4).child(disc);
        match self {
            Self::Start => icon
                .child(shape("M-13-17Q-5-22 3-17T19-17V4Q11 9 3 4T-13 4Z", GREEN))
                .child(path("M-13-20V22").number("stroke-width", 4.0)),
            Self::Goal => icon
                .child(path("M-13-16H-22Q-22 0-9 1M13-16H22Q22 0 9 1").fill("none"))
                .child(shape("M-3 6V15H-11V22H11V15H3V6Z", ORANGE))
                .child(shape("M-15-22H15C15-2 9 8 0 8S-15-2-15-22Z", ORANGE))
                .child(
                    star(point(0.0, -9.0), 9.0)
                        .fill(WHITE)
                        .number("stroke-width", ink.either(0.0, 1.2)),
                ),
            Self::Skip => icon
                .child(shape(
                    "M-13-20C-13-6-3-5-3 0S-13 6-13 20H13C13 6 3 5 3 0S13-6 13-20Z",
                    WHITE,
                ))
                .child(
                    path("M-7-11H7L0-3ZM-10 19L0 9L10 19Z")
                        .fill(ink.line(RED))
                        .set("stroke", "none"),
                )
                .child(path("M-16-21H16M-16 21H16").number("stroke-width", 5.0)),
            Self::Again => {
                let pips = [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)]
                    .map(|(x, y)| circle(point(x.into(), y.into()) * 9.0, 3.6));
                let die = group()
                    .set("transform", "rotate(14)")
                    .child(rounded_rect(point(0.0, 0.0), point(36.0, 36.0), 8.0).fill(WHITE))
                    .child(group().fill(ink.line(BLUE)).set("stroke", "none").children(pips));
                icon.child(die)
            }
            Self::Rule(gist) => icon.child(sign(gist, ink).set("stroke", "none").fill(ink.dark())),
        }
    }
}

/// What a rule does, in a few strokes around the origin.
fn sign(gist: Gist, ink: Ink) -> Element {
    let words = match gist {
        Gist::Question => "?".to_owned(),
        Gist::MoveBy(steps) => format!("{steps:+}").replace('-', "−"),
        Gist::MoveAgain => "×2".to_owned(),
        Gist::GoTo(cell) => format!("→{}", cell_name(cell)),
        Gist::Wait => return path("M-14-16h10v32h-10ZM4-16h10v32h-10Z"),
        Gist::Other => return group().child(star(point(0.0, 1.0), 24.0).fill(ink.line(ORANGE))),
    };
    centred_text(point(0.0, 0.0), size_to_fit(&words, 58.0, 44.0), &words)
}

pub(crate) fn star(centre: Point, radius: f64) -> Element {
    let corners = (0..10).map(|corner| {
        let (sin, cos) = (f64::from(corner) * PI / 5.0).sin_cos();
        centre + point(sin, -cos) * (radius * if corner % 2 == 0 { 1.0 } else { 0.48 })
    });
    path(polyline(corners) + "Z")
}
