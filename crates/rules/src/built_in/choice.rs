use ladders_board::Board;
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
    /// The phrase for a board whose goal is not its last cell; empty if it is the same.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub early_goal_phrase: &'static str,
    /// In the printed rules, where `{goal}` and `{last}` are cells; empty if it goes without saying.
    #[serde(skip)]
    pub sentence: &'static str,
    #[serde(skip)]
    early_goal_sentence: Option<&'static str>,
}

impl Wording {
    /// A value that needs no phrase and no sentence.
    pub const fn new(word: &'static str, label: &'static str) -> Self {
        Self {
            word,
            label,
            phrase: "",
            early_goal_phrase: "",
            sentence: "",
            early_goal_sentence: None,
        }
    }

    /// The sentence for `board`, with its cells filled in, unless it goes without saying.
    pub fn sentence_on(self, board: &Board) -> Option<String> {
        let sentence = self.early_goal_sentence.filter(|_| board.has_early_goal());
        let sentence = Some(sentence.unwrap_or(self.sentence)).filter(|text| !text.is_empty())?;
        let (goal, last) = (board.goal().to_string(), board.size().to_string());
        Some(sentence.replace("{goal}", &goal).replace("{last}", &last))
    }

    pub(super) const fn told(self, phrase: &'static str, sentence: &'static str) -> Self {
        Self { phrase, sentence, ..self }
    }

    pub(super) const fn told_with_early_goal(
        self,
        phrase: &'static str,
        sentence: &'static str,
    ) -> Self {
        Self { early_goal_phrase: phrase, early_goal_sentence: Some(sentence), ..self }
    }
}
