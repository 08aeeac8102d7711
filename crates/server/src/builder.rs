use std::fmt;
use std::time::Duration;

use ladders_rules::{RuleSet, Rules};
use ladders_store::internal::Store;
use tokio::net::TcpListener;

use crate::app::{App, Settings};
use crate::rulebook::Rulebook;
use crate::{ServeError, Server, limits, network};

/// The settings of a [`Server`], from [`Server::builder`].
#[must_use]
pub struct ServerBuilder {
    store: String,
    rulebook: Rulebook,
    settings: Settings,
}

impl Server {
    /// Settings for a node that keeps its games in `store`: a SQLite file, or a `postgres://` URL
    /// that any number of nodes may share.
    pub fn builder(store: impl Into<String>) -> ServerBuilder {
        let settings = Settings {
            bot_pause: Duration::from_millis(limits::BOT_PAUSE_MS),
            max_rolls: limits::MAX_ROLLS,
            rate_limit: true,
            behind_proxy: false,
            keep_for: None,
        };
        ServerBuilder { store: store.into(), rulebook: Rulebook::new(|rules| rules), settings }
    }
}

impl ServerBuilder {
    /// Plays and analyses every game by what `rules` makes of the game's built-in rules, as in
    /// `|rules| rules.with_house_rule(MyRule)`.
    ///
    /// A stored game names its policies, and a server with others refuses to load it.
    pub fn with_rules<R: Rules>(
        self,
        rules: impl Fn(RuleSet) -> R + Send + Sync + 'static,
    ) -> Self {
        Self { rulebook: Rulebook::new(rules), ..self }
    }

    /// Sets how long a bot waits before it rolls, so that people can follow. It is 0.8 seconds at
    /// first. Bots hardly wait when no person is left in their game.
    pub fn with_bot_pause(mut self, pause: Duration) -> Self {
        self.settings.bot_pause = pause;
        self
    }

    /// Sets the number of rolls after which a new game is abandoned. It is 50,000 at first.
    pub fn with_max_rolls(mut self, rolls: u32) -> Self {
        self.settings.max_rolls = rolls;
        self
    }

    /// Turns the limits on each client's address on or off. They are on at first.
    pub fn with_rate_limit(mut self, on: bool) -> Self {
        self.settings.rate_limit = on;
        self
    }

    /// Takes a client's address from the last entry of `X-Forwarded-For`. It is off at first; turn
    /// it on only if every request comes through a proxy that writes that entry.
    pub fn with_proxy(mut self, on: bool) -> Self {
        self.settings.behind_proxy = on;
        self
    }

    /// Erases each game that nothing has happened in for this long, at the start and then every
    /// hour. By default no game is erased.
    pub fn with_retention(mut self, idle: Duration) -> Self {
        self.settings.keep_for = Some(idle);
        self
    }

    /// Listens on `address`, such as `127.0.0.1:8080`, and opens the store. Port 0 picks a free one.
    ///
    /// # Errors
    ///
    /// If it cannot listen there, or the store's location is malformed or cannot be opened.
    pub async fn bind(self, address: &str) -> Result<Server, ServeError> {
        let location = Store::describe(&self.store).map_err(ServeError::Location)?;
        let cannot_listen = |cause| ServeError::Listen { address: address.to_owned(), cause };
        let listener = TcpListener::bind(address).await.map_err(cannot_listen)?;
        let address = listener.local_addr().map_err(cannot_listen)?;
        let store = Store::open(&self.store).await;
        let store = store.map_err(|cause| ServeError::Store { location, cause })?;
        tracing::info!(store = store.to_string(), "games are kept in the store");

        // Behind a proxy, the node's own address is not for clients to know.
        let network_url = if self.settings.behind_proxy { None } else { network::url(address) };
        Ok(Server::new(
            listener,
            address,
            App::new(self.settings, self.rulebook, store, network_url),
        ))
    }
}

/// It leaves out the store's location, which may hold a password.
impl fmt::Debug for ServerBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ServerBuilder").field("settings", &self.settings).finish_non_exhaustive()
    }
}
