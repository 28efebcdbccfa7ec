//! Finds a place for each text on the board. A character is wide beside a cell, so texts that a browser keeps apart
//! would here run into each other, and texts in a column would look ragged.

use std::collections::HashMap;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

/// How many cells a text may be pushed along. One that needs more was meant to lie over its neighbour.
const MOST_CELLS_PUSHED: u16 = 2;

/// A line of a visual's text.
pub(super) struct Label {
    pub text: String,
    pub cell: Rect,
    pub row: u16,
    /// Where it starts. Unless that is given, it is centred on its cell.
    pub left: Option<u16>,
    /// Whether it is its visual's whole text, and so may be an entry of a table.
    pub is_whole: bool,
}

impl Label {
    pub fn width(&self, board: Rect) -> u16 {
        self.text.width().min(board.width.into()) as u16
    }
}

/// The column where each label starts.
pub(super) fn place(labels: &[Label], board: Rect) -> Vec<u16> {
    let mut order: Vec<usize> = (0..labels.len()).collect();
    order.sort_by_key(|&index| (labels[index].cell.x, labels[index].cell.y));
    let is_under = |upper: &usize, lower: &usize| {
        let (upper, lower) = (&labels[*upper], &labels[*lower]);
        [upper, lower].iter().all(|label| label.is_whole && label.left.is_none())
            && (upper.cell.x, upper.cell.bottom()) == (lower.cell.x, lower.cell.y)
    };
    let mut lefts = vec![0; labels.len()];
    // For each row, the cell of the last label placed on it and the column after that label.
    let mut ends: HashMap<u16, (u16, u16)> = HashMap::new();
    for column in order.chunk_by(is_under) {
        let members = || column.iter().map(|&index| &labels[index]);
        let Label { cell, left, .. } = labels[column[0]];
        let widest = members().map(|label| label.width(board)).max().unwrap_or(0);
        let wished = left.unwrap_or((2 * cell.x + cell.width).saturating_sub(widest) / 2);
        let clear = members().filter_map(|label| ends.get(&label.row)).filter(|(x, _)| *x != cell.x);
        let pushed = clear.map(|(_, end)| end + 1).filter(|left| *left <= wished + MOST_CELLS_PUSHED * cell.width);
        let left = pushed.fold(wished, u16::max);
        for (&index, label) in column.iter().zip(members()) {
            lefts[index] = left.clamp(board.x, board.right() - label.width(board));
            ends.insert(label.row, (cell.x, lefts[index] + label.width(board)));
        }
    }
    lefts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_is_aligned_and_pushed_clear_of_its_neighbour() {
        let label = |x: u16, row, text: &str| Label {
            text: text.into(),
            cell: Rect::new(4 * x, row, 4, 1),
            row,
            left: None,
            is_whole: true,
        };
        let labels =
            [label(1, 0, "ab"), label(1, 1, "abcdefgh"), label(2, 0, "1"), label(2, 1, "123"), label(1, 3, "ab")];
        assert_eq!(place(&labels, Rect::new(0, 0, 20, 4)), [2, 2, 11, 11, 5]);
    }
}
