//! The ladders command: play, check, analyse, generate, print and serve Snakes and Ladders.

mod commands;
mod failure;
mod figures;
mod game_args;
mod game_report;
mod output;
mod progress;
mod save;
mod seed;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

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
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}
