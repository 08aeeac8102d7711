use std::io::{self, IsTerminal};
use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use ladders_analysis::{Limits, check};
use ladders_files::GameFile;
use ladders_render::internal::{cell_millimetres, svg_with_page_rule};
use ladders_render::{BoardPicture, Ink, LengthPlot, Picture};

use crate::failure::Usage;
use crate::game_args::{self, GameArgs};
use crate::output;
use crate::save::SaveArgs;

const EXAMPLES: &str = "\
Examples:
  ladders render -o classic.pdf                      The classic board, to print on A4
  ladders render mine.toml --paper a3 -o mine.png    A larger board, as pixels
  ladders render --low-ink -o outline.svg            A board to colour in
  ladders render --heat-map -o heat.svg              Where pawns spend their time
  ladders render classic mine.toml --distribution -o lengths.svg";

const DEFAULT_DPI: u32 = 300;
/// The smallest cell, in millimetres, that holds a small pawn.
const SMALLEST_CELL: f64 = 8.0;

/// Draw a board to print, a heat map or a plot of game lengths, as SVG, PNG or PDF
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    save: SaveArgs,

    /// Draw how often a pawn visits each cell
    #[arg(long, conflicts_with = "distribution")]
    heat_map: bool,

    /// Plot how many turns a game takes
    #[arg(long)]
    distribution: bool,

    /// The format [default: the extension of FILE, or svg]
    #[arg(long, value_name = "FORMAT", visible_alias = "format", ignore_case = true)]
    to: Option<Format>,

    /// The size of the page
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true)]
    paper: Paper,

    /// Draw outlines on white
    #[arg(long)]
    low_ink: bool,

    /// A PNG's dots per inch, from 10 to 600 [default: 300]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(10..=600))]
    dpi: Option<u32>,

    #[command(flatten)]
    game: GameArgs,

    /// Up to seven more games for --distribution; the flags override each
    #[arg(value_name = "MORE")]
    more: Vec<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Format {
    Svg,
    Png,
    Pdf,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Paper {
    A4,
    A3,
    Letter,
}

pub fn run(args: Args) -> Result<()> {
    let format = args.format()?;
    args.save.check()?;
    let picture = args.draw()?;
    if !picture.cards().is_empty() && format != Format::Pdf {
        output::warn("the quiz cards are left out; a PDF has them on pages of their own");
    }
    match format {
        Format::Pdf => args.save.write(picture.to_pdf()?),
        Format::Svg => args.save.write(svg_with_page_rule(&picture)),
        Format::Png => args.save.write(picture.to_png(args.dpi.unwrap_or(DEFAULT_DPI))?),
    }
}

impl Args {
    fn format(&self) -> Result<Format, Usage> {
        let format = match (self.to, self.save.path().and_then(Path::extension)) {
            (Some(format), _) => format,
            (None, None) => Format::Svg,
            (None, Some(extension)) => {
                let extension = extension.to_string_lossy();
                Format::from_str(&extension, true).map_err(|_| {
                    Usage(format!(
                        "cannot draw a .{extension} file; end its name in .svg, .png or .pdf"
                    ))
                })?
            }
        };
        if self.dpi.is_some() && format != Format::Png {
            Err(Usage("--dpi is for a PNG; an SVG or a PDF is sharp at any size".to_owned()))
        } else if self.save.path().is_none() && io::stdout().is_terminal() {
            Err(Usage("a picture needs a file: add -o board.pdf, .svg or .png".to_owned()))
        } else {
            Ok(format)
        }
    }

    fn draw(&self) -> Result<Picture> {
        if self.distribution {
            return Ok(self.plot()?.with_paper(self.paper()).with_ink(self.ink()).draw());
        }
        if !self.more.is_empty() {
            let help = "a page holds one board; only --distribution takes several games";
            return Err(Usage(help.to_owned()).into());
        }
        let game = self.game.load()?;
        let board = self.board(&game);
        let picture = if self.heat_map { board.draw_heat_map() } else { board.draw() }?;
        warn_of_small_cells(&picture);
        warn_of_flaws(&game);
        Ok(picture)
    }

    fn plot(&self) -> Result<LengthPlot> {
        let reader = self.game.overrides.reader()?;
        let sources = iter::once(self.game.source()).chain(self.more.iter().map(PathBuf::as_path));
        let games = sources.map(|source| Ok((source, game_args::load(source, &reader)?)));
        let games = games.collect::<Result<Vec<_>>>()?;
        let mut plot: Option<LengthPlot> = None;
        for (source, game) in &games {
            // A file that began as a copy of another often keeps its name.
            let namesakes = games.iter().filter(|(_, other)| other.name() == game.name()).count();
            let source = source.to_string_lossy();
            let name = game.name().filter(|_| namesakes == 1).unwrap_or(&source);
            let longer = match plot {
                Some(plot) => plot.with_variant(name, game.variant()),
                None => LengthPlot::new(name, game.variant()),
            };
            plot = Some(longer.with_context(|| source.into_owned())?);
        }
        Ok(plot.expect("there is always a first game"))
    }

    fn board(&self, game: &GameFile) -> BoardPicture {
        let mut picture = BoardPicture::new(game.variant())
            .with_columns(game.columns())
            .with_labels(game.labels())
            .with_paper(self.paper())
            .with_ink(self.ink());
        if let Some(name) = game.name() {
            picture = picture.with_name(name);
        }
        if let Some(sentences) = game.instructions() {
            picture = picture.with_instructions(sentences);
        }
        picture
    }

    fn paper(&self) -> ladders_render::Paper {
        match self.paper {
            Paper::A4 => ladders_render::Paper::A4,
            Paper::A3 => ladders_render::Paper::A3,
            Paper::Letter => ladders_render::Paper::Letter,
        }
    }

    fn ink(&self) -> Ink {
        if self.low_ink { Ink::Low } else { Ink::Full }
    }
}

/// A flawed game is still drawn, since the picture may help to mend it.
fn warn_of_flaws(game: &GameFile) {
    match check(game.variant(), Limits::default()) {
        Ok(warnings) => warnings.iter().for_each(output::warn),
        Err(unwinnable) => output::warn(unwinnable),
    }
}

fn warn_of_small_cells(picture: &Picture) {
    if let Some(side) = cell_millimetres(picture).filter(|&side| side < SMALLEST_CELL) {
        output::warn(format_args!(
            "the cells print only {side:.1} mm wide; --paper and --columns change that"
        ));
    }
}
