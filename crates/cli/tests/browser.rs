//! The web page, in a real browser. The tests themselves are in `crates/server/browser`.

use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs Node.js, and the browsers and npm packages that .ci/web installs"]
fn the_page_works_in_a_browser() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../server/browser");
    let mut npm = Command::new("npm");
    npm.arg("test").current_dir(folder).env("LADDERS_BINARY", env!("CARGO_BIN_EXE_ladders"));
    let status = npm.status().expect("npm is on PATH");
    assert!(status.success(), "the browser tests ended with {status}; their report is above");
}
