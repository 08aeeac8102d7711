//! How a chain's edges are stored.

use crate::error::{AnalysisError, Result};

/// One way in which a roll can go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) target: usize,
    pub(crate) chance: f64,
    /// See [`turns_ended`](super::turns_ended).
    pub(crate) turns: usize,
    /// How many seats further on the next roll is made.
    pub(crate) shift: usize,
}

/// The turns and the shift of an edge. A chain has few kinds, so an edge holds only an index.
type Pace = (u16, u16);

const MAX_PACES: usize = 256;

/// An edge without its chance: 24 bits of target and 8 of pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(u32);

impl Link {
    /// No chain has so many nodes, so no edge is this.
    pub(crate) const NONE: Self = Self(Rows::MAX_NODES);

    #[inline(always)]
    fn target(self) -> u32 {
        self.0 & Rows::GOAL
    }

    #[inline(always)]
    fn pace(self) -> usize {
        (self.0 >> 24) as usize
    }
}

/// Where one row's edges and chances begin, and its length.
#[derive(Clone, Copy, Debug)]
struct Span {
    edges: u32,
    chances: u32,
    length: u32,
}

/// A row of edges for each node. The goal comes after them, and has none.
#[derive(Clone, Debug)]
pub(crate) struct Rows {
    edges: Vec<Link>,
    paces: Box<[Pace; MAX_PACES]>,
    pace_count: usize,
    /// Lists of chances, one after another. Rows with equal chances mostly share one.
    chances: Vec<f64>,
    /// Empty as long as all rows have the same chances, as they do in a game without questions.
    spans: Vec<Span>,
    nodes: usize,
}

impl Rows {
    /// The target of a winning roll, until the rows are [ranked](Self::ranked).
    pub(crate) const GOAL: u32 = (1 << 24) - 1;
    pub(crate) const MAX_NODES: u32 = Self::GOAL - 1;

    /// No rows yet, with room for about so many `edges`.
    pub(crate) fn with_capacity(edges: usize) -> Self {
        Self {
            edges: Vec::with_capacity(edges.min(1 << 23)),
            paces: Box::new([(0, 0); MAX_PACES]),
            pace_count: 0,
            chances: Vec::new(),
            spans: Vec::new(),
            nodes: 0,
        }
    }

    /// Adds an edge to the row that is being written.
    #[inline]
    pub(crate) fn push(&mut self, target: u32, turns: usize, shift: usize) -> Result<()> {
        let link = self.link(target, turns, shift)?;
        self.edges.push(link);
        Ok(())
    }

    /// Packs an edge for these rows, to be [added](Self::extend) as often as it is needed.
    #[inline]
    pub(crate) fn link(&mut self, target: u32, turns: usize, shift: usize) -> Result<Link> {
        let pace = (turns as u16, shift as u16);
        let known = self.paces[..self.pace_count].iter().position(|&known| known == pace);
        let index = known.map_or_else(|| self.add_pace(pace), Ok)?;
        Ok(Link(target | (index as u32) << 24))
    }

    #[inline]
    pub(crate) fn extend(&mut self, links: &[Link]) {
        self.edges.extend_from_slice(links);
    }

    #[cold]
    fn add_pace(&mut self, pace: Pace) -> Result<usize> {
        let full = AnalysisError::TooManyStates { limit: MAX_PACES as u32 };
        *self.paces.get_mut(self.pace_count).ok_or(full)? = pace;
        self.pace_count += 1;
        Ok(self.pace_count - 1)
    }

    /// Ends the row, whose edges have these `chances`.
    #[inline]
    pub(crate) fn close_row(&mut self, chances: &[f64]) -> Result<()> {
        let bytes = pulp::bytemuck::cast_slice::<f64, u8>;
        if !self.spans.is_empty() || bytes(&self.chances) != bytes(chances) {
            self.add_chances(chances)?;
        }
        self.nodes += 1;
        Ok(())
    }

    fn add_chances(&mut self, chances: &[f64]) -> Result<()> {
        const ROWS_COMPARED: usize = 8;
        if self.nodes >= Self::MAX_NODES as usize || self.edges.len() > (u32::MAX / 2) as usize {
            return Err(AnalysisError::TooManyStates { limit: Self::MAX_NODES });
        }
        if self.spans.is_empty() {
            self.spans = (0..self.nodes).map(|node| self.span(node)).collect();
        }
        let mut recent = (0..self.nodes).rev().take(ROWS_COMPARED);
        let same = recent.find(|&node| self.chances(node) == chances);
        let start = same.map_or(self.chances.len() as u32, |node| self.spans[node].chances);
        if same.is_none() {
            self.chances.extend(chances);
        }
        if self.nodes > 0 {
            let (edges, length) = (self.edges.len() - chances.len(), chances.len());
            self.spans.push(Span { edges: edges as u32, chances: start, length: length as u32 });
        }
        Ok(())
    }

