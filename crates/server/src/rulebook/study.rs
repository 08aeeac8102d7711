//! What the page asks of a variant, by whichever rules this server plays.

use ladders_analysis::{AnalysisError, Solo, Unwinnable, Warning, check};
use ladders_board::Board;
use ladders_render::internal::BareBoard;
use ladders_render::{BoardPicture, Picture, RenderError};
use ladders_rules::{InForce, Rules, Variant};

use super::chances::{Follower, Following};
use super::generate::{Target, search};
use crate::limits;
use crate::problem::Problem;

/// Each of these takes a while, so it is for the [`Workers`](crate::workers::Workers).
pub(crate) trait Study {
    fn in_force(&self) -> InForce;

    fn warnings(&self) -> Result<Vec<Warning>, Unwinnable>;

    /// For each cell, how often a lone pawn rolls from it or takes the jump that starts on it.
    fn visits(&self) -> Result<Vec<f64>, AnalysisError>;

    fn bare_board(&self, columns: Option<u32>) -> Result<BareBoard, RenderError>;

    fn sheet(&self, name: Option<&str>, columns: Option<u32>) -> Result<Picture, RenderError>;

    /// A board that meets the target, and its mean.
    fn generate(&self, target: &Target) -> Result<(Board, f64), Problem>;

    fn follower(&self, seats: usize) -> Result<Box<dyn Follower>, AnalysisError>;
}

impl<R: Rules> Study for Variant<R> {
    fn in_force(&self) -> InForce {
        self.rules().in_force()
    }

    fn warnings(&self) -> Result<Vec<Warning>, Unwinnable> {
        check(self, limits::analysis())
    }

    fn visits(&self) -> Result<Vec<f64>, AnalysisError> {
        let solo = Solo::from_cell(self, self.board().start(), limits::analysis())?;
        let mut visits = solo.visits()?;
        for (jump, uses) in self.board().jumps().iter().zip(solo.jump_uses()?) {
            visits[jump.from() as usize] += uses;
        }
        Ok(visits)
    }

    fn bare_board(&self, columns: Option<u32>) -> Result<BareBoard, RenderError> {
        BareBoard::new(self, columns)
    }

    fn sheet(&self, name: Option<&str>, columns: Option<u32>) -> Result<Picture, RenderError> {
        let picture = BoardPicture::new(self).with_columns(columns);
        name.into_iter().fold(picture, BoardPicture::with_name).draw()
    }

    fn generate(&self, target: &Target) -> Result<(Board, f64), Problem> {
        search(self, target)
    }

    fn follower(&self, seats: usize) -> Result<Box<dyn Follower>, AnalysisError> {
        Ok(Box::new(Following::new(self, seats)?))
    }
}
