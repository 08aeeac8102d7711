//! The flag that says how choices are made.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ladders_analysis::Strategy;

#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct StrategyArgs {
    /// How choices are made, where the rules offer any; solo is what is best for a lone pawn
    #[arg(long, value_name = "STRATEGY", default_value = "best", value_parser = strategies())]
    strategy: Strategy,
}

impl StrategyArgs {
    pub fn get(&self) -> Strategy {
        self.strategy
    }
}

fn strategies() -> impl TypedValueParser<Value = Strategy> {
    let words = Strategy::ALL.iter().map(Strategy::to_string);
    PossibleValuesParser::new(words).try_map(|word| word.parse::<Strategy>())
}
