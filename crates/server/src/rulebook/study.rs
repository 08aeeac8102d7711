//! What the page asks of a variant, by whichever rules this server plays.

use ladders_analysis::{AnalysisError, Solo, Unwinnable, Warning, check};
use ladders_board::Board;
use ladders_files::GameFile;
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

    fn bare_board(&self, file: &GameFile) -> Result<BareBoard, RenderError>;

    fn sheet(&self, file: &GameFile) -> Result<Picture, RenderError>;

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

    fn bare_board(&self, file: &GameFile) -> Result<BareBoard, RenderError> {
        BareBoard::of(&picture(self, file))
    }

    fn sheet(&self, file: &GameFile) -> Result<Picture, RenderError> {
        picture(self, file).draw()
    }

    fn generate(&self, target: &Target) -> Result<(Board, f64), Problem> {
        search(self, target)
    }

    fn follower(&self, seats: usize) -> Result<Box<dyn Follower>, AnalysisError> {
        Ok(Box::new(Following::new(self, seats)?))
    }
}

/// `variant` with the looks that `file` gives it.
fn picture<R: Rules>(variant: &Variant<R>, file: &GameFile) -> BoardPicture<R> {
    let picture =
        BoardPicture::new(variant).with_columns(file.columns()).with_labels(file.labels());
    let picture = file.name().into_iter().fold(picture, BoardPicture::with_name);
    file.instructions().into_iter().fold(picture, BoardPicture::with_instructions)
}
