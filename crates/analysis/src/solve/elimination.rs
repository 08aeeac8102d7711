//! Eliminates nodes from the goal down, after Grassmann, Taksar and Heyman: a pivot is the sum of
//! its row's other entries. Nothing is subtracted, so no digits cancel however long the game.

use std::collections::BinaryHeap;
use std::ops::{Add, Mul};

use crate::chain::{Chain, Edge};
use crate::error::Result;
use crate::limits::Budget;

/// What elimination computes with. The default is zero.
pub(crate) trait Number:
    Copy + Default + PartialEq + Add<Output = Self> + Mul<Output = Self>
{
    /// The units of work in one multiplication and addition, with its bookkeeping.
    const COST: usize;

    fn reciprocal(self) -> Self;
}

impl Number for f64 {
    const COST: usize = 3;

    fn reciprocal(self) -> Self {
        self.recip()
    }
}

/// A column and its weight, packed because these are most of a large board's memory.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
struct Entry<T: Copy>(u32, T);

/// Sparse rows, written from the last to the first.
#[derive(Debug)]
struct Sparse<T: Copy> {
    bounds: Vec<u32>,
    entries: Vec<Entry<T>>,
}

impl<T: Copy> Sparse<T> {
    fn new(rows: usize, usual_length: usize) -> Self {
        Self { bounds: vec![0; rows + 1], entries: Vec::with_capacity(usual_length * rows) }
    }

    #[inline]
    fn row(&self, node: usize) -> &[Entry<T>] {
        &self.entries[self.bounds[node + 1] as usize..self.bounds[node] as usize]
    }

    fn close_row(&mut self, node: usize) {
        self.bounds[node] = self.entries.len() as u32;
    }
}

/// The row being reduced.
struct OpenRow<T> {
    /// For every column. All are zero between rows.
    weights: Vec<T>,
    /// The columns below the node that some higher node leads down to, in ascending order. Only
    /// these can have a weight when the row is done.
    tails: Vec<u32>,
    /// For each edge, the highest column above the node that has yet to be substituted. That
    /// column's own row names the next, since it has all the tails that were open then.
    above: BinaryHeap<u32>,
}

impl<T: Number> OpenRow<T> {
    #[inline]
    fn take(&mut self, column: u32) -> T {
        std::mem::take(&mut self.weights[column as usize])
    }

    /// Adds a multiple of a higher node's `entries` to the row of `node`, and counts them.
    #[inline(always)]
    fn substitute(&mut self, node: u32, entries: &[Entry<T>], weight: T) -> usize {
        let weights = &mut self.weights[..];
        for &Entry(column, chance) in entries {
            weights[column as usize] = weights[column as usize] + weight * chance;
        }
        if entries.last().is_some_and(|&Entry(column, _)| column > node) {
            self.queue_highest(node, entries);
        }
        entries.len()
    }

    #[inline(never)]
    fn queue_highest(&mut self, node: u32, entries: &[Entry<T>]) {
        let columns = entries.iter().rev().map(|&Entry(column, _)| column);
        let highest = (columns.take_while(|&column| column > node))
            .find(|&column| self.weights[column as usize] != T::default());
        if let Some(column) = highest.filter(|column| self.above.peek() != Some(column)) {
            self.above.push(column);
        }
    }

    #[inline(never)]
    fn add_tail(&mut self, tail: u32, chance: T) {
        self.weights[tail as usize] = self.weights[tail as usize] + chance;
        if let Err(place) = self.tails.binary_search(&tail) {
            self.tails.insert(place, tail);
        }
    }
}

/// A chain's equations, eliminated once for any number of right-hand sides.
#[derive(Debug)]
pub(crate) struct Factor<T: Copy> {
    inverse_pivots: Vec<T>,
    /// Where a pawn first comes to rest below each node, with the chances.
    lower: Sparse<T>,
    /// The weights on higher nodes that elimination adds to the chain's own edges.
    fill: Sparse<T>,
}

/// The cost of keeping an entry, which bounds memory.
pub(super) const ENTRY_COST: usize = 100;

