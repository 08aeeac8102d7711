//! Games as text to review in a diff.

use ladders_board::{Board, Jump};
use ladders_engine::{Game, TurnResult};
use ladders_rules::internal::Printable;
use ladders_rules::{Note, Reason, Rules};

/// A game as aligned text: the rules in a line, a line for each roll, and how the game stands.
///
/// The text is stable from release to release, so it can be kept in a snapshot.
///
/// ```
/// # use {ladders_board::Board, ladders_rules::Variant, ladders_testkit::{play, transcript}};
/// let game = play(&Variant::new(Board::classic()), 2, "4,2,2")?;
/// assert_eq!(transcript(&game), "\
/// 100 cells, 1d6, overshoot stay, no extra roll, share
///   1  red   4    0 ->  14  ladder   lands on 4
///   2  blue  2    0 ->   2  moved
///   3  red   2   14 ->   6  snake    lands on 16
///      red 6, blue 2; blue to roll
/// ");
/// # Ok::<(), ladders_engine::GameError>(())
/// ```
pub fn transcript<R: Rules, D>(game: &Game<R, D>) -> String {
    format!("{}\n{}", game.variant(), rolls_and_standing(game))
}

/// A transcript without its heading.
pub(crate) fn rolls_and_standing<R: Rules, D>(game: &Game<R, D>) -> String {
    let (board, dice) = (game.variant().board(), game.variant().dice());
    // Widths come from the variant where they can, so that a changed roll changes one line.
    let digits = |number: u32| number.to_string().len();
    let cell = digits(board.size());
    let name = game.players().map(|name| name.chars().count()).max().unwrap_or(0);
    let widest_roll = dice.count() as usize * (digits(dice.sides()) + 1) - 1;
    let scripted = game.history().iter().map(|turn| turn.roll().to_string().len());
    let faces = scripted.fold(widest_roll, usize::max);

    let mut text = String::new();
    for turn in game.history() {
        let line = format!(
            "{:>3}  {:<name$}  {:<faces$}  {:>cell$} -> {:>cell$}  {:<7}  {}",
            turn.number(),
            turn.player(),
            turn.roll(),
            turn.from(),
            turn.to(),
            turn.reason(),
            details(turn, board).join(", "),
        );
        text += line.trim_end();
        text.push('\n');
    }
    text + &format!("     {}\n", standing(game))
}

/// How the pawn got there, as far as that can be told without notes.
fn plain_way(turn: &TurnResult, board: &Board) -> Vec<String> {
    let mut details = Vec::new();
    let excess = (turn.from() + turn.roll().total()).saturating_sub(board.size());
    if excess > 0 && turn.reason() != Reason::Forfeit {
        details.push(format!("{excess} too many"));
    }
    if let Some(landed) = turn.landed() {
        if landed != turn.to() || turn.bounced() {
            details.push(format!("lands on {landed}"));
        }
        match board.jump_from(landed) {
            _ if board.resolve(landed) == turn.to() => {}
            Some(jump) if landed == turn.to() => {
                details.push(format!("ignores the {}", kind(jump)))
            }
            _ => details.push("moved on by a rule".to_owned()),
        }
    }
    details
}

fn noted_way(turn: &TurnResult, board: &Board) -> Vec<String> {
    let bounce = match turn.bounced() {
        true if board.has_early_goal() => "passes the last cell, ",
        true => "passes the goal, ",
        false => "",
    };
    let landed = turn.landed().filter(|&landed| landed != turn.to() || turn.bounced());
    let told = |notes: &[Note]| {
        let deeds = Vec::from_iter(notes.iter().map(Note::to_string));
        format!("[{}: {}]", Printable(notes[0].rule()), deeds.join(", "))
    };
    let by_rule = turn.notes().chunk_by(|a, b| a.rule() == b.rule()).map(told);
    let landed = landed.map(|landed| format!("{bounce}lands on {landed}"));
    landed.into_iter().chain([Vec::from_iter(by_rule).join(" ")]).collect()
}

fn details(turn: &TurnResult, board: &Board) -> Vec<String> {
    let mut details =
        if turn.notes().is_empty() { plain_way(turn, board) } else { noted_way(turn, board) };
    for rival in turn.displaced() {
        details.push(format!("{} {} -> {}", rival.player(), rival.from(), rival.to()));
    }
    if turn.rolls_again() {
        details.push("rolls again".to_owned());
    }
    if turn.loses_turn() {
        details.push("loses a turn".to_owned());
    }
    details.extend(turn.passed_over().map(|player| format!("{player} is passed over")));
    details
}

fn standing<R: Rules, D>(game: &Game<R, D>) -> String {
    let cells: Vec<_> = game.positions().map(|(player, cell)| format!("{player} {cell}")).collect();
    let mut parts = vec![cells.join(", ")];
    match game.ranking()[..] {
        [] => {}
        [winner] => parts.push(format!("{winner} wins")),
        ref ranking => parts.push(format!("ranking {}", ranking.join(", "))),
    }
    let waits = game.question().filter(|_| !game.open_inputs().is_empty());
    let next = waits.map_or("roll".to_owned(), |question| format!("answer {question}"));
    parts.extend(game.current_player().map(|player| format!("{player} to {next}")));
    parts.join("; ")
}

pub(crate) fn kind(jump: Jump) -> &'static str {
    if jump.is_snake() { "snake" } else { "ladder" }
}
