//! Checking a draft, with the overrides, and making a game of it.

use ladders_board::Board;
use ladders_dice::DiceSpec;
use ladders_rules::{RuleFault, RuleSet, Variant};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::board;
use super::draft::{Draft, Promise};
use super::jump_keys::JumpKeys;
use super::key::Key;
use super::label::Kind;
use super::settings::Settings;
use crate::game_file::{checked_columns, checked_name};
use crate::{FileError, FileFault, FileWarning, GameFile};

/// This many faults may be slips, however short the file.
const FEW_SLIPS: usize = 12;

/// What the caller asks of every game that is read.
#[derive(Clone, Debug)]
pub(crate) struct Options {
    pub overrides: Settings,
    pub max_size: u32,
    pub keeps_jumps: bool,
    pub jump_keys: JumpKeys,
}

pub(crate) fn assemble(
    mut draft: Draft,
    text: &str,
    options: &Options,
) -> Result<(GameFile, Vec<FileWarning>), FileError> {
    if draft.has_too_many_jumps() {
        let message = format!("there are more jumps than the limit of {} cells", Board::MAX_SIZE);
        return Err(FileFault::new(message).into());
    }
    settle(&mut draft, options);
    let jumps = draft.jumps.len();
    if !options.keeps_jumps {
        draft.jumps.clear();
    }

    let name = draft.settings.get(Key::NAME).and_then(Value::as_str).map(checked_name);
    let name = kept(&mut draft, Key::NAME, name).flatten();
    let columns = draft.settings.number(Key::COLUMNS).map(|n| checked_columns(n as u32));
    let columns = kept(&mut draft, Key::COLUMNS, columns);
    let dice: DiceSpec = table(&mut draft, "dice");
    let rules: RuleSet = table(&mut draft, "rules");
    let variant = board::build(&mut draft, options.max_size)
        .and_then(|board| with_rules(&mut draft, Variant::new(board).with_dice(dice), rules));
    if let Some(variant) = variant.filter(|_| draft.faults.is_empty()) {
        return Ok((GameFile { name, columns, ..GameFile::new(variant) }, draft.warnings));
    }
    let (faults, few) = (draft.faults.count(), if jumps == 0 { 4 } else { FEW_SLIPS });
    let is_mostly_faults = faults * 2 > jumps && faults > few;
    Err(FileError { is_mostly_faults, ..draft.faults.into_error(text) })
}

/// Checks what the file says about itself, and applies the overrides.
pub(crate) fn settle(draft: &mut Draft, options: &Options) {
    check_promises(draft);
    settle_shape(draft);
    draft.settings.override_with(&options.overrides);
}

/// The value of a key that was checked, or its fault.
fn kept<T>(draft: &mut Draft, key: Key, checked: Option<Result<T, FileFault>>) -> Option<T> {
    checked?.map_err(|fault| draft.faults.add(draft.settings.at(key), fault)).ok()
}

/// Holds the counts that the file states against the jumps that it lists.
fn check_promises(draft: &mut Draft) {
    // A jump that could not be read would make every count look wrong.
    if !draft.faults.is_empty() {
        return;
    }
    let is_snake = |kind: Option<Kind>, falls| kind.map_or(falls, |kind| kind == Kind::Snake);
    let all = draft.jumps.len();
    let snakes = draft.jumps.iter().filter(|w| is_snake(w.kind, w.jump.is_snake())).count();
    for Promise { kind, count, at } in std::mem::take(&mut draft.promises) {
        let (what, found) = match kind {
            Some(Kind::Snake) => ("snakes", snakes),
            Some(Kind::Ladder) => ("ladders", all - snakes),
            None => ("jumps", all),
        };
        if count != found as u64 {
            draft.fault(at, format!("this counts {count} {what}, but the file has {found}"));
        }
    }
}

/// Takes the size from a matrix, or from rows and columns.
fn settle_shape(draft: &mut Draft) {
    let [size, rows, columns] =
        [Key::SIZE, Key::ROWS, Key::COLUMNS].map(|key| draft.settings.number(key));
    let matrix = draft.matrix.map(|(rows, columns)| (rows as u64, columns as u64));
    let Some((rows, columns)) = matrix.or(rows.zip(columns)) else { return };
    let cells = rows * columns;
    match size {
        None => draft.settings.imply(Key::SIZE, cells),
        Some(side) if side == rows && side == columns => draft.settings.imply(Key::SIZE, cells),
        // The top row of a drawing may be short.
        Some(size)
            if size == cells || matrix.is_none() && size.div_ceil(columns.max(1)) == rows => {}
        Some(size) => {
            let message =
                format!("size is {size}, but {rows} rows of {columns} make {cells} cells");
            draft.faults.add(draft.settings.at(Key::SIZE), FileFault::new(message));
            draft.settings.imply(Key::SIZE, cells.max(size));
        }
    }
    // In a matrix the pawn stands on the first cell, as in the exercises that use one.
    for (key, number) in [(Key::START, 1), (Key::COLUMNS, columns)] {
        if matrix.is_some() && draft.settings.get(key).is_none() {
            draft.settings.imply(key, number);
        }
    }
}

/// The dice or the rules, as their own crate checks them. Each key is tried alone first, so that
/// every fault is found, and on its line.
fn table<T: DeserializeOwned + Default>(draft: &mut Draft, name: &str) -> T {
    let read = |table: Map<String, Value>| serde_json::from_value::<T>(table.into());
    let (mut sound, mut last) = (Map::new(), None);
    for key in Key::under(name) {
        let Some(value) = draft.settings.get(key) else { continue };
        let entry = Map::from_iter([(key.name().to_owned(), value.clone())]);
        match read(entry.clone()) {
            Ok(_) => {
                sound.extend(entry);
                last = draft.settings.at(key);
            }
            Err(error) => draft.faults.add(draft.settings.at(key), FileFault::new(error)),
        }
    }
    read(sound).map_err(|error| draft.faults.add(last, FileFault::new(error))).unwrap_or_default()
}

fn with_rules(draft: &mut Draft, variant: Variant, rules: RuleSet) -> Option<Variant> {
    let error = match variant.with_rules(rules.clone()) {
        Ok(variant) => return Some(variant),
        Err(error) => error,
    };
    for fault in error.faults() {
        let cell = match *fault {
            RuleFault::CellOutOfRange { cell, .. }
            | RuleFault::CellNotInPlay { cell, .. }
            | RuleFault::CellOnJump { cell, .. }
            | RuleFault::SkipAndAgain { cell } => Some(cell),
            _ => None,
        };
        draft.faults.add_with(|| {
            let again = cell.is_some_and(|cell| rules.again_cells().contains(&cell));
            let at = draft.settings.at(if again { Key::AGAIN_CELLS } else { Key::SKIP_CELLS });
            (at, FileFault::new(fault).with_cells(cell))
        });
    }
    None
}
