use serde::Serialize;

/// A built-in rule that is one of a few values. The file reader, the flags, the schema, the page
/// and the printed rules all learn its values from here.
pub trait Choice: Copy + 'static {
    /// Every value, the default first.
    const ALL: &[Self];

    /// What this value is called, and how it is told.
    fn wording(self) -> Wording;
}

/// The words for one value of a [`Choice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Wording {
    /// In a game file, in a flag, and as a policy's name.
    pub word: &'static str,
    /// In a menu.
    pub label: &'static str,
    /// In a summary of a game; empty if it goes without saying.
    pub phrase: &'static str,
    /// In the printed rules, where `{goal}` is the goal cell; empty if it goes without saying.
    #[serde(skip)]
    pub sentence: &'static str,
}

impl Wording {
    /// A value that needs no phrase and no sentence.
    pub const fn new(word: &'static str, label: &'static str) -> Self {
        Self { word, label, phrase: "", sentence: "" }
    }

    pub(super) const fn told(self, phrase: &'static str, sentence: &'static str) -> Self {
        Self { phrase, sentence, ..self }
    }
}
