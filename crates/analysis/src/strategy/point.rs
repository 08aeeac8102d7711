use std::hash::{Hash, Hasher};

use ladders_dice::Roll;
use ladders_dice::internal::Detail;
use ladders_rules::Question;
use ladders_rules::internal::{Asked, Decider, Fork};
use rustc_hash::FxHasher;

/// Where in a roll a choice is put. With the state before the roll, it tells one choice from
/// every other.
#[derive(Clone, Debug)]
pub(crate) struct Point {
    pub(crate) roll: Option<Roll>,
    pub(crate) answers: Vec<usize>,
    /// The same for all throws that the rules cannot tell apart.
    class: Option<u128>,
    /// A hash of the words, since a rival can bring up a question that a lone pawn never meets.
    wording: u64,
}

impl Point {
    /// The choice that is `asked` after this `roll` and these `answers`.
    pub(crate) fn new(
        detail: Detail,
        asked: &Asked<'_>,
        roll: Option<Roll>,
        answers: Vec<usize>,
    ) -> Self {
        let wording = wording(asked.text, (0..asked.options).map(|option| asked.label(option)));
        Self { roll, answers, class: roll.map(|roll| detail.class_of(roll)), wording }
    }

    pub(crate) fn on_path(
        detail: Detail,
        asked: &Asked<'_>,
        roll: Option<Roll>,
        path: &[Fork],
    ) -> Self {
        let questions = path.iter().filter(|fork| matches!(fork.by, Decider::Question(_)));
        Self::new(detail, asked, roll, questions.map(|fork| fork.taken).collect())
    }

    pub(crate) fn of_question(detail: Detail, question: &Question, answers: &[usize]) -> Self {
        let wording = wording(question.text(), question.options().iter().map(String::as_str));
        let (roll, answers) = (question.roll(), answers.to_vec());
        Self { roll, answers, class: roll.map(|roll| detail.class_of(roll)), wording }
    }

    fn key(&self) -> (Option<u128>, &[usize], u64) {
        (self.class, &self.answers, self.wording)
    }
}

fn wording<'a>(text: &str, labels: impl Iterator<Item = &'a str>) -> u64 {
    let mut hasher = FxHasher::default();
    text.hash(&mut hasher);
    labels.for_each(|label| label.hash(&mut hasher));
    hasher.finish()
}

impl PartialEq for Point {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Point {}

impl Hash for Point {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}
