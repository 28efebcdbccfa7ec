//! Finds the nth entry of a table that has gaps, in logarithmic time: a Fenwick tree.

/// Node `n`, from 1, counts the entries in use among the last `lowest_bit(n)` up to the nth.
#[derive(Clone, Debug, Default)]
pub(super) struct Ranks(Vec<u32>);

fn lowest_bit(node: usize) -> usize {
    node & node.wrapping_neg()
}

impl Ranks {
    pub const EMPTY: Self = Self(Vec::new());

    /// How many positions it covers.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Covers one more position.
    pub fn push(&mut self, is_in_use: bool) {
        let node = self.0.len() + 1;
        let below: u32 = (0..node.trailing_zeros()).map(|level| self.0[node - (1 << level) - 1]).sum();
        self.0.push(below + u32::from(is_in_use));
    }

    /// Notes a new gap, if it covers that position.
    #[inline]
    pub fn vacate(&mut self, position: usize) {
        let mut node = position + 1;
        while let Some(count) = self.0.get_mut(node - 1) {
            *count -= 1;
            node += lowest_bit(node);
        }
    }

    /// The position of the entry in use that has this many before it.
    pub fn position_of(&self, mut rank: u32) -> usize {
        (0..=self.0.len().ilog2()).rev().fold(0, |passed, level| match self.0.get(passed + (1 << level) - 1) {
            Some(&count) if count <= rank => {
                rank -= count;
                passed + (1 << level)
            }
            _ => passed,
        })
    }
}
