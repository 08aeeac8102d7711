//! How often each cell is visited, shown by colour or, with little ink, by the area of a ring.

use ladders_analysis::{AnalysisError, Solo};
use ladders_rules::{Rules, Variant};

use crate::Ink;
use crate::art::{Art, CELL, tile};
use crate::ink::WHITE;
use crate::lettering::width;
use crate::page::Footer;
use crate::point::{Point, point};
use crate::scale::Scale;
use crate::svg::{Element, centred_text, circle, group, rect, rounded_rect};

/// From pale to dark, so that the order survives any colour blindness and a grey printer. These
/// are Cynthia Brewer's YlGnBu colours (ColorBrewer).
const RAMP: [[u8; 3]; 8] = [
    [255, 255, 217],
    [237, 248, 177],
    [199, 233, 180],
    [127, 205, 187],
    [65, 182, 196],
    [29, 145, 192],
    [34, 94, 168],
    [37, 52, 148],
];

const CAPTION: &str = "Visits to each cell in an average game, for one pawn alone";
const COUNTING: &str =
    "A visit is a roll made from the cell, or a use of the snake or ladder that starts there.";
const ARROWS: &str = "Solid arrows are ladders, and dashed ones are snakes.";
const DEAD_ENDS: &str =
    "This game may never end. A pawn that can no longer finish counts once, and then no more.";

pub(crate) struct Heat {
    /// Each cell that a pawn may stand on, with its visits.
    visits: Vec<(u32, f64)>,
    has_dead_ends: bool,
    scale: Scale,
    ink: Ink,
}

impl Heat {
    pub(crate) fn solve<R: Rules>(variant: &Variant<R>, ink: Ink) -> Result<Self, AnalysisError> {
        let (board, solo) = (variant.board(), Solo::new(variant)?);
        let mut by_cell = solo.visits()?;
        for (jump, uses) in board.jumps().iter().zip(solo.jump_uses()?) {
            by_cell[jump.from() as usize] += uses;
        }
        let visits: Vec<_> = (0..).zip(by_cell).filter(|&(cell, _)| board.contains(cell)).collect();
        let scale = Scale::covering(hottest_shade(&visits), 8);
        Ok(Self { visits, has_dead_ends: !solo.is_certain_to_end(), scale, ink })
    }

    pub(crate) fn draw(&self, art: &Art<'_>) -> Element {
        let (mut shades, mut labels) = (Vec::new(), Vec::new());
        for &(cell, value) in &self.visits {
            let (share, centre) = (self.scale.share(value).min(1.0), art.grid.centre(cell));
            let extent = art.grid.extent(cell);
            shades.extend(match self.ink {
                Ink::Full => Some(tile(art.grid, cell, &colour(share))),
                // The pad has no room for a ring.
                Ink::Low => (cell > 0).then(|| ring(centre, share, CELL)),
            });
            let on_dark = self.ink == Ink::Full && share > 0.68;
            let (words, at) = (figure(value), centre + point(-6.0, extent.y / 2.0 - 18.0));
            // A patch of the cell's colour keeps a passing arrow off the figure.
            let patch = rounded_rect(at, point(19.0 * width(&words) + 4.0, 22.0), 6.0);
            labels.push(patch.fill(self.ink.area(&colour(share))));
            labels.push(centred_text(at, 21.0, &words).fill(if on_dark { WHITE } else { "#000" }));
        }
        art.diagram(shades, labels)
    }

    /// A caption, and the scale.
    pub(crate) fn legend(&self, room: f64) -> Footer {
        const WIDTH: f64 = 640.0;
        const STRIPES: u32 = 64;
        let at = |share: f64, y: f64| point((room - WIDTH) / 2.0 + share * WIDTH, y);
        let samples: Vec<Element> = match self.ink {
            Ink::Full => (0..STRIPES)
                .map(|stripe| f64::from(stripe) / f64::from(STRIPES))
                .map(|share| {
                    rect(at(share, 40.0), point((1.0 - share) * WIDTH, 30.0)).fill(&colour(share))
                })
                .collect(),
            Ink::Low => {
                self.scale.ticks().map(|(share, _)| ring(at(share, 54.0), share, 50.0)).collect()
            }
        };
        let overflows = self.visits.iter().any(|&(_, value)| self.scale.share(value) > 1.001);
        let ticks = self.scale.ticks().map(|(share, value)| {
            let more = if overflows && share == 1.0 { " or more" } else { "" };
            centred_text(at(share, 90.0), 17.0, &(self.scale.label(value) + more))
        });
        let notes = (0..3)
            .zip([COUNTING, ARROWS].into_iter().chain(self.has_dead_ends.then_some(DEAD_ENDS)));
        let drawing = group()
            .fill(self.ink.dark())
            .child(centred_text(at(0.5, 12.0), 21.0, CAPTION).set("font-weight", "bold"))
            .children(samples)
            .children(ticks)
            .children(notes.map(|(line, note)| {
                centred_text(at(0.5, 124.0 + 23.0 * f64::from(line)), 16.0, note)
            }));
        Footer { drawing, height: 180.0 }
    }
}

/// The most visits that the shades tell apart. A few cells where pawns wait for an exact roll must
/// not leave all the others pale.
fn hottest_shade(visits: &[(u32, f64)]) -> f64 {
    let mut values: Vec<f64> =
        visits.iter().map(|&(_, value)| value).filter(|&value| value > 0.0).collect();
    values.sort_by(|a, b| b.total_cmp(a));
    values.first().map_or(0.0, |most| most.min(2.5 * values[values.len() / 10]))
}

fn ring(centre: Point, share: f64, cell: f64) -> Element {
    let radius = (0.45 * cell * share.sqrt()).max(0.1);
    circle(centre, radius).fill("#f0f0f0").stroke("#999", 1.0)
}

fn colour(share: f64) -> String {
    let position = share * (RAMP.len() - 1) as f64;
    let index = (position as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let [from, to] = [index, index + 1].map(|stop| f64::from(RAMP[stop][channel]));
        (from + (to - from) * (position - index as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Short enough for a cell, without passing off a rare visit as none.
fn figure(value: f64) -> String {
    match value {
        0.0 => "never".to_owned(),
        ..0.005 => "<0.01".to_owned(),
        ..10.0 => format!("{value:.2}"),
        ..1000.0 => format!("{value:.1}"),
        _ => format!("{value:.1e}"),
    }
}
