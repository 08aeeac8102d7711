//! What `play` and `replay` print of a game.

use std::io;

use ladders_engine::{Game, TurnResult};
use ladders_files::GameFile;
use ladders_render::TerminalPicture;
use ladders_rules::RuleSet;
use ladders_rules::internal::Printable;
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
    let table = table_note(game).map(|note| output::printable(note) + "\n").unwrap_or_default();
    output::print(format_args!("{rolls}{picture}{table}{BOLD}{}{BOLD:#}\n", outcome(game)))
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
    // While a question waits, the pawn is shown where the roll has taken it so far.
    let under_way = game.current_player().zip(game.question().map(|question| question.cell()));
    let pawns = game.positions().map(|pawn| under_way.filter(|it| it.0 == pawn.0).unwrap_or(pawn));
    // Without house rules at most one turn is owed, and the roll that cost it says so.
    let has_house_rules = !game.variant().rules().written_rules().is_empty();
    let owed_turns = if has_house_rules { game.state().owed_turns() } else { &[] };
    TerminalPicture::new(game.variant())
        .with_labels(file.labels())
        .with_owed_turns(owed_turns.iter().copied())
        .with_columns(file.columns())
        .with_pawns(pawns)
        .with_current_seat(game.state().current_seat())
        .with_notes(seat_notes(game, &[]))
        .with_size(terminal.width, terminal.height)
        .with_colour(terminal.colour)
        .with_ascii(terminal.ascii)
}

/// For each seat: its place, or else its chance from `chances` and its counters.
pub fn seat_notes<D>(game: &Game<RuleSet, D>, chances: &[String]) -> Vec<String> {
    let ranking = game.ranking();
    let note = |(seat, name)| {
        match ranking.iter().position(|&finisher| finisher == name) {
            Some(0) => return "winner".to_owned(),
            Some(index) => return format!("place {}", index + 1),
            None => {}
        }
        let mut parts = Vec::from_iter(chances.get(seat).cloned());
        parts.extend(game.variant().counters(game.state(), seat).into_iter().map(counter));
        parts.join(", ")
    };
    game.players().enumerate().map(note).collect()
}

/// The counters that the players share, if there are any.
pub fn table_note<D>(game: &Game<RuleSet, D>) -> Option<String> {
    let counters =
        Vec::from_iter(game.variant().shared_counters(game.state()).into_iter().map(counter));
    (!counters.is_empty()).then(|| format!("The table has {}", counters.join(", ")))
}

fn counter((name, value): (&str, u8)) -> String {
    format!("{} = {value}", Printable(name))
}

/// How the game stands, in a sentence or two.
pub fn outcome<D>(game: &Game<RuleSet, D>) -> String {
    let rolls = counted(game.history().len(), "roll");
    let is_open = !game.open_inputs().is_empty();
    let next = game.current_player().map(|name| match is_open {
        true => format!("{name} is in the middle of a roll"),
        false => format!("{name} is next"),
    });
    match (game.winner(), next, game.ranking().as_slice()) {
        (Some(winner), None, [_]) => format!("{winner} wins after {rolls}."),
        (Some(winner), None, [_, others @ ..]) => {
            format!("{winner} wins, ahead of {}. The game took {rolls}.", others.join(", "))
        }
        (Some(winner), Some(next), _) => format!("{winner} has won; {next} after {rolls}."),
        (_, next, _) => format!("No winner after {rolls}; {}.", next.unwrap_or_default()),
    }
}
