/// Where the cells of a board lie when it is drawn: cell 1 at the bottom left, and each row running
/// against the one below it. The top row may be short.
///
/// ```
/// # use ladders_board::{Layout, Spot};
/// let layout = Layout::new(100, None);
/// assert_eq!(layout.spot(11), Some(Spot { row: 1, column: 9 }));
/// assert_eq!(layout.cell(Spot { row: 9, column: 0 }), Some(100));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    size: u32,
    columns: u32,
}

/// A row and a column of a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spot {
    /// Counted from 0 at the bottom.
    pub row: u32,
    /// Counted from 0 at the left.
    pub column: u32,
}

impl Layout {
    /// Lays out the cells 1 to `size`. A row holds at least one cell, and at most all of them.
    ///
    /// Without `columns` the board is about square, with full rows where the size allows.
    pub fn new(size: u32, columns: Option<u32>) -> Self {
        let size = size.max(1);
        Self { size, columns: columns.unwrap_or_else(|| default_columns(size)).clamp(1, size) }
    }

    /// The number of cells in a full row.
    pub fn columns(self) -> u32 {
        self.columns
    }

    /// The number of rows, a short one included.
    pub fn rows(self) -> u32 {
        self.size.div_ceil(self.columns)
    }

    /// Where `cell` lies, or `None` for 0 and for cells past the last.
    #[inline]
    pub fn spot(self, cell: u32) -> Option<Spot> {
        let index = cell.checked_sub(1).filter(|&index| index < self.size)?;
        let row = index / self.columns;
        Some(Spot { row, column: self.mirror_odd_row(row, index % self.columns) })
    }

    /// The cell at `spot`, if there is one.
    pub fn cell(self, Spot { row, column }: Spot) -> Option<u32> {
        if row >= self.rows() || column >= self.columns {
            return None;
        }
        let index = (row * self.columns).checked_add(self.mirror_odd_row(row, column))?;
        (index < self.size).then(|| index + 1)
    }

    fn mirror_odd_row(self, row: u32, offset: u32) -> u32 {
        if row.is_multiple_of(2) { offset } else { self.columns - 1 - offset }
    }
}

fn default_columns(size: u32) -> u32 {
    let square = (size - 1).isqrt() + 1;
    // Full rows are worth a board of up to five columns for every three rows.
    (square..)
        .take_while(|&columns| 3 * columns <= 5 * (size / columns))
        .find(|&columns| size.is_multiple_of(columns))
        .unwrap_or(square)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn default_columns_are_about_square_and_prefer_full_rows() {
        let sizes = [2, 9, 30, 40, 50, 64, 80, 97, 100, 400, 1_000_000];
        let columns = sizes.map(|size| Layout::new(size, None).columns());
        assert_eq!(columns, [2, 3, 6, 8, 8, 8, 10, 10, 10, 20, 1000]);
    }

    #[test]
    fn the_cells_make_one_path_from_the_bottom_left() {
        for (size, columns) in [(100, 10), (23, 5), (17, 5), (9, 1), (9, 9), (9, 50), (9, 0)] {
            let layout = Layout::new(size, Some(columns));
            let spots: Vec<Spot> = (1..=size).filter_map(|cell| layout.spot(cell)).collect();
            assert_eq!(spots[0], Spot { row: 0, column: 0 });
            for pair in spots.windows(2) {
                assert_eq!(pair[1].row - pair[0].row + pair[1].column.abs_diff(pair[0].column), 1);
            }
            assert!(spots.iter().map(|&spot| layout.cell(spot)).eq((1..=size).map(Some)));
        }
    }

    #[test]
    fn nothing_lies_outside_the_board() {
        let layout = Layout::new(17, Some(5));
        assert_eq!((layout.spot(0), layout.spot(18)), (None, None));
        for (row, column) in [(3, 2), (4, 0), (0, 5), (u32::MAX, u32::MAX)] {
            assert_eq!(layout.cell(Spot { row, column }), None);
        }
    }
}
