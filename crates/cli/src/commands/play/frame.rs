//! How a terminal's lines are shared out between the board, the last rolls and the messages.

use std::iter;

use anstyle::{AnsiColor, Style};
use ladders_engine::TurnResult;
use ladders_render::TerminalPicture;
use ladders_render::internal::{cut_to_width, wrap_to_width};
use ladders_rules::Reason;

use crate::game_report::roll_line;
use crate::output::BOLD;
use crate::terminal::Terminal;

/// The title, the prompt, and a line under it so that Enter does not scroll the frame.
const FIXED_LINES: usize = 3;
/// Kept free for messages, so that a short one does not move the board.
const MESSAGE_LINES: usize = 2;
const MOST_LOG_LINES: usize = 8;

pub type Message = (Style, String);

/// Everything above the prompt.
pub fn lay_out(
    terminal: &Terminal,
    title: &str,
    board: TerminalPicture,
    history: &[TurnResult],
    messages: &[Message],
) -> String {
    // Writing in the last column makes some terminals wrap, and others erase it.
    let width = terminal.width.saturating_sub(1);
    let room = terminal.height.saturating_sub(FIXED_LINES);
    let messages = wrapped(messages, width);

    let fewest_log_lines = (room / 5).max(2);
    let board_room = room.saturating_sub(messages.len().max(MESSAGE_LINES) + fewest_log_lines);
    let board = board.with_size(width, board_room).to_string();

    let spare = room.saturating_sub(board.lines().count() + messages.len());
    let gap = usize::from(spare > 3);
    let log = log(history, width, (spare - gap).clamp(1, MOST_LOG_LINES));

    let below = iter::repeat_n(String::new(), gap).chain(log).chain(messages);
    let below: String = below.map(|line| line + "\n").collect();
    format!("{BOLD}{}{BOLD:#}\n{board}{below}", cut_to_width(title, width))
}

/// The last rolls in exactly `height` lines, so that the prompt keeps its place from the start.
fn log(history: &[TurnResult], width: usize, height: usize) -> Vec<String> {
    let digits = history.len().to_string().len();
    let recent = history[history.len().saturating_sub(height)..].iter();
    let rolls = Vec::from_iter(recent.map(|turn| (style_of(turn), roll_line(turn, digits))));
    let mut lines = [vec![String::new(); height], wrapped(&rolls, width)].concat();
    lines.split_off(lines.len() - height)
}

fn wrapped(messages: &[Message], width: usize) -> Vec<String> {
    let lines = messages.iter().flat_map(|(style, text)| {
        wrap_to_width(text, width).into_iter().map(move |line| format!("{style}{line}{style:#}"))
    });
    lines.collect()
}

fn style_of(turn: &TurnResult) -> Style {
    match turn.reason() {
        Reason::Ladder | Reason::Win => AnsiColor::Green.on_default(),
        Reason::Snake | Reason::Forfeit => AnsiColor::Red.on_default(),
        _ => Style::new(),
    }
}
