mod chart;
mod curve;

use ladders_rules::{Rules, Variant};

use self::chart::Chart;
use self::curve::Curve;
use crate::ink::{BLACK, BLUE, GREEN, ORANGE, PINK, RED, SKY};
use crate::lettering::{size_to_fit, width};
use crate::paper::Sheet;
use crate::point::point;
use crate::scale::Scale;
use crate::svg::{Element, centred_text, group, path, polyline, text};
use crate::{Ink, Paper, Picture, RenderError};

const TITLE: &str = "How long a game lasts, for one pawn alone";
const LEGEND_ROW: f64 = 27.0;

/// The colour and the dashes of each line. Either is enough to tell it from the others.
const PENS: [(&str, &str); LengthPlot::MAX_VARIANTS] = [
    (BLUE, "none"),
    (RED, "12 7"),
    (GREEN, "0.1 7"),
    (BLACK, "16 7 0.1 7"),
    (ORANGE, "4 7"),
    (SKY, "28 9"),
    (PINK, "14 7 0.1 7 0.1 7"),
    ("#777", "0.1 6 0.1 16"),
];

/// Plots how many turns a lone pawn takes, exactly, in one variant or in several side by side.
///
/// ```
/// # use {ladders_board::Board, ladders_render::*, ladders_rules::*};
/// let stay = Variant::new(Board::classic());
/// let bounce = stay.clone().with_rules(RuleSet::new().with_overshoot(Overshoot::Bounce))?;
/// let plot = LengthPlot::new("Stay", &stay)?.with_variant("Bounce", &bounce)?;
/// assert!(plot.draw().svg().contains("mean 39.2 turns"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct LengthPlot {
    curves: Vec<Curve>,
    paper: Paper,
    ink: Ink,
}

impl LengthPlot {
    /// The most variants in a plot.
    pub const MAX_VARIANTS: usize = 8;

    /// Solves `variant`, and begins a plot of it in colour on A4. `name` labels its line.
    ///
    /// # Errors
    ///
    /// If the variant cannot be solved.
    pub fn new<R: Rules>(name: &str, variant: &Variant<R>) -> Result<Self, RenderError> {
        let empty = Self { curves: Vec::new(), paper: Paper::default(), ink: Ink::default() };
        empty.with_variant(name, variant)
    }

    /// Solves another variant, and adds its line.
    ///
    /// # Errors
    ///
    /// If the variant cannot be solved, or the plot has eight lines already.
    pub fn with_variant<R: Rules>(
        mut self,
        name: &str,
        variant: &Variant<R>,
    ) -> Result<Self, RenderError> {
        if self.curves.len() == Self::MAX_VARIANTS {
            return Err(RenderError::TooManyVariants);
        }
        self.curves.push(Curve::solve(name, variant)?);
        Ok(self)
    }

    /// Sets the paper, which lies sideways.
    pub fn with_paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// Sets how much ink the picture takes.
    pub fn with_ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// Draws the chance of finishing on each turn and, under it, of having finished by then.
    pub fn draw(&self) -> Picture {
        let sheet = Sheet::sideways(self.paper);
        let longest = self.curves.iter().map(Curve::turns_worth_showing).fold(10, usize::max);
        let turns = Scale::covering(longest as f64, 14);
        let top = Sheet::MARGIN + 76.0 + LEGEND_ROW * self.curves.len() as f64;
        let height = sheet.size().y - Sheet::MARGIN - top;
        let chart = |from: f64, share: f64, when| Chart {
            corner: point(Sheet::MARGIN, top + from * height),
            size: point(sheet.room(), share * height),
            turns,
            when,
            ink: self.ink,
        };
        let lines = |values: fn(&Curve, usize) -> Vec<(f64, f64)>| -> Vec<_> {
            let lines = self.curves.iter().map(|curve| values(curve, turns.end() as usize));
            lines.enumerate().map(|(index, values)| (self.pen(index), values)).collect()
        };
        // Dashes would be lost on the steps of bars.
        let chances = if self.curves.len() == 1 { Curve::bars } else { Curve::chances };
        let title = centred_text(point(sheet.size().x / 2.0, Sheet::MARGIN + 16.0), 34.0, TITLE);
        let page = group()
            .fill(self.ink.dark())
            .child(title.set("font-weight", "bold"))
            .child(self.legend(sheet.room()).moved(point(Sheet::MARGIN, Sheet::MARGIN + 72.0), 1.0))
            .child(chart(0.0, 0.56, "on this turn").draw(lines(chances)))
            .child(chart(0.56, 0.44, "by this turn").draw(lines(Curve::totals)));
        Picture::new(sheet, TITLE, [page])
    }

    fn pen(&self, index: usize) -> Element {
        let (colour, dashes) = PENS[index];
        group().fill("none").stroke(self.ink.line(colour), 3.4).set("stroke-dasharray", dashes)
    }

    fn legend(&self, room: f64) -> Element {
        const NAME_AT: f64 = 190.0;
        let name_room = 0.4 * room;
        let widest = self.curves.iter().map(|curve| 18.0 * width(&curve.name)).fold(0.0, f64::max);
        let summary_at = NAME_AT + widest.min(name_room) + 20.0;
        let rows =
            self.curves.iter().enumerate().flat_map(|(index, Curve { name, summary, .. })| {
                let y = LEGEND_ROW * index as f64;
                let sample =
                    polyline([point(chart::LEFT, y - 6.0), point(NAME_AT - 14.0, y - 6.0)]);
                [
                    self.pen(index).child(path(sample)),
                    text(point(NAME_AT, y), size_to_fit(name, name_room, 18.0), name)
                        .set("font-weight", "bold"),
                    text(
                        point(summary_at, y),
                        size_to_fit(summary, room - summary_at, 18.0),
                        summary,
                    ),
                ]
            });
        group().children(rows)
    }
}
