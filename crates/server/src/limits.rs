//! What one client may ask of a node. `docs/server.md` states each figure.

use std::time::Duration;

use ladders_analysis::Limits;

/// How long a bot waits, unless the server is told otherwise.
pub const BOT_PAUSE_MS: u64 = 800;
/// The most rolls in a game, unless the server is told otherwise.
pub const MAX_ROLLS: u32 = 50_000;

pub(crate) const BODY_BYTES: usize = 1 << 20;
/// A body or an entry over this size waits for other large ones, and keeps no small one waiting.
pub(crate) const LARGE_BYTES: usize = 16 << 10;
/// About how much of a stream or a record is written out at a time.
pub(crate) const PIECE_BYTES: usize = 32 << 10;
pub(crate) const CELLS: u32 = 10_000;
pub(crate) const PLAYERS: usize = 100;
/// With those who have left again.
pub(crate) const JOINS: usize = 1_000;
pub(crate) const TURN_SECONDS: u32 = 86_400;

/// The fewest characters in an `Idempotency-Key`: 128 bits in Base64.
pub(crate) const KEY_CHARACTERS: usize = 22;

/// The size at which the log of a game that may have so many `rolls` is full.
pub(crate) fn log_bytes(rolls: u64) -> u64 {
    (16 << 20) + rolls * 1_024
}

pub(crate) const CONNECTIONS: usize = 20_000;
pub(crate) const CONNECTIONS_PER_ADDRESS: usize = 2_000;
pub(crate) const STREAMS: usize = 10_000;
pub(crate) const STREAMS_PER_ADDRESS: usize = 500;

/// How often an address may do something: so many a second, after a first burst.
pub(crate) struct Rate {
    pub(crate) per_second: u32,
    pub(crate) burst: u32,
}

/// Enough for a classroom behind one address to load the page at once, and then to play.
pub(crate) const REQUESTS: Rate = Rate { per_second: 200, burst: 2_000 };
pub(crate) const NEW_GAMES: Rate = Rate { per_second: 2, burst: 200 };

/// For a request's head, and for the wait before it.
pub(crate) const HEAD_TIME: Duration = Duration::from_secs(15);
pub(crate) const BODY_TIME: Duration = Duration::from_secs(15);
/// For a client that has stopped reading.
pub(crate) const WRITE_TIME: Duration = Duration::from_secs(30);
/// For a request's turn on its game, and its reads and writes.
pub(crate) const STORE_TIME: Duration = Duration::from_secs(8);
/// For the requests in flight at shutdown.
pub(crate) const SHUTDOWN_TIME: Duration = Duration::from_secs(5);

/// The work for each figure of an analysis.
pub(crate) fn analysis() -> Limits {
    Limits::default().with_work(1_000_000_000)
}

/// The work for finding out where a game gets stuck. Past it, only the limit on rolls ends one.
pub(crate) fn stalemate() -> Limits {
    Limits::default().with_work(20_000_000)
}

/// The work for the chances in a running game, which are asked for after every roll.
pub(crate) fn chances() -> Limits {
    Limits::default().with_work(50_000_000)
}

pub(crate) const GENERATED_CELLS: u64 = 1_000;
pub(crate) const GENERATED_JUMPS: u64 = 100;
/// The most boards that a search scores, and the most rolls that it plays in scoring them.
pub(crate) const GENERATING_BOARDS: u64 = 20_000;
pub(crate) const GENERATING_ROLLS: u64 = 12_000_000;

pub(crate) const QR_CODE_BYTES: usize = 512;

/// For an address, and twice as many in all.
pub(crate) const WAITING_JOBS: usize = 128;
pub(crate) const JOB_WAIT: Duration = Duration::from_secs(10);
pub(crate) const UPLOAD_WAIT: Duration = Duration::from_secs(60);

pub(crate) const IDLE_TIME: Duration = Duration::from_secs(120);
/// Beyond this, games that nobody is using leave memory before they are idle.
pub(crate) const GAMES_IN_MEMORY: usize = 5_000;
