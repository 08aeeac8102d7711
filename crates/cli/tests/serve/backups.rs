//! The manual's recipes for a backup and a restore, run as they are written.

use std::process::Command;

use crate::api::long_game;
use crate::node::{LADDERS, Node};
use crate::store::{Store, postgres};

/// Runs the block of `docs/server.md` that begins with this comment, on the store at `location`.
fn run_recipe(store: &Store, comment: &str, location: &str) {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/server.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let recipe = manual.split("```sh\n").find(|block| block.starts_with(comment)).unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-ec", recipe.split("```").next().unwrap()]).current_dir(&store.folder);
    let output = shell.env("LADDERS_STORE", location).output().unwrap();
    assert!(output.status.success(), "{output:?}");
}

/// Backs up twice, and restores to each of the `targets`.
fn back_up_and_restore(store: &Store, kind: &str, targets: &[&str]) {
    let node = store.node();
    let game = node.started(&long_game(), &["alice"]);
    let roll_and_back_up = |number| {
        let roll = node.roll(&game, number).json(201);
        run_recipe(store, &format!("# Back up {kind}"), &store.location);
        roll
    };
    let rolls = [1, 2].map(roll_and_back_up);
    node.roll(&game, 3).json(201);
    drop(node);

    for target in targets {
        run_recipe(store, &format!("# Restore {kind}"), target);
        let mut serve = Command::new(LADDERS);
        let node = Node::run(store, serve.args(["serve", "--store", target]));
        assert_eq!(node.history(&game), rolls);
        node.roll(&game, 3).json(201);
    }
}

#[test]
#[ignore = "needs the sqlite3 command: run it through .ci/with-postgres"]
fn sqlite() {
    let store = Store::sqlite();
    back_up_and_restore(&store, "SQLite", &[&store.location]);
}

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn postgres_over_the_old_database_and_into_an_empty_one() {
    let store = Store::postgres();
    back_up_and_restore(&store, "PostgreSQL", &[&store.location, &postgres("new-database")]);
}
