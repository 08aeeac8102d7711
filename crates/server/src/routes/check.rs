//! Reading any file that the command reads.

use axum::Json;
use ladders_files::{FileError, GameFile, Reader};
use ladders_rules::{InForce, RuleSet, WrittenRules};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_axum::routes;

use super::Routes;
use super::extract::{Query, RawBody, Work};
use crate::limits;
use crate::problem::Problem;
use crate::rulebook::Rulebook;
use crate::workers::Lane;

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(check_file))
}

/// The command's flags that can decide whether a file is valid.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
struct Overrides {
    /// The number of cells, in place of the file's.
    #[param(value_type = Option<u32>)]
    size: Option<String>,
    /// `follow` flattens chains of jumps, and `reject` refuses them.
    chains: Option<String>,
}

impl Overrides {
    fn reader(&self) -> Result<Reader, FileError> {
        let given = [("size", &self.size), ("chains", &self.chains)].into_iter();
        let mut given = given.filter_map(|(key, value)| Some((key, value.as_ref()?)));
        let reader = Reader::new().with_max_size(limits::CELLS);
        given.try_fold(reader, |reader, (key, value)| reader.with_override(key, value))
    }
}

#[derive(Serialize, ToSchema)]
struct CheckedFile {
    /// The canonical game file.
    #[schema(value_type = Object)]
    game: GameFile,
    /// The same, as TOML.
    toml: String,
    warnings: Vec<Warning>,
    played: Played,
}

/// The rules by which this server plays the game. They differ from the file's if it has its own.
#[derive(Serialize, ToSchema)]
struct Played {
    /// As under `rules` in a game file, with the default where one of `custom` acts.
    #[schema(value_type = Object)]
    rules: RuleSet,
    house_rules: Vec<ToldRule>,
    /// The server's own rules, which are written in Rust.
    custom: Vec<CustomRule>,
}

#[derive(Serialize, ToSchema)]
struct ToldRule {
    name: String,
    sentence: String,
}

#[derive(Serialize, ToSchema)]
struct CustomRule {
    /// `overshoot`, `doubles`, `house_rule`, `table_rule` or `interaction`.
    slot: &'static str,
    name: String,
    #[schema(required = true)]
    sentence: Option<String>,
}

impl Played {
    fn new(in_force: &InForce) -> Self {
        let written = in_force.built_in().written_rules();
        let told = written.names().zip(written.sentences());
        let custom = in_force.custom().iter().map(|rule| CustomRule {
            slot: rule.slot(),
            name: rule.name().to_owned(),
            sentence: rule.sentence().map(str::to_owned),
        });
        Self {
            rules: in_force.built_in().clone().with_written_rules(WrittenRules::default()),
            house_rules: told
                .map(|(name, sentence)| ToldRule { name: name.to_owned(), sentence })
                .collect(),
            custom: custom.collect(),
        }
    }
}

#[derive(Serialize, ToSchema)]
struct Warning {
    /// As `ladders check` gives them, or `unwinnable` for a game that nobody can finish.
    code: &'static str,
    message: String,
    cells: Vec<u32>,
}

impl Warning {
    fn new(code: &'static str, message: impl ToString, cells: &[u32]) -> Self {
        Self { code, message: message.to_string(), cells: cells.to_vec() }
    }
}

/// Check and convert a game file
///
/// The body is a file in any form that `ladders check` reads. An invalid one is a 422 with `faults`.
#[utoipa::path(post, path = "/v1/check", params(Overrides),
    request_body(content = String, content_type = "application/octet-stream"),
    responses((status = 200, description = "The file is valid", body = CheckedFile)))]
async fn check_file(
    work: Work,
    Query(overrides): Query<Overrides>,
    RawBody(bytes): RawBody,
) -> Result<Json<CheckedFile>, Problem> {
    let job = move |rulebook: &Rulebook| {
        let reading = overrides.reader()?.read(bytes)?;
        let assumed = reading.warnings().iter().map(|it| Warning::new(it.code(), it, &[]));
        let mut warnings = Vec::from_iter(assumed);
        let game = reading.into_game();
        let variant = rulebook.variant(&game)?;
        match variant.warnings() {
            Ok(found) => {
                warnings.extend(found.iter().map(|it| Warning::new(it.code(), it, it.cells())));
            }
            // A designer must be able to open such a board in order to mend it.
            Err(unwinnable) => warnings.push(Warning::new("unwinnable", unwinnable, &[])),
        }
        Ok(CheckedFile {
            toml: game.to_toml(),
            game,
            warnings,
            played: Played::new(&variant.in_force()),
        })
    };
    work.run(Lane::Design, job).await.map(Json)
}

#[cfg(test)]
mod tests {
    use ladders_rules::{Collision, Context, Move, OvershootPolicy, Rules};
    use serde_json::json;

    use super::*;

    struct WrapAround;

    impl OvershootPolicy for WrapAround {
        fn resolve(&self, cx: &Context<'_>) -> Move {
            Move::To(cx.excess())
        }
    }

    #[test]
    fn the_rules_as_played_are_those_of_the_server() {
        let rules = RuleSet::new().with_overshoot(WrapAround).with_interaction(Collision::Bump);
        let played = json!(Played::new(&rules.in_force()));
        let custom = json!([{ "slot": "overshoot", "name": "wrap around", "sentence": null }]);
        assert_eq!((&played["custom"], &played["rules"]["collision"]), (&custom, &json!("bump")));
    }
}
