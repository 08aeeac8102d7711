//! Where a log ends.

/// Enough of an entry to tell it from any other that could have had its number.
pub(crate) const MARK_BYTES: usize = 256;

/// The end of a log: its length, and how its last entry begins.
///
/// The length alone would not do. After a failover or a restore, a log may lose entries and gain
/// as many others. So an entry should begin with something of its own, such as its time.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tip {
    pub(crate) length: u32,
    pub(crate) mark: String,
}

impl Tip {
    /// The end of a log once `entry` has been added to it.
    pub fn push(&mut self, entry: &str) {
        self.length += 1;
        entry[..entry.floor_char_boundary(MARK_BYTES)].clone_into(&mut self.mark);
    }

    /// The number of entries.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// How the last entry begins.
    pub fn mark(&self) -> &str {
        &self.mark
    }
}

impl Clone for Tip {
    fn clone(&self) -> Self {
        Self { length: self.length, mark: self.mark.clone() }
    }

    fn clone_from(&mut self, other: &Self) {
        self.length = other.length;
        self.mark.clone_from(&other.mark);
    }
}

/// Any log of this length.
impl From<u32> for Tip {
    fn from(length: u32) -> Self {
        Self { length, mark: String::new() }
    }
}
