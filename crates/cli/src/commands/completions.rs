use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, output};

const EXAMPLES: &str = "\
Examples:
  source <(ladders completions bash)       In ~/.bashrc
  source <(ladders completions zsh)        In ~/.zshrc, after compinit
  ladders completions fish > ~/.config/fish/completions/ladders.fish";

/// Print a script that completes commands and flags in a shell
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args) -> Result<()> {
    // The generator panics if it cannot write, so it is kept away from a pipe that may close.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ladders", &mut script);
    Ok(output::print(String::from_utf8_lossy(&script))?)
}
