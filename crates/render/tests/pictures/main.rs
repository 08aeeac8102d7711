//! Reads the pictures back with an XML parser, and as pixels.

mod analysis;
mod board;
#[cfg(feature = "png")]
mod pixels;
mod words;

use ladders_board::Board;
use ladders_rules::Variant;
use roxmltree::{Document, Node};

fn classic() -> Variant {
    Variant::new(Board::classic())
}

fn plain(size: u32) -> Variant {
    Variant::new(Board::builder(size).build().unwrap())
}

/// The content of each `<text>`.
fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| node.text().unwrap_or_default().to_owned()).collect()
}

/// The one `<text>` that says `words`.
fn text<'a>(document: &'a Document<'a>, words: &str) -> Node<'a, 'a> {
    let says = |node: &Node<'_, '_>| node.has_tag_name("text") && node.text() == Some(words);
    let found: Vec<_> = document.descendants().filter(says).collect();
    assert_eq!(found.len(), 1, "texts that say {words:?}");
    found[0]
}

fn position(node: Node<'_, '_>) -> [f64; 2] {
    ["x", "y"].map(|axis| node.attribute(axis).unwrap().parse().unwrap())
}