    /// Adds a whole row.
    pub(crate) fn add_row(&mut self, edges: &[Edge]) -> Result<()> {
        edges.iter().try_for_each(|edge| self.push(edge.target as u32, edge.turns, edge.shift))?;
        self.close_row(&Vec::from_iter(edges.iter().map(|edge| edge.chance)))
    }

    /// The goal's number, which is also the number of other nodes.
    #[inline]
    pub(crate) fn goal(&self) -> usize {
        self.nodes
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edges.len()
    }

    #[inline(always)]
    fn span(&self, node: usize) -> Span {
        let length = self.chances.len() as u32;
        let like_all = || Span { edges: node as u32 * length, chances: 0, length };
        self.spans.get(node).copied().unwrap_or_else(like_all)
    }

    /// The chance of each edge in the row of `node`.
    #[inline]
    pub(crate) fn chances(&self, node: usize) -> &[f64] {
        let span = self.span(node);
        &self.chances[span.chances as usize..][..span.length as usize]
    }

    #[inline(always)]
    fn packed(&self, node: usize) -> &[Link] {
        let span = self.span(node);
        &self.edges[span.edges as usize..][..span.length as usize]
    }

    #[inline(always)]
    pub(crate) fn row(
        &self,
        node: usize,
    ) -> impl DoubleEndedIterator<Item = Edge> + ExactSizeIterator + Clone {
        self.packed(node)
            .iter()
            .zip(self.chances(node))
            .map(|(&link, &chance)| self.edge(link, chance))
    }

    #[inline(always)]
    fn edge(&self, link: Link, chance: f64) -> Edge {
        let (turns, shift) = self.paces[link.pace()];
        Edge { target: link.target() as usize, chance, turns: turns.into(), shift: shift.into() }
    }

    /// Folds the row of `node` from its end, with `weights` beside its edges. The shortest roll
    /// comes last, because a sweep has only just written its target.
    #[inline(always)]
    pub(crate) fn fold_back<W: Copy, T>(
        &self,
        node: usize,
        weights: &[W],
        mut sum: T,
        mut add: impl FnMut(T, Edge, W) -> T,
    ) -> T {
        let (links, chances) = (self.packed(node), self.chances(node));
        // One common die makes rows of six, and a loop of a known length is unrolled.
        if let (Some(links), Some(chances), Some(weights)) =
            (links.as_array::<6>(), chances.as_array::<6>(), weights.as_array::<6>())
        {
            for at in (0..6).rev() {
                sum = add(sum, self.edge(links[at], chances[at]), weights[at]);
            }
            return sum;
        }
        for (edge, &weight) in self.row(node).zip(weights).rev() {
            sum = add(sum, edge, weight);
        }
        sum
    }

    /// Each number of turns that some edge ends.
    pub(crate) fn kinds_of_turns(&self) -> impl Iterator<Item = usize> {
        self.paces[..self.pace_count].iter().map(|&(turns, _)| turns.into())
    }

    /// The mean of `value` over one roll from `node`.
    #[inline(always)]
    pub(crate) fn mean_over(&self, node: usize, value: impl Fn(Edge) -> f64) -> f64 {
        self.fold_back(node, self.chances(node), 0.0, |sum, edge, chance| {
            sum + chance * value(edge)
        })
    }

    /// Gives each edge a new target, from its old one and its turns.
    pub(crate) fn redirect(&mut self, target: impl Fn(u32, usize) -> u32) {
        for link in &mut self.edges {
            let (turns, _) = self.paces[link.pace()];
            *link = Link(link.0 & !Self::GOAL | target(link.target(), turns.into()));
        }
    }

    /// A stable counting sort of the rows. Also returns each node's new number.
    pub(super) fn ranked(mut self, rank: impl Fn(usize) -> u32) -> (Self, Vec<u32>) {
        let mut numbers: Vec<u32> = (0..self.nodes).map(rank).collect();
        let mut next_number = vec![0; numbers.iter().max().map_or(0, |&last| last as usize + 2)];
        numbers.iter().for_each(|&rank| next_number[rank as usize + 1] += 1);
        (1..next_number.len()).for_each(|rank| next_number[rank] += next_number[rank - 1]);
        for number in &mut numbers {
            let next: &mut u32 = &mut next_number[*number as usize];
            *number = std::mem::replace(next, *next + 1);
        }
        drop(next_number);

        let goal = self.nodes as u32;
        self.redirect(|target, _| *numbers.get(target as usize).unwrap_or(&goal));
        let mut spans = self.spans.clone();
        self.spans.iter().zip(&numbers).for_each(|(&span, &new)| spans[new as usize] = span);
        let mut written = 0;
        for span in &mut spans {
            (span.edges, written) = (written, written + span.length);
        }
        let mut edges = vec![Link(0); self.edges.len()];
        for (node, &new) in numbers.iter().enumerate() {
            let (row, new) = (self.packed(node), new as usize);
            let start = spans.get(new).map_or(new * row.len(), |span| span.edges as usize);
            edges[start..][..row.len()].copy_from_slice(row);
        }
        (Self { edges, spans, ..self }, numbers)
    }
}
