//! The ladders command: play, check, analyse, generate, print and serve Snakes and Ladders.

mod commands;
mod failure;
mod figures;
mod game_args;
mod game_report;
mod interrupt;
mod output;
mod progress;
mod save;
mod seed;
mod strategy;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::output::{ERROR, note, printable};

const EXAMPLES: &str = "\
Examples:
  ladders play                          Play the classic board at the keyboard
  ladders check board.csv               Read a board, and say what is wrong with it
  ladders analyze classic --dice 2d6    Solve a variant exactly
  ladders help convert                  Show a command's flags and examples

Exit status: 0 done, 1 bad input or a failure, 2 bad usage.";

/// Play, check, analyse, generate, print and serve Snakes and Ladders
#[derive(Debug, Parser)]
#[command(name = "ladders", bin_name = "ladders", version, max_term_width = 100)]
#[command(after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => return report_usage(error),
    };
    match cli.command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}

/// The parser repeats arguments as they came, so it is given them again with escapes spelt out.
fn report_usage(error: clap::Error) -> ExitCode {
    let arguments = std::env::args_os().map(|argument| printable(argument.display()));
    let error =
        Cli::try_parse_from(arguments).err().filter(clap::Error::use_stderr).unwrap_or(error);
    // A value may also come from the environment, so the text is shown without any style.
    let text = printable(error.render());
    match text.trim_end().strip_prefix("error:") {
        Some(message) => note(format_args!("{ERROR}error:{ERROR:#}{message}")),
        None => note(text.trim_end()),
    }
    ExitCode::from(2)
}
