//! Each written input that the tests of release 0.1.0 accept, with the whole game and the warnings
//! that the release made of it. The file never changes.

use ladders_files::Reader;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Recorded {
    text: Option<String>,
    /// In place of `text`, for an encoding other than UTF-8.
    bytes: Option<Vec<u8>>,
    #[serde(default)]
    overrides: Vec<(String, String)>,
    game: Value,
    warnings: Value,
}

#[test]
fn what_the_first_release_read_reads_the_same() {
    let differs = |line: &str| {
        let recorded: Recorded = serde_json::from_str(line).unwrap();
        let bytes = recorded.text.map(String::into_bytes).or(recorded.bytes).unwrap();
        let add =
            |reader: Reader, (key, value): &(String, String)| reader.with_override(key, value);
        let reader = recorded.overrides.iter().try_fold(Reader::new(), add).unwrap();
        let got = match reader.read(&bytes) {
            Ok(reading) => {
                // The release was silent about keys that are not its own.
                let warnings = reading.warnings().iter().filter(|it| it.code() != "key_guessed");
                json!([reading.game(), Vec::from_iter(warnings)])
            }
            Err(error) => json!(error.to_string()),
        };
        (got != json!([recorded.game, recorded.warnings]))
            .then(|| format!("{}\n=> {got}", String::from_utf8_lossy(&bytes)))
    };
    let wrong = Vec::from_iter(include_str!("corpus.jsonl").lines().filter_map(differs));
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}
