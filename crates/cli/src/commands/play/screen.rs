//! What the players see between rolls.

use std::io::{self, IsTerminal, Write};

use anstream::AutoStream;
use anstream::adapter::strip_str;
use anstyle::Style;
use anyhow::Result;
use ladders_analysis::AnalysisError;
use ladders_render::TerminalPicture;
use ladders_render::internal::cut_to_width;
use ladders_rules::{Need, Question};

use super::chances::Chances;
use super::frame::{self, Message};
use super::question;
use super::session::Session;
use crate::game_report::{outcome, picture, roll_line, seat_notes, table_note};
use crate::output::{self, BOLD, WARNING};
use crate::terminal::Terminal;

const KEYS: &str = "Enter rolls, or type a real roll; u undo, a auto, q quit";
const KEYS_AT_A_QUESTION: &str = "A number answers; h hint, u undo, a auto, q quit";
const KEYS_AT_A_CARD: &str = "Enter shows the answer, a number says how it went; u undo, q quit";

/// On a shorter terminal, the keys give way to a message.
const ROOMY_HEIGHT: usize = 24;

const FAINT: Style = Style::new().dimmed();
const TO_TOP: &str = "\x1b[H";
const CLEAR_TO_NEXT_LINE: &str = "\x1b[K\n";
const CLEAR_BELOW: &str = "\x1b[J";

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// One frame that fills the terminal, drawn over the last.
    Redraw,
    /// The new rolls and the board, below the last ones.
    Scroll,
    /// Nobody is looking: the input is a script, and the output a document.
    Hidden,
}

pub struct Screen {
    mode: Mode,
    /// Standard output is kept for the result when a program or a file will read it.
    on_stderr: bool,
    chances: Chances,
    /// Said again at the end, where the frames have covered it.
    seed_note: Option<String>,
    /// Shown once, with the next frame.
    messages: Vec<Message>,
    /// How many of the standing rolls have scrolled by, and the version of the last board.
    scrolled: usize,
    version: Option<u64>,
    /// The versions of the game at which the card was turned over, and a hint was asked for.
    turned_over: Option<u64>,
    hinted: Option<u64>,
}

impl Screen {
    /// The `warnings` and the `seed_note` have been printed, and are repeated if frames cover them.
    pub fn new(
        session: &Session,
        json: bool,
        warnings: Vec<String>,
        seed_note: Option<String>,
    ) -> Result<Self> {
        let typed = io::stdin().is_terminal();
        let mut screen = Self {
            mode: if json && !typed { Mode::Hidden } else { Mode::Scroll },
            on_stderr: json || typed && !io::stdout().is_terminal(),
            chances: Chances::new(session.game.variant(), session.bots.strategy),
            seed_note: None,
            messages: Vec::new(),
            scrolled: 0,
            version: None,
            turned_over: None,
            hinted: None,
        };
        let terminal = screen.terminal();
        if typed && terminal.redraws {
            screen.mode = Mode::Redraw;
            screen.seed_note = seed_note;
            screen.messages.extend(warnings.into_iter().map(|warning| (WARNING, warning)));
            // What is on the screen moves into the scrollback, instead of being drawn over.
            screen.write(&"\n".repeat(terminal.height - 1))?;
        } else if screen.mode == Mode::Scroll {
            screen.write(&format!("{}\n{KEYS}\n", title(session)))?;
        }
        Ok(screen)
    }

    pub fn redraws(&self) -> bool {
        self.mode == Mode::Redraw
    }

    /// Whether the final frame is the command's result.
    pub fn is_on_stdout(&self) -> bool {
        !self.on_stderr
    }

    /// Adds a line to the next frame.
    pub fn say(&mut self, message: String) {
        self.messages.push((Style::new(), message));
    }

    /// Warns where it will be seen.
    pub fn warn(&mut self, message: String) {
        match self.mode {
            Mode::Redraw => self.messages.push((WARNING, message)),
            Mode::Scroll | Mode::Hidden => output::warn(message),
        }
    }

    /// Shows the answer on the card, for as long as its question waits.
    pub fn turn_card_over(&mut self, session: &Session) {
        self.turned_over = Some(session.game.version());
    }

    /// Shows what each option leads to, for as long as the question waits.
    pub fn hint(&mut self, session: &Session) {
        self.hinted = Some(session.game.version());
    }

    /// Shows the game, and asks for the next line of input.
    pub fn ask(&mut self, session: &Session) -> Result<()> {
        let game = &session.game;
        let player = game.current_player().filter(|_| session.goes_on());
        let name = cut_to_width(player.unwrap_or_default(), self.terminal().width / 2);
        let prompt = match (session.question(), game.need()) {
            _ if player.is_none() => "u to undo, Enter to leave> ".to_owned(),
            (Some(asked), _) => {
                self.put(session, &asked);
                format!("{name} to answer (1-{})> ", asked.options().len())
            }
            (_, Ok(Need::Roll(dice))) if dice != *game.variant().dice() => {
                format!("{name} to roll {}> ", cut_to_width(&dice.to_string(), 24))
            }
            _ => format!("{name} to roll> "),
        };
        // Nobody's Enter will end the line of a prompt that a script answers.
        let end = if io::stdin().is_terminal() { "" } else { "\n" };
        self.draw(session, &format!("{BOLD}{prompt}{BOLD:#}{end}"))
    }

