//! What `play` and `replay` print of a game.

use std::io;

use ladders_engine::{Game, TurnResult};
use ladders_files::GameFile;
use ladders_render::TerminalPicture;
use ladders_rules::RuleSet;
use serde::{Serialize, Serializer};

use crate::figures::counted;
use crate::output::{self, BOLD};
use crate::terminal::Terminal;

#[derive(Serialize)]
struct Document<'a> {
    events: &'a [TurnResult],
    #[serde(serialize_with = "in_seat_order")]
    positions: Vec<(&'a str, u32)>,
    winner: Option<&'a str>,
    ranking: Vec<&'a str>,
}

fn in_seat_order<S: Serializer>(pairs: &[(&str, u32)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

/// Prints the document of `--json`, or else every roll, the board and the outcome.
pub fn print<D>(file: &GameFile, game: &Game<RuleSet, D>, json: bool) -> io::Result<()> {
    if json {
        return output::json(&Document {
            events: game.history(),
            positions: game.positions().collect(),
            winner: game.winner(),
            ranking: game.ranking(),
        });
    }
    let digits = game.history().len().to_string().len();
    let rolls: String = game.history().iter().map(|turn| roll_line(turn, digits) + "\n").collect();
    let picture = picture(file, game, &Terminal::stdout());
    output::print(format_args!("{rolls}{picture}{BOLD}{}{BOLD:#}\n", outcome(game)))
}

/// A roll's number, right-aligned in `digits`, and its sentence.
pub fn roll_line(turn: &TurnResult, digits: usize) -> String {
    format!("{:>digits$}. {turn}", turn.number())
}

/// The board and the pawns, as wide as `terminal` allows.
pub fn picture<D>(
    file: &GameFile,
    game: &Game<RuleSet, D>,
    terminal: &Terminal,
) -> TerminalPicture {
    TerminalPicture::new(game.variant())
        .with_columns(file.columns())
        .with_pawns(game.positions())
        .with_current_seat(game.state().current_seat())
        .with_notes(places(game))
        .with_size(terminal.width, terminal.height)
        .with_colour(terminal.colour)
        .with_ascii(terminal.ascii)
}

/// For each seat, its place if it has one.
pub fn places<D>(game: &Game<RuleSet, D>) -> Vec<String> {
    let ranking = game.ranking();
    let place = |name| match ranking.iter().position(|&finisher| finisher == name) {
        None => String::new(),
        Some(0) => "winner".to_owned(),
        Some(index) => format!("place {}", index + 1),
    };
    game.players().map(place).collect()
}

/// How the game stands, in a sentence or two.
pub fn outcome<D>(game: &Game<RuleSet, D>) -> String {
    let rolls = counted(game.history().len(), "roll");
    match (game.winner(), game.current_player(), game.ranking().as_slice()) {
        (Some(winner), None, [_]) => format!("{winner} wins after {rolls}."),
        (Some(winner), None, [_, others @ ..]) => {
            format!("{winner} wins, ahead of {}. The game took {rolls}.", others.join(", "))
        }
        (Some(winner), Some(next), _) => format!("{winner} has won; {next} is next after {rolls}."),
        (_, next, _) => format!("No winner after {rolls}; {} is next.", next.unwrap_or_default()),
    }
}
