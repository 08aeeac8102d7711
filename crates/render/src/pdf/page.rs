//! Turns shapes and glyphs into a page's drawing commands. It knows only what our own SVG uses:
//! plain colours, round ends and corners, and no clipping.

use std::collections::BTreeMap;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};
use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{Fill, Group, Node, Paint, Path, Stroke, Text, Transform, Tree};

use super::fonts::{Fonts, UNITS_PER_EM, font_name};

pub(super) struct Page<'a> {
    pub(super) content: Content,
    /// The opacities of fill and stroke that `content` uses, by name.
    pub(super) opacities: BTreeMap<String, [f32; 2]>,
    fonts: &'a mut Fonts,
}

impl<'a> Page<'a> {
    pub(super) fn draw(shapes: &Tree, fonts: &'a mut Fonts) -> Self {
        let mut content = Content::new();
        // In a PDF, y runs up.
        content.transform([1.0, 0.0, 0.0, -1.0, 0.0, shapes.size().height()]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        let mut page = Self { content, opacities: BTreeMap::new(), fonts };
        page.group(shapes.root());
        page
    }

    fn group(&mut self, group: &Group) {
        self.content.transform(matrix(group.transform()));
        for node in group.children() {
            self.content.save_state();
            match node {
                Node::Group(group) => self.group(group),
                Node::Path(path) => self.path(path),
                Node::Text(text) => self.text(text),
                Node::Image(_) => unreachable!("our own SVG has no images"),
            }
            self.content.restore_state();
        }
    }

    fn path(&mut self, path: &Path) {
        self.paint(path.fill(), path.stroke());
        let content = &mut self.content;
        let mut at = Point::zero();
        for segment in path.data().segments() {
            let (a, b, to) = match segment {
                PathSegment::MoveTo(to) => {
                    content.move_to(to.x, to.y);
                    at = to;
                    continue;
                }
                PathSegment::LineTo(to) => {
                    content.line_to(to.x, to.y);
                    at = to;
                    continue;
                }
                PathSegment::Close => {
                    content.close_path();
                    continue;
                }
                // A PDF has only cubic curves.
                PathSegment::QuadTo(pull, to) => (pulled(at, pull), pulled(to, pull), to),
                PathSegment::CubicTo(a, b, to) => (a, b, to),
            };
            content.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
            at = to;
        }
        match (path.fill(), path.stroke()) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, Some(_)) => content.stroke(),
            (None, None) => content.end_path(),
        };
    }

    fn text(&mut self, text: &Text) {
        for span in text.layouted() {
            self.paint(span.fill.as_ref(), None);
            self.content.begin_text();
            for run in span.positioned_glyphs.chunk_by(|a, b| a.font == b.font) {
                self.content.set_font(font_name(run[0].font), 1.0);
                for glyph in run {
                    let place = glyph.outline_transform().pre_scale(UNITS_PER_EM, UNITS_PER_EM);
                    let code = self.fonts.code(glyph).to_be_bytes();
                    self.content.set_text_matrix(matrix(place)).show(Str(&code));
                }
            }
            self.content.end_text();
        }
    }

    fn paint(&mut self, fill: Option<&Fill>, stroke: Option<&Stroke>) {
        if let Some([red, green, blue]) = fill.map(|fill| rgb(fill.paint())) {
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some(stroke) = stroke {
            let [red, green, blue] = rgb(stroke.paint());
            self.content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width().get());
            if let Some(dashes) = stroke.dasharray() {
                self.content.set_dash_pattern(dashes.iter().copied(), stroke.dashoffset());
            }
        }
        let opacities = [fill.map(Fill::opacity), stroke.map(Stroke::opacity)];
        let opacities = opacities.map(|opacity| opacity.map_or(1.0, |opacity| opacity.get()));
        if opacities != [1.0; 2] {
            let name = format!("Fill{}Stroke{}", opacities[0], opacities[1]);
            self.content.set_parameters(Name(name.as_bytes()));
            self.opacities.insert(name, opacities);
        }
    }
}

fn rgb(paint: &Paint) -> [f32; 3] {
    let Paint::Color(colour) = paint else { unreachable!("our own SVG has only plain colours") };
    [colour.red, colour.green, colour.blue].map(|channel| f32::from(channel) / 255.0)
}

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> [f32; 6] {
    [sx, ky, kx, sy, tx, ty]
}

/// The control point of a cubic curve at the `end` of a quadratic one with this `pull`.
fn pulled(end: Point, pull: Point) -> Point {
    Point::from_xy((end.x + 2.0 * pull.x) / 3.0, (end.y + 2.0 * pull.y) / 3.0)
}
