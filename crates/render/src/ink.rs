/// How much ink a picture takes. In both styles, shapes and words say all that the colours say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ink {
    /// Colours that colour-blind players can tell apart.
    #[default]
    Full,
    /// Outlines on white, which can be coloured in.
    Low,
}

pub(crate) const WHITE: &str = "#fff";
pub(crate) const BLACK: &str = "#222";
const NAVY: &str = "#1f3552";

// From the palette of Masataka Okabe and Kei Ito, "Color Universal Design" (2008).
pub(crate) const BLUE: &str = "#0072b2";
pub(crate) const GREEN: &str = "#009e73";
pub(crate) const ORANGE: &str = "#e69f00";
pub(crate) const PINK: &str = "#cc79a7";
pub(crate) const RED: &str = "#d55e00";
pub(crate) const SKY: &str = "#56b4e9";
pub(crate) const YELLOW: &str = "#f0e442";

impl Ink {
    /// The colour of an area.
    pub(crate) fn area(self, colour: &str) -> &str {
        self.either(colour, WHITE)
    }

    /// The colour of a line.
    pub(crate) fn line(self, colour: &str) -> &str {
        self.either(colour, BLACK)
    }

    /// The colour of text and outlines.
    pub(crate) fn dark(self) -> &'static str {
        self.line(NAVY)
    }

    pub(crate) fn either<T>(self, full: T, low: T) -> T {
        match self {
            Self::Full => full,
            Self::Low => low,
        }
    }
}
