//! Transcripts, snapshot matrices, laws and shortest scripts for Ladders rules.