impl<T: Number + 'static> Factor<T> {
    /// `chances` stand in for those of each node's row, and each row may have a scale of its own.
    pub(crate) fn new<'a>(
        chain: &Chain,
        chances: impl Fn(usize) -> &'a [T],
        budget: &mut Budget,
    ) -> Result<Self> {
        let (live, zero) = (chain.live(), T::default());
        let (mut lower, mut fill) = (Sparse::<T>::new(live, 8), Sparse::new(live, 1));
        let mut inverse_pivots = vec![zero; live];
        // The chance of leaving the live nodes before coming to rest below each one.
        let mut exits = vec![zero; live];
        let (tails, above) = (Vec::with_capacity(16), BinaryHeap::with_capacity(16));
        let mut row = OpenRow { weights: vec![zero; live], tails, above };
        for node in (0..live).rev() {
            let mut operations = chances(node).len();
            let mut exit = chain.fold_back(
                node,
                chances(node),
                zero,
                #[inline(always)]
                |exit, edge, chance| match edge.target {
                    target if target >= live => exit + chance,
                    target if target > node => {
                        operations += row.substitute(node as u32, lower.row(target), chance);
                        exit + chance * exits[target]
                    }
                    target => {
                        row.add_tail(target as u32, chance);
                        exit
                    }
                },
            );
            let entries_before = fill.entries.len();
            while let Some(higher) = row.above.pop() {
                let (weight, entries) = (row.take(higher), lower.row(higher as usize));
                if weight == zero {
                    // A weight can cancel in modular arithmetic, and the next must not be lost.
                    row.queue_highest(node as u32, entries);
                    continue;
                }
                fill.entries.push(Entry(higher, weight));
                operations += row.substitute(node as u32, entries, weight);
                exit = exit + weight * exits[higher as usize];
            }
            // What leads back to the node itself is left out of its pivot.
            row.take(node as u32);
            row.tails.pop_if(|tail| *tail == node as u32);
            let entries = row.tails.len() + fill.entries.len() - entries_before;
            budget.spend(operations * T::COST + entries * ENTRY_COST)?;

            let OpenRow { weights, tails, .. } = &mut row;
            let inverse =
                tails.iter().fold(exit, |sum, &tail| sum + weights[tail as usize]).reciprocal();
            let entry =
                |&tail: &u32| Entry(tail, std::mem::take(&mut weights[tail as usize]) * inverse);
            lower.entries.extend(tails.iter().map(entry));
            (inverse_pivots[node], exits[node]) = (inverse, exit * inverse);
            lower.close_row(node);
            fill.close_row(node);
            if lower.entries.len().max(fill.entries.len()) > (u32::MAX / 2) as usize {
                return Err(budget.exceeded());
            }
        }
        Ok(Self { inverse_pivots, lower, fill })
    }

    pub(crate) fn inverse_pivots(&self) -> &[T] {
        &self.inverse_pivots
    }

    /// The entries that a solve reads, besides the chain's edges.
    pub(crate) fn entries(&self) -> usize {
        self.lower.entries.len() + self.fill.entries.len()
    }

    /// For each node, the expected sum of `reward` over the live nodes that a pawn rolls from.
    pub(crate) fn totals<'a>(
        &self,
        chain: &Chain,
        chances: impl Fn(usize) -> &'a [T],
        reward: impl Fn(usize) -> T,
    ) -> Vec<T> {
        let mut totals = vec![T::default(); chain.goal() + 1];
        let plus = |totals: &[T], sum: T, entries: &[Entry<T>]| {
            entries
                .iter()
                .fold(sum, |sum, &Entry(other, weight)| sum + weight * totals[other as usize])
        };
        for node in (0..chain.live()).rev() {
            // An edge that does not lead up finds a total that is still zero.
            let sum = plus(&totals, reward(node), self.fill.row(node));
            let add = |sum, edge: Edge, chance| sum + chance * totals[edge.target];
            let sum = chain.fold_back(node, chances(node), sum, add);
            totals[node] = sum * self.inverse_pivots[node];
        }
        for node in 0..chain.live() {
            totals[node] = plus(&totals, totals[node], self.lower.row(node));
        }
        totals
    }
}

impl Factor<f64> {
    /// Turns the chance of beginning on each live node into the expected rolls from it.
    pub(crate) fn spread(&self, chain: &Chain, visits: &mut [f64]) {
        let push = |visits: &mut [f64], mass: f64, entries: &[Entry<f64>]| {
            entries
                .iter()
                .for_each(|&Entry(other, weight)| visits[other as usize] += mass * weight);
        };
        for node in (0..chain.live()).rev() {
            push(visits, visits[node], self.lower.row(node));
        }
        for node in 0..chain.live() {
            let mass = visits[node] * self.inverse_pivots[node];
            visits[node] = mass;
            push(visits, mass, self.fill.row(node));
            for edge in chain.row(node) {
                if (node + 1..chain.live()).contains(&edge.target) {
                    visits[edge.target] += mass * edge.chance;
                }
            }
        }
    }
}
