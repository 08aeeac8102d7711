//! `check`, `convert`, `presets`, `completions`, `analyze`, `compare`, and what all commands share.

mod analysis;
mod choices;
mod importing;
mod interface;
mod saving;
mod streams;
mod transcripts;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const FILES: [(&str, &str); 5] = [
    ("sheet.csv", "Gran's board;;\nType;From;To\nLadder;3;22\nSnake;27;5\n"),
    ("slips.csv", "type,from,to\nladder,3,2z\nsnake,5,27\nladder,40,\nladder,8,50\nsnake,50,9\n"),
    ("typo.toml", "size = 8\njumps = [[27, 5]]\n\n[rules]\ncolision = \"bump\"\n"),
    ("wall.txt", "size: 9\n3-1, 4-1, 5-1, 6-1, 7-1, 8-1\n"),
    ("escape.txt", "3 -> 22\n\x1b[2J4 -> \x1b]0;x\x07\n"),
];

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    FILES.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

/// The command with these words as its arguments, to be run in `folder`.
fn ladders(folder: impl AsRef<Path>, words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
    command.current_dir(folder).args(words.split_whitespace());
    command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").env_remove("COLUMNS");
    command.env("LC_ALL", "C.UTF-8");
    command
}

fn run(folder: impl AsRef<Path>, words: &str) -> Output {
    ladders(folder, words).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}
