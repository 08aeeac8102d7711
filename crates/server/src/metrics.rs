//! The figures behind `/metrics`. No label comes from a client, so their number is bounded.

use std::time::Duration;

use prometheus_client::encoding::{EncodeLabelSet, text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

use crate::hosted::{By, Entry, Fact};

pub(crate) struct Metrics {
    requests: Family<RequestLabels, Histogram, fn() -> Histogram>,
    games: Counter,
    abandoned: Counter,
    rolls: Counter,
    automatic_rolls: Counter,
    pub(crate) conflicts: Counter,
    pub(crate) store_errors: Counter,
    pub(crate) damaged: Counter,
    pub(crate) games_in_memory: Gauge,
    pub(crate) streams: Gauge,
    pub(crate) jobs: Gauge,
    registry: Registry,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: String,
    status: u16,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
            let metric = M::default();
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("ladders");
        let to = &mut registry;
        let buckets: fn() -> Histogram = || Histogram::new(exponential_buckets(0.000_25, 2.0, 16));
        let requests = Family::new_with_constructor(buckets);
        to.register("request_seconds", "Time until the head of the answer", requests.clone());
        Self {
            requests,
            games: add(to, "games", "Games created"),
            abandoned: add(to, "abandoned_games", "Games closed before their end"),
            rolls: add(to, "rolls", "Rolls stored"),
            automatic_rolls: add(to, "automatic_rolls", "Rolls made for bots and absent players"),
            conflicts: add(to, "write_conflicts", "Writes that lost a race"),
            store_errors: add(to, "store_errors", "Calls to the store that failed"),
            damaged: add(to, "damaged_loads", "Attempts to load a damaged game"),
            games_in_memory: add(to, "games_in_memory", "Games in this node's memory"),
            streams: add(to, "streams", "Open event streams"),
            jobs: add(to, "jobs", "Analyses, pictures and the like that are being worked on"),
            registry,
        }
    }

    pub(crate) fn observe(&self, route: &str, status: u16, took: Duration) {
        let labels = RequestLabels { route: route.to_owned(), status };
        self.requests.get_or_create(&labels).observe(took.as_secs_f64());
    }

    /// Counts the facts of an entry that this node has stored.
    pub(crate) fn count(&self, entry: &Entry) {
        for fact in &entry.facts {
            match fact {
                Fact::Created(_) => self.games.inc(),
                Fact::Rolled(_) => {
                    self.automatic_rolls.inc_by((entry.by != Some(By::Player)).into());
                    self.rolls.inc()
                }
                Fact::Abandoned(_) => self.abandoned.inc(),
                _ => continue,
            };
        }
    }

    pub(crate) fn encode(&self) -> String {
        let mut encoded = String::new();
        text::encode(&mut encoded, &self.registry).expect("writing to a string cannot fail");
        encoded
    }
}
