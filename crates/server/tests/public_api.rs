//! Every public item of the server, used as an outsider would. Add to it, but change nothing here.

use std::error::Error;
use std::net::SocketAddr;
use std::time::Duration;

use ladders_rules::{Overshoot, RuleSet};
use ladders_server::{ServeError, Server, ServerBuilder, StoreError};

#[tokio::test]
async fn a_server_is_set_up_run_and_stopped() -> Result<(), Box<dyn Error + Send + Sync>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("games.db").display().to_string();
    let builder: ServerBuilder = Server::builder(&file)
        .with_rules(|rules: RuleSet| rules.with_overshoot(Overshoot::Allow))
        .with_bot_pause(Duration::ZERO)
        .with_max_rolls(99u32)
        .with_rate_limit(false)
        .with_proxy(false);
    let server: Server = tokio::spawn(builder.bind("127.0.0.1:0")).await??;
    let address: SocketAddr = server.address();
    assert_eq!((address.ip().is_loopback(), server.network_url()), (true, None::<&str>));

    let taken = Server::builder(file).bind(&address.to_string()).await;
    assert!(matches!(taken, Err(ServeError::Listen { address: _, cause: std::io::Error { .. } })));
    tokio::spawn(server.run_until(async {})).await?;
    Ok(())
}

#[test]
fn each_error_names_its_cause() {
    let text = || "this".to_owned();
    for (cause, part) in [
        (StoreError::Location { reason: text() }, "this"),
        (StoreError::Unavailable { reason: text() }, "this"),
        (StoreError::NewerSchema { found: 99u32, known: 1u32 }, "99"),
        (StoreError::ForeignDatabase, "other program"),
        (StoreError::MissingEntry { game: text(), number: 99u32 }, "99"),
        (StoreError::Nul, "NUL"),
    ] {
        assert!(ServeError::Location(cause.clone()).to_string().contains(part));
        assert!(ServeError::Store { location: text(), cause }.to_string().contains(part));
    }
}

#[test]
fn games_can_be_kept_for_a_time() {
    let builder: ServerBuilder = Server::builder("games.db").with_retention(Duration::from_secs(9));
    assert!(format!("{builder:?}").contains("9s"));
}
