//! Writes SVG with presentation attributes only, so that a strict Content-Security-Policy lets it
//! through. A user's text enters through [`Element::words`] and nowhere else.

use std::fmt::{self, Display, Write};

use crate::point::Point;

/// An element and all that it holds.
#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Element {
    name: &'static str,
    attributes: String,
    content: String,
}

impl Element {
    pub(crate) fn new(name: &'static str) -> Self {
        Self { name, attributes: String::new(), content: String::new() }
    }

    /// Adds an attribute, whose value is not escaped.
    pub(crate) fn set(mut self, name: &str, value: impl Display) -> Self {
        let _ = write!(self.attributes, r#" {name}="{value}""#);
        self
    }

    pub(crate) fn number(self, name: &str, value: f64) -> Self {
        self.set(name, short(value))
    }

    pub(crate) fn fill(self, colour: &str) -> Self {
        self.set("fill", colour)
    }

    pub(crate) fn stroke(self, colour: &str, width: f64) -> Self {
        self.set("stroke", colour).number("stroke-width", width)
    }

    /// Puts the element's origin at `to`, and scales it.
    pub(crate) fn moved(self, to: Point, scale: f64) -> Self {
        let scale = (scale * 1e5).round() / 1e5;
        self.set("transform", format_args!("translate({to}) scale({scale})"))
    }

    pub(crate) fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub(crate) fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        for child in children {
            let _ = write!(self.content, "\n{child}");
        }
        self
    }

    /// Adds text. What XML cannot hold is spelt out, as in `\u{1b}`.
    pub(crate) fn words(mut self, words: &str) -> Self {
        for letter in words.chars() {
            match letter {
                '<' => self.content.push_str("&lt;"),
                '>' => self.content.push_str("&gt;"),
                '&' => self.content.push_str("&amp;"),
                _ if is_unprintable(letter) => self.content.extend(letter.escape_unicode()),
                _ => self.content.push(letter),
            }
        }
        self
    }
}

pub(crate) fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}')
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, attributes, content } = self;
        if content.is_empty() {
            write!(f, "<{name}{attributes}/>")
        } else {
            write!(f, "<{name}{attributes}>{content}</{name}>")
        }
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", short(self.x), short(self.y))
    }
}

/// Rounded to one decimal. Adding 0 turns -0 into 0.
fn short(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

/// The root of a picture that is `size` units large. Verdana has nearly DejaVu's widths.
pub(crate) fn document(size: Point) -> Element {
    Element::new("svg")
        .set("xmlns", "http://www.w3.org/2000/svg")
        .set("viewBox", format_args!("0 0 {size}"))
        .set("font-family", "'DejaVu Sans', Verdana, sans-serif")
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
}

pub(crate) fn group() -> Element {
    Element::new("g")
}

pub(crate) fn rect(corner: Point, size: Point) -> Element {
    let placed = Element::new("rect").number("x", corner.x).number("y", corner.y);
    placed.number("width", size.x).number("height", size.y)
}

pub(crate) fn rounded_rect(centre: Point, size: Point, radius: f64) -> Element {
    rect(centre - size * 0.5, size).number("rx", radius)
}

pub(crate) fn circle(centre: Point, radius: f64) -> Element {
    Element::new("circle").number("cx", centre.x).number("cy", centre.y).number("r", radius)
}

pub(crate) fn path(data: impl Display) -> Element {
    Element::new("path").set("d", data)
}

/// `words` with `at` on their baseline.
pub(crate) fn text(at: Point, size: f64, words: &str) -> Element {
    Element::new("text").number("x", at.x).number("y", at.y).number("font-size", size).words(words)
}

/// `words` with their capitals centred on `centre`.
pub(crate) fn centred_text(centre: Point, size: f64, words: &str) -> Element {
    text(Point { y: centre.y + 0.36 * size, ..centre }, size, words).set("text-anchor", "middle")
}

/// Path data for straight lines through `points`.
pub(crate) fn polyline(points: impl IntoIterator<Item = Point>) -> String {
    let points: Vec<String> = points.into_iter().map(|point| point.to_string()).collect();
    format!("M{}", points.join(" "))
}

/// Path data for a closed curve that rounds off each of `corners`.
pub(crate) fn smooth_loop(corners: &[Point]) -> String {
    let middle = |index: usize| corners[index].towards(corners[(index + 1) % corners.len()], 0.5);
    let curves: String =
        (0..corners.len()).map(|index| format!("Q{} {}", corners[index], middle(index))).collect();
    format!("M{}{curves}Z", middle(corners.len() - 1))
}
