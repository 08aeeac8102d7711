//! `play` and `replay`, run as a user runs them.

#[cfg(unix)]
mod at_a_terminal;
mod by_itself;
mod keyboard;
mod questions;
mod saving;

use std::fs::{self, File};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const POCKET: &str = "name = \"Pocket\"\nsize = 12\njumps = [[2, 7], [11, 4]]\n";

/// A folder that holds `pocket.toml`, to run commands in.
struct Folder(TempDir);

struct Run {
    arguments: String,
    status: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("pocket.toml", POCKET);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ladders"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env("LC_ALL", "C.UTF-8");
        for colour_setting in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(colour_setting);
        }
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.type_into(arguments, "")
    }

    fn type_into(&self, arguments: &str, input: &str) -> Run {
        self.write("input", input);
        let input = File::open(self.0.path().join("input")).unwrap();
        let output = self.command(arguments).stdin(input).output().unwrap();
        Run {
            arguments: arguments.to_owned(),
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The messages of commands that must fail and print no result.
    fn refusals(&self, commands: &[&str]) -> String {
        let refusal = |arguments: &&str| {
            let run = self.run(arguments);
            assert!(run.status != 0 && run.stdout.is_empty(), "{}", run.transcript());
            run.transcript()
        };
        Vec::from_iter(commands.iter().map(refusal)).join("\n")
    }
}

impl Run {
    fn json(&self) -> Value {
        assert_eq!(self.status, 0, "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// One field of each event in the document.
    fn events(&self, field: &str) -> Vec<Value> {
        self.json()["events"].as_array().unwrap().iter().map(|event| event[field].clone()).collect()
    }

    fn transcript(&self) -> String {
        let Self { arguments, status, stdout, stderr } = self;
        let stderr: String = stderr.lines().map(|line| format!("! {line}\n")).collect();
        format!("$ ladders {arguments}\n{stdout}{stderr}exit {status}\n")
    }
}