    /// Leaves the prompt's line, where the end of input has left a terminal's cursor.
    pub fn end_prompt(&self) -> Result<()> {
        if io::stdin().is_terminal() { self.write("\n") } else { Ok(()) }
    }

    /// Shows the game while a bot is about to roll.
    pub fn watch(&mut self, session: &Session) -> Result<()> {
        let name = session.game.current_player().unwrap_or_default();
        self.draw(session, &cut_to_width(&format!("{name} rolls..."), self.terminal().width))
    }

    /// Shows how the game was left.
    pub fn finish(&mut self, session: &Session) -> Result<()> {
        session.warnings().for_each(|warning| self.warn(warning));
        self.messages.extend(self.seed_note.take().map(|note| (FAINT, note)));
        if let Some(command) = session.resume_command().filter(|_| session.goes_on()) {
            self.say(format!("Saved. To go on: {command}"));
        }
        self.messages.push((BOLD, outcome(&session.game)));
        self.draw(session, "")
    }

    fn put(&mut self, session: &Session, asked: &Question) {
        let (game, now) = (&session.game, Some(session.game.version()));
        let hints = (self.hinted == now).then(|| self.chances.of_options(game));
        if hints == Some(None) {
            self.messages.push((WARNING, "There is no hint: the game is too large.".to_owned()));
        }
        let hints = hints.flatten().unwrap_or_default();
        self.messages.extend(question::lines(game, asked, self.turned_over == now, &hints));
    }

    fn draw(&mut self, session: &Session, prompt: &str) -> Result<()> {
        if self.mode == Mode::Hidden {
            self.messages.clear();
            return Ok(());
        }
        let chances = self.chances.of_seats(&session.game).unwrap_or_else(|error| {
            let why = match error {
                AnalysisError::TooMuchWork { .. } => "the game is too large".to_owned(),
                error => error.to_string(),
            };
            self.messages.push((FAINT, format!("No win chances are shown: {why}.")));
            Vec::new()
        });
        let (game, terminal) = (&session.game, self.terminal());
        let board = picture(session.file(), game, &terminal).with_notes(seat_notes(game, &chances));
        self.messages.splice(..0, table_note(game).map(|note| (Style::new(), note)));
        let keys = match session.question() {
            Some(asked) if asked.card().is_some() => KEYS_AT_A_CARD,
            Some(_) => KEYS_AT_A_QUESTION,
            None => KEYS,
        };
        let mut frame = if self.redraws() {
            let has_room = self.messages.is_empty() || terminal.height >= ROOMY_HEIGHT;
            if has_room && session.goes_on() && !prompt.is_empty() {
                self.messages.push((FAINT, keys.to_owned()));
            }
            frame::lay_out(&terminal, &title(session), board, game.history(), &self.messages)
        } else {
            // The usual keys were listed at the start.
            if keys != KEYS && !prompt.is_empty() {
                self.messages.push((FAINT, keys.to_owned()));
            }
            self.news(session, &board)
        };
        self.messages.clear();
        frame += prompt;
        if !terminal.colour {
            frame = strip_str(&frame).to_string();
        }
        if self.redraws() {
            frame = format!("{TO_TOP}{}{CLEAR_BELOW}", frame.replace('\n', CLEAR_TO_NEXT_LINE));
        }
        self.write(&frame)
    }

    /// What has changed since the last frame.
    fn news(&mut self, session: &Session, board: &TerminalPicture) -> String {
        let game = &session.game;
        let new = &game.history()[self.scrolled.min(game.history().len())..];
        self.scrolled = game.history().len();
        let mut news: String = new.iter().map(|turn| roll_line(turn, 1) + "\n").collect();
        if self.version.replace(game.version()) != Some(game.version()) {
            news += &board.to_string();
        }
        for (style, message) in &self.messages {
            news += &format!("{style}{}{style:#}\n", output::printable(message));
        }
        news
    }

    fn terminal(&self) -> Terminal {
        if self.on_stderr { Terminal::stderr() } else { Terminal::stdout() }
    }

    fn write(&self, text: &str) -> Result<()> {
        // Colour has been dealt with; the cursor must move even where there is none.
        let mut stream: Box<dyn Write> = match self.on_stderr {
            true => Box::new(AutoStream::always(io::stderr())),
            false => Box::new(AutoStream::always(io::stdout())),
        };
        stream.write_all(text.as_bytes())?;
        Ok(stream.flush()?)
    }
}

fn title(session: &Session) -> String {
    let file = session.file();
    format!("{}: {}", file.name().unwrap_or("Snakes and Ladders"), file.variant())
}
