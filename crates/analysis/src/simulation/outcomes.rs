//! One list of outcomes for rolls that branch in different ways.
//!
//! Lay the branches of a roll end to end, from 0 to 1, each as long as its chance. Cut that line
//! wherever a branch of any roll ends. Each piece then lies within one branch of every roll, so to
//! draw a piece is to draw a branch, whichever roll is played.

/// Ends are rounded to this many steps, so that sums that differ only by rounding make one cut.
const STEPS: f64 = (1u64 << 44) as f64;

/// The pieces of the line.
pub(super) struct Outcomes {
    pub(super) chances: Vec<f64>,
    /// Where each piece ends. Empty if all rolls branch alike, and the pieces are their branches.
    cuts: Vec<u64>,
}

impl Outcomes {
    /// Each of `lists` has the chances of the branches of some roll.
    pub(super) fn new(lists: &[Vec<f64>]) -> Self {
        if let [only] = lists {
            return Self { chances: only.clone(), cuts: Vec::new() };
        }
        let mut cuts: Vec<u64> = lists.iter().flat_map(|list| ends(list)).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let starts = [0].iter().chain(&cuts);
        let chances = cuts.iter().zip(starts).map(|(end, start)| (end - start) as f64 / STEPS);
        Self { chances: chances.collect(), cuts }
    }

    /// For each piece, the branch of `list` that it lies in.
    pub(super) fn branches(&self, list: &[f64]) -> Vec<usize> {
        if self.cuts.is_empty() {
            return (0..list.len()).collect();
        }
        let ends = ends(list);
        self.cuts.iter().map(|cut| ends.partition_point(|end| end < cut)).collect()
    }
}

fn ends(chances: &[f64]) -> Vec<u64> {
    let (all, mut sum) = (chances.iter().sum::<f64>(), 0.0);
    let end = |chance| {
        sum += chance;
        (sum / all * STEPS).round() as u64
    };
    chances.iter().map(end).collect()
}

#[cfg(test)]
mod tests {
    use super::Outcomes;

    #[test]
    fn each_piece_lies_in_one_branch_of_every_list() {
        let lists = [vec![0.5, 0.5], vec![0.25, 0.25, 0.125, 0.375]];
        let outcomes = Outcomes::new(&lists);
        assert_eq!(outcomes.chances, [0.25, 0.25, 0.125, 0.375]);
        assert_eq!(outcomes.branches(&lists[0]), [0, 0, 1, 1]);
        assert_eq!(Outcomes::new(&[vec![1.0 / 6.0; 6], vec![1.0 / 3.0; 3]]).chances.len(), 6);
    }
}
