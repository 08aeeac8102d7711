//! YAML, through the events of `saphyr-parser`.

use std::collections::{HashMap, HashSet};

use saphyr_parser::Event::{DocumentEnd, DocumentStart, StreamStart};
use saphyr_parser::{Event, Parser, ScalarStyle, StrInput};

use crate::FileFault;
use crate::read::node::{Entry, Node, Parsed, Shape, within_limits};
use crate::text::printable;

/// The most bytes that anchors and aliases may stand for, in all.
const MAX_REPEATED: usize = 1 << 20;

/// The one document of `text`.
pub(crate) fn parse(text: &str) -> Parsed<Node<'_>> {
    let events = Parser::new_from_str(text);
    let anchors = HashMap::new();
    let mut yaml = Yaml { text, events, anchors, place: (0, 0), values: 0, repeated: 0 };
    let root = yaml.node(0)?.unwrap_or(Node { shape: Shape::Null, at: 0 });
    match yaml.node(0)? {
        None | Some(Node { shape: Shape::Null, .. }) => Ok(root),
        Some(Node { at, .. }) => Err(fault(at, "a second document begins, but a file holds one")),
    }
}

fn fault(at: usize, why: &str) -> (usize, FileFault) {
    (at, FileFault::new(format!("this YAML cannot be read: {}", printable(why, 100))))
}

struct Yaml<'a> {
    text: &'a str,
    events: Parser<'a, StrInput<'a>>,
    /// Each with the bytes that it stands for.
    anchors: HashMap<usize, (Node<'a>, usize)>,
    /// The furthest event, in characters as the parser counts, and in bytes.
    place: (usize, usize),
    values: usize,
    repeated: usize,
}

impl<'a> Yaml<'a> {
    fn byte_of(&mut self, index: usize) -> usize {
        let (chars, bytes) = self.place;
        let passed = self.text[bytes..].chars().take(index.saturating_sub(chars));
        self.place = (index.max(chars), bytes + passed.map(char::len_utf8).sum::<usize>());
        self.place.1
    }

    fn repeat(&mut self, bytes: usize, at: usize) -> Parsed<()> {
        self.repeated += bytes;
        if self.repeated > MAX_REPEATED {
            return Err(fault(at, "its aliases are over the limit of 1 MiB"));
        }
        Ok(())
    }

    /// The next value; `None` at the end of its list, its table or the file.
    fn node(&mut self, depth: usize) -> Parsed<Option<Node<'a>>> {
        let is_frame = |it: &_| matches!(it, Ok((StreamStart | DocumentStart(_) | DocumentEnd, _)));
        let (event, span) = match self.events.find(|it| !is_frame(it)) {
            Some(Ok(event)) => event,
            Some(Err(it)) => return Err(fault(self.byte_of(it.marker().index()), it.info())),
            None => return Ok(None),
        };
        let (at, repeated_before) = (self.byte_of(span.start.index()), self.repeated);
        self.values += 1;
        within_limits(depth, self.values, at)?;
        let mut children =
            || Result::from_iter(std::iter::from_fn(|| self.node(depth + 1).transpose()));
        let (shape, anchor) = match event {
            Event::Scalar(text, ScalarStyle::Plain, anchor, _)
                if matches!(&*text, "" | "~" | "null" | "Null" | "NULL" | "None") =>
            {
                (Shape::Null, anchor)
            }
            Event::Scalar(text, _, anchor, _) => (Shape::Text(text), anchor),
            Event::SequenceStart(anchor, _) => (Shape::List(children()?), anchor),
            Event::MappingStart(anchor, _) => (Shape::Table(entries(children()?)), anchor),
            Event::Alias(anchor) => {
                let anchored = self.anchors.get(&anchor).cloned();
                let (node, bytes) = anchored.ok_or(fault(at, "it holds itself"))?;
                return self.repeat(bytes, at).map(|()| Some(node));
            }
            _ => return Ok(None),
        };
        let node = Node { shape, at };
        if anchor != 0 {
            let bytes = self.byte_of(span.end.index()) - at + self.repeated - repeated_before;
            within_limits(height(&node), 0, at)?;
            self.repeat(bytes, at)?;
            self.anchors.insert(anchor, (node.clone(), bytes + 1));
        }
        Ok(Some(node))
    }
}

fn height(node: &Node<'_>) -> usize {
    node.children().map(|child| height(child) + 1).max().unwrap_or(0)
}

/// Pairs keys with their values. The key `<<` lends the entries that the table lacks.
fn entries(nodes: Vec<Node<'_>>) -> Vec<Entry<'_>> {
    let (mut nodes, mut entries, mut lent) = (nodes.into_iter(), Vec::new(), Vec::new());
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        match key.as_str() {
            "<<" if value.is_list() => lent.extend_from_slice(value.items()),
            "<<" => lent.push(value),
            _ => entries.push(Entry::under(key, value)),
        }
    }
    if !lent.is_empty() {
        let mut keys: HashSet<_> = entries.iter().map(|entry| entry.key.clone()).collect();
        let lent = lent.iter().flat_map(Node::entries);
        entries.extend(lent.filter(|entry| keys.insert(entry.key.clone())).cloned());
    }
    entries
}
