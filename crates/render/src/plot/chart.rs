use crate::Ink;
use crate::ink::SKY;
use crate::point::{Point, point};
use crate::scale::Scale;
use crate::svg::{Element, centred_text, group, path, polyline, text};

/// The room for the labels of the upright axis.
pub(super) const LEFT: f64 = 120.0;
const RIGHT: f64 = 36.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 66.0;

/// A pair of labelled axes: turns across, and a chance upwards.
pub(super) struct Chart {
    pub(super) corner: Point,
    pub(super) size: Point,
    pub(super) turns: Scale,
    /// Completes the label "Chance to finish".
    pub(super) when: &'static str,
    pub(super) ink: Ink,
}

impl Chart {
    /// Draws each line of turns and chances with its pen.
    pub(super) fn draw(&self, lines: Vec<(Element, Vec<(f64, f64)>)>) -> Element {
        let chances = lines.iter().flat_map(|(_, values)| values).map(|&(_, chance)| chance);
        let percent = Scale::covering(100.0 * chances.fold(0.0, f64::max), 6);
        let alone = lines.len() == 1;
        let mut chart = group().set("transform", format_args!("translate({})", self.corner));
        chart = chart.child(self.axes(percent));
        for (pen, values) in lines {
            let at =
                |(turn, chance)| self.at(self.turns.share(turn), percent.share(100.0 * chance));
            let line = polyline(values.into_iter().map(at));
            if alone && self.ink == Ink::Full {
                let area = path(format_args!("{line} {}Z", self.at(1.0, 0.0)));
                chart = chart.child(area.fill(SKY).set("fill-opacity", 0.3));
            }
            chart = chart.child(pen.child(path(line)));
        }
        chart
    }

    fn axes(&self, percent: Scale) -> Element {
        let across = self.turns.ticks().map(|(x, _)| polyline([self.at(x, 0.0), self.at(x, 1.0)]));
        let up = percent.ticks().map(|(y, _)| polyline([self.at(0.0, y), self.at(1.0, y)]));
        let frame = polyline([self.at(0.0, 1.0), self.at(0.0, 0.0), self.at(1.0, 0.0)]);
        let turn_labels = self.turns.ticks().map(|(x, turn)| {
            centred_text(self.at(x, 0.0) + point(0.0, 18.0), 16.0, &self.turns.label(turn))
        });
        let percent_labels = percent.ticks().map(|(y, value)| {
            let label = format!("{}%", percent.label(value));
            text(self.at(0.0, y) + point(-9.0, 6.0), 16.0, &label).set("text-anchor", "end")
        });
        let upright = format!("translate({}) rotate(-90)", point(12.0, self.at(0.0, 0.5).y));
        let titles = group()
            .set("font-weight", "bold")
            .child(centred_text(self.at(0.5, 0.0) + point(0.0, 44.0), 17.0, "Turns"))
            .child(group().set("transform", upright).children([
                centred_text(point(0.0, 0.0), 17.0, "Chance to finish"),
                centred_text(point(0.0, 22.0), 17.0, self.when),
            ]));
        group()
            .child(path(across.chain(up).collect::<String>()).stroke("#ddd", 1.0))
            .child(path(frame).fill("none").stroke(self.ink.dark(), 1.5))
            .children(turn_labels.chain(percent_labels))
            .child(titles)
    }

    /// The point at these shares of the two axes.
    fn at(&self, x: f64, y: f64) -> Point {
        let inner = self.size - point(LEFT + RIGHT, TOP + BOTTOM);
        point(LEFT + x * inner.x, TOP + (1.0 - y) * inner.y)
    }
}
