//! What the routes of one node share.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::OptionFuture;
use ladders_store::internal::Store;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::limits;
use crate::metrics::Metrics;
use crate::rooms::Rooms;
use crate::rulebook::Rulebook;
use crate::throttle::{Client, Places, Throttle};
use crate::workers::Workers;

#[derive(Debug)]
pub(crate) struct Settings {
    pub(crate) bot_pause: Duration,
    pub(crate) max_rolls: u32,
    pub(crate) rate_limit: bool,
    pub(crate) behind_proxy: bool,
    /// How long a game is kept after the last thing that happened in it. `None` is for ever.
    pub(crate) keep_for: Option<Duration>,
}

pub(crate) struct App {
    pub(crate) settings: Settings,
    /// Where other devices can open the page.
    pub(crate) network_url: Option<String>,
    pub(crate) rulebook: Arc<Rulebook>,
    pub(crate) rooms: Rooms,
    pub(crate) workers: Workers,
    pub(crate) requests: Throttle,
    pub(crate) new_games: Throttle,
    pub(crate) streams: Arc<Places>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) shutdown: CancellationToken,
}

impl App {
    pub(crate) fn new(
        settings: Settings,
        rulebook: Rulebook,
        store: Store,
        network_url: Option<String>,
    ) -> Self {
        let (rulebook, metrics) = (Arc::new(rulebook), Arc::new(Metrics::new()));
        Self {
            rooms: Rooms::new(
                store,
                Arc::clone(&rulebook),
                settings.bot_pause,
                Arc::clone(&metrics),
            ),
            settings,
            network_url,
            rulebook,
            workers: Workers::for_this_machine(),
            requests: Throttle::new("requests", limits::REQUESTS),
            new_games: Throttle::new("new games", limits::NEW_GAMES),
            streams: Places::new(limits::STREAMS, limits::STREAMS_PER_ADDRESS),
            metrics,
            shutdown: CancellationToken::new(),
        }
    }

    pub(crate) fn client_at(&self, address: IpAddr) -> Client {
        if self.settings.rate_limit { Client::at(address) } else { Client::UNLIMITED }
    }

    /// The node's work in the background, until shutdown.
    pub(crate) async fn keep_up(self: Arc<Self>) {
        let forget_clients = async {
            loop {
                sleep(Duration::from_secs(30)).await;
                self.requests.forget_idle();
                self.new_games.forget_idle();
            }
        };
        let erase = OptionFuture::from(self.settings.keep_for.map(|it| self.rooms.erase_after(it)));
        let upkeep = async { tokio::join!(self.rooms.keep_up(), forget_clients, erase) };
        self.shutdown.run_until_cancelled(upkeep).await;
        self.rooms.close();
    }
}
