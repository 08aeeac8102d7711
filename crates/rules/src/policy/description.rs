use crate::{Collision, ExtraRoll, Overshoot};

/// What a policy tells of itself, on a printed board and wherever a roll is explained.
///
/// It lists the rules that act, so a policy that is made of others collects theirs, and the
/// default is that of a policy that does nothing.
///
/// ```
/// # use ladders_rules::{Description, HouseRule};
/// struct Shield;
///
/// impl HouseRule for Shield {
///     type Memory = bool;
///
///     fn describe(&self) -> Description {
///         Description::new(self.name()).with_sentence("You shrug off your first snake.")
///     }
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Description(pub(crate) Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Own { name: String, sentence: Option<String> },
    Overshoot(Overshoot),
    Doubles(ExtraRoll),
    Collision(Collision),
}

impl Description {
    /// One rule, by its name.
    pub fn new(name: impl Into<String>) -> Self {
        Part::Own { name: name.into(), sentence: None }.into()
    }

    /// Tells that rule in a sentence or two, as one would to a family.
    pub fn with_sentence(mut self, text: impl Into<String>) -> Self {
        if let Some(Part::Own { sentence, .. }) = self.0.last_mut() {
            *sentence = Some(text.into());
        }
        self
    }
}

impl From<Part> for Description {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}

impl FromIterator<Self> for Description {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        Self(all.into_iter().flat_map(|description| description.0).collect())
    }
}
