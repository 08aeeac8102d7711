//! `ladders serve`.

use std::io::{self, IsTerminal};
use std::time::Duration;

use ladders_server::Server;
use ladders_server::internal::{BOT_PAUSE_MS, MAX_ROLLS};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  ladders serve                                   Play in a browser on this computer
  ladders serve --listen 0.0.0.0:8080             Let phones on the same network join
  ladders serve --store postgres://db/ladders     Run one of several nodes";

/// Serve games, and a page to play and design them on
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The address to listen on; port 0 picks a free one
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    #[arg(env = "LADDERS_LISTEN")]
    listen: String,

    /// Where games are kept: a SQLite file, or a postgres:// URL
    #[arg(long, value_name = "FILE|URL", default_value = "ladders.db")]
    #[arg(env = "LADDERS_STORE", hide_env_values = true)]
    store: String,

    /// How long a bot waits before it rolls, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = BOT_PAUSE_MS)]
    bot_pause: u64,

    /// Abandon a game that has not ended after this many rolls
    #[arg(long, value_name = "N", default_value_t = MAX_ROLLS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_rolls: u32,

    /// Erase a game that nothing has happened in for this many days
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    keep_days: Option<u32>,

    /// Lift the limits on each client's address
    #[arg(long)]
    no_rate_limit: bool,

    /// Trust the last entry of X-Forwarded-For; only if every request comes through your proxy
    #[arg(long)]
    behind_proxy: bool,

    /// Log every request
    #[arg(long)]
    log_requests: bool,
}

/// It leaves out the store, which may hold a password.
impl std::fmt::Debug for Args {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Args").field("listen", &self.listen).finish_non_exhaustive()
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    start_log(if args.log_requests { Level::DEBUG } else { Level::INFO });
    // Each stream is an open file, and the usual soft limit is 1,024 or less.
    if let Err(error) = rlimit::increase_nofile_limit(1 << 16) {
        tracing::warn!(cause = error.to_string(), "cannot raise the limit on open files");
    }
    let runtime = tokio::runtime::Runtime::new()?;
    let served = runtime.block_on(serve(args));
    // An analysis that is still running has nobody left to answer.
    runtime.shutdown_timeout(Duration::from_secs(1));
    served
}

async fn serve(args: Args) -> anyhow::Result<()> {
    let mut builder = Server::builder(args.store)
        .with_bot_pause(Duration::from_millis(args.bot_pause))
        .with_max_rolls(args.max_rolls)
        .with_rate_limit(!args.no_rate_limit)
        .with_proxy(args.behind_proxy);
    if let Some(days) = args.keep_days {
        builder = builder.with_retention(Duration::from_hours(24) * days);
    }
    let server = builder.bind(&args.listen).await?;
    let stop = stop_signal()?;
    let mut greeting = format!("listening on http://{}\n", server.address());
    if let Some(url) = server.network_url() {
        greeting += &format!("on other devices, open {url}\n");
    }
    // The server is of use even if nobody reads this.
    let _ = output::print(greeting);
    server.run_until(stop).await;
    Ok(())
}

/// Logs to standard error: text for a person, and JSON Lines for anything else.
fn start_log(level: Level) {
    // Only our own events, since a driver's may hold what it sends.
    let log = tracing_subscriber::registry().with(Targets::new().with_target("ladders", level));
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    if io::stderr().is_terminal() {
        log.with(lines).init();
    } else {
        log.with(lines.json().flatten_event(true)).init();
    }
}

/// The handlers are in place when this returns, and so before the first line is printed.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
