//! Serves games by a house rule of your own. Rolls, bots, records and analysis all obey it.
//!
//! Given an address, such as `127.0.0.1:8080`, it serves until Ctrl-C. Without one it asks itself
//! one question, and exits.

use std::error::Error;

use ladders_rules::{Context, HouseRule, Landing};
use ladders_server::Server;
use serde_json::{Value, json};

/// Each player shrugs off their first snake.
struct Shield;

impl HouseRule for Shield {
    type Memory = bool;

    fn on_land(&self, _: &Context<'_>, landing: &mut Landing<'_>, spent: &mut bool) {
        if !*spent && landing.jump().is_some_and(|jump| jump.is_snake()) {
            landing.ignore_jump();
            *spent = true;
        }
    }
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let (address, folder) = (std::env::args().nth(1), tempfile::tempdir()?);
    let server = Server::builder(folder.path().join("games.db").to_string_lossy())
        .with_rules(|rules| rules.with_house_rule(Shield))
        .bind(address.as_deref().unwrap_or("127.0.0.1:0"))
        .await?;
    let url = format!("http://{}", server.address());
    println!("listening on {url}");

    if address.is_some() {
        server.run_until(async { tokio::signal::ctrl_c().await.unwrap_or_default() }).await;
    } else {
        tokio::spawn(server.run_until(std::future::pending()));
        let mean = tokio::task::spawn_blocking(move || mean_turns(&url)).await??;
        println!("With a shield, the classic board takes {mean} turns on average.");
    }
    Ok(())
}

fn mean_turns(url: &str) -> Result<Value, ureq::Error> {
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let answer = agent.post(format!("{url}/v1/analysis")).send_json(json!({ "game": "classic" }));
    let analysis: Value = answer?.body_mut().read_json()?;
    Ok(analysis["solo"]["turns"]["mean"].clone())
}
