//! One game from several files. What each file states is merged as JSON, which is then read like
//! any file, so that no key of any format can be lost.

use serde_json::{Map, Value, json};

use crate::keys::KEYS;
use crate::read::assemble::{self, Options};
use crate::read::decode::decode;
use crate::read::draft::Draft;
use crate::read::jump_keys::JumpKeys;
use crate::read::label::Kind;
use crate::read::node::Node;
use crate::text::printable;
use crate::{FileError, FileFault, FileWarning, GameFile, parsed, recognise, strict};

/// The keys that one file states.
type Stated = Map<String, Value>;

/// The joined game as JSON, and the warnings of its files.
pub(crate) fn files(
    files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    options: &Options,
) -> Result<(String, Vec<FileWarning>), FileError> {
    let (mut game, mut warnings, mut has_found_keys) = (Stated::new(), Vec::new(), false);
    for (name, bytes) in files {
        let mut add = || {
            let (text, warning) = decode(bytes.as_ref())?;
            // A file of settings has none of the keys that the user has named.
            let keys = &options.jump_keys;
            let mut draft = match keys.are_given().then(|| recognise::draft(&text, keys)) {
                Some(Ok(draft)) => draft,
                _ if let Some(outcome) = strict::read(&text, options) => {
                    return Ok(merge(&mut game, stated_strictly(&outcome?.0, &text))?);
                }
                _ => recognise::draft(&text, &JumpKeys::default())?,
            };
            assemble::settle(&mut draft, options);
            if !draft.faults.is_empty() {
                return Err(draft.faults.into_error(&text));
            }
            merge(&mut game, stated(&draft))?;
            has_found_keys |= draft.has_found_keys;
            warnings.extend(draft.warnings.into_iter().chain(warning));
            Ok(())
        };
        add().map_err(|mut error: FileError| {
            let name = printable(name.as_ref(), 200);
            error.faults.iter_mut().for_each(|it| it.message = format!("{name}: {}", it.message));
            error
        })?;
    }
    if options.jump_keys.are_given() && !has_found_keys {
        return Err(options.jump_keys.not_found().into());
    }
    Ok((Value::from(game).to_string(), warnings))
}

fn stated(draft: &Draft) -> Stated {
    let of = |kind| Vec::from_iter(draft.jumps_of(kind));
    let [snakes, ladders] = [Kind::Snake, Kind::Ladder].map(Some).map(of);
    let mut game = json!({ "jumps": of(None), "snakes": snakes, "ladders": ladders });
    for (key, value) in draft.settings.iter().filter(|(_, value)| !value.is_null()) {
        match KEYS.keys.iter().find(|it| it.takes.keys().iter().any(|it| it.name == key.name())) {
            Some(table) => game[table.name][key.name()] = value.clone(),
            None => game[key.name()] = value.clone(),
        }
    }
    let mut stated: Stated = serde_json::from_value(game).expect("it is an object");
    // `rows` is no key of the format, and has done its work once there is a size.
    if stated.contains_key("size") {
        stated.remove("rows");
    }
    stated
}

/// The canonical form of `game`, less the defaults that its `text` leaves unsaid.
fn stated_strictly(game: &GameFile, text: &str) -> Stated {
    fn drop_unsaid(table: &mut Stated, defaults: &Value, written: Option<&Node<'_>>) {
        table.retain(|key, value| {
            let entry = written.and_then(|node| node.get(key));
            if let Value::Object(inner) = value {
                drop_unsaid(inner, &defaults[key], entry);
            }
            // Its own chains have been followed already.
            key != "chains" && entry.is_some() || *value != defaults[key]
        });
    }
    let root = parsed::either(text).and_then(Result::ok);
    let defaults = json!(serde_json::from_str::<GameFile>("{}").expect("every key is optional"));
    let mut stated = serde_json::from_value(json!(game)).expect("a game is an object");
    drop_unsaid(&mut stated, &defaults, root.as_ref());
    stated
}

/// Adds what `file` states to `game`. Jumps and house rules add up; other keys must agree.
fn merge(game: &mut Stated, file: Stated) -> Result<(), FileFault> {
    for (key, new) in file {
        let adds_up = matches!(&*key, "jumps" | "snakes" | "ladders" | "house_rules");
        match (game.get_mut(&key), new) {
            (None, new) => drop(game.insert(key, new)),
            (Some(old), new) if *old == new => {}
            (Some(Value::Array(old)), Value::Array(new)) if adds_up => old.extend(new),
            (Some(Value::Object(old)), Value::Object(new)) => merge(old, new)?,
            (Some(old), new) => {
                let [key, old, new] =
                    [key, old.to_string(), new.to_string()].map(|it| printable(&it, 40));
                let fault = FileFault::new(format!("{key} is {new}, but {old} in an earlier file"));
                return Err(fault
                    .with_help("make them agree, or give the flag of that name if there is one"));
            }
        }
    }
    Ok(())
}
