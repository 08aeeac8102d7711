//! An append-only log of Ladders games on SQLite and PostgreSQL.
