//! The Ladders game server and its web page.
