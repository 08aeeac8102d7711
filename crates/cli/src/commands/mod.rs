//! The subcommands. Each is a module with an `Args`, whose doc is its help, and a `run`.

mod analyze;
mod check;
mod compare;
mod completions;
mod convert;
mod generate;
mod play;
mod presets;
#[cfg(feature = "render")]
mod render;
mod replay;
#[cfg(feature = "serve")]
mod serve;
mod simulate;

/// In the order of `--help`.
#[derive(Debug, clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Replay(replay::Args),
    Check(check::Args),
    Analyze(analyze::Args),
    Compare(compare::Args),
    Simulate(simulate::Args),
    Generate(generate::Args),
    #[cfg(feature = "render")]
    Render(render::Args),
    Convert(convert::Args),
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    Presets(presets::Args),
    Completions(completions::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Check(args) => check::run(args),
            Self::Analyze(args) => analyze::run(args),
            Self::Compare(args) => compare::run(args),
            Self::Simulate(args) => simulate::run(args),
            Self::Generate(args) => generate::run(args),
            #[cfg(feature = "render")]
            Self::Render(args) => render::run(args),
            Self::Convert(args) => convert::run(args),
            #[cfg(feature = "serve")]
            Self::Serve(args) => serve::run(args),
            Self::Presets(args) => presets::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
