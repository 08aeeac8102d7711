//! Reads the pictures back with an XML parser, and as pixels.

mod analysis;
mod board;
mod house_rules;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "png")]
mod pixels;
mod words;

use ladders_board::Board;
use ladders_rules::{RuleSet, Variant};
use roxmltree::{Document, Node};
use serde_json::{Value, json};

fn classic() -> Variant {
    Variant::new(Board::classic())
}

fn plain(size: u32) -> Variant {
    Variant::new(Board::builder(size).build().unwrap())
}

fn with_written(variant: Variant, written: Value) -> Variant {
    let rules = RuleSet::new().with_written_rules(serde_json::from_value(written).unwrap());
    variant.with_rules(rules).unwrap()
}

/// Twelve cells, with a question and `count` cards on cell 3.
fn quiz(count: u32) -> Variant {
    let card = |n| json!({"question": format!("7 × {n}"), "answer": format!("{}", 7 * n)});
    let then = json!({
        "ask": [{"label": "Right"}, {"label": "Wrong", "move_by": -1}],
        "cards": Vec::from_iter((1..=count).map(card)),
    });
    let rule = json!({"name": "quiz", "on": "arrive", "if": {"cell": [3]}, "then": then});
    with_written(plain(12), json!({"house_rules": [rule]}))
}

/// The content of each `<text>`.
fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    let content = |node: Node<'_, '_>| {
        let parts = node.descendants().filter(Node::is_text).filter_map(|part| part.text());
        parts.filter(|&part| part != "\n").collect()
    };
    texts.map(content).collect()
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
