//! Play on a pseudo-terminal, where each frame is drawn over the last.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::process::{Command, Stdio};
use std::thread;

use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, OptionalActions, Winsize, tcgetattr, tcsetattr, tcsetwinsize};

use crate::Folder;

/// The frames that `keys` bring up on a terminal of this `size`, and the standard output
/// if it is `piped`.
fn play(mut command: Command, keys: &str, size: (u16, u16), piped: bool) -> (Vec<String>, Vec<u8>) {
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let name = ptsname(&master, Vec::new()).unwrap();
    let path = OsStr::from_bytes(name.as_bytes());
    let no_control = OpenptFlags::NOCTTY.bits().cast_signed();
    let terminal =
        File::options().read(true).write(true).custom_flags(no_control).open(path).unwrap();
    let size = Winsize { ws_col: size.0, ws_row: size.1, ws_xpixel: 0, ws_ypixel: 0 };
    tcsetwinsize(&terminal, size).unwrap();
    // The keys are typed ahead, so their echo would land anywhere.
    let mut modes = tcgetattr(&terminal).unwrap();
    modes.local_modes.remove(LocalModes::ECHO);
    tcsetattr(&terminal, OptionalActions::Now, &modes).unwrap();

    let stream = || Stdio::from(terminal.try_clone().unwrap());
    let stdout = if piped { Stdio::piped() } else { stream() };
    let child = command.env("TERM", "xterm").stdin(stream()).stdout(stdout).stderr(stream());
    let child = child.spawn().unwrap();
    drop((command, terminal));

    let mut master = File::from(master);
    // The end of input follows, so that a game that wants more keys cannot hang the test.
    master.write_all(format!("{keys}\x04").as_bytes()).unwrap();
    let output = thread::spawn(|| child.wait_with_output().unwrap());
    let mut shown = Vec::new();
    // Linux reports the closing of the other end as an error.
    let _ = master.read_to_end(&mut shown);
    let output = output.join().unwrap();
    assert!(output.status.success());
    let shown = String::from_utf8(shown).unwrap().replace("\x1b[K\r", "").replace("\x1b[J", "");
    (shown.split("\x1b[H").skip(1).map(str::to_owned).collect(), output.stdout)
}

#[test]
fn enter_plays_the_classic_board_to_a_win_in_80_by_24() {
    let folder = Folder::new();
    let mut command = folder.command("play --seed 7");
    command.env("NO_COLOR", "1");
    let (frames, _) = play(command, &"\n".repeat(500), (80, 24), false);
    insta::assert_snapshot!(format!("{}\n\n{}", frames[6], frames[frames.len() - 1]));
}

#[test]
fn every_frame_fits_the_terminal() {
    let folder = Folder::new();
    for (width, height) in [(24, 20), (40, 16), (72, 30), (120, 50)] {
        let mut command = folder.command("play --players 12 --seed 7");
        command.env("NO_COLOR", "1");
        let (frames, _) = play(command, "\n\n9\n\nu\n?\n", (width, height), false);
        assert_eq!(frames.len(), 8);
        for frame in frames {
            assert!(frame.lines().count() < height.into(), "{frame}");
            assert!(frame.lines().all(|line| line.chars().count() < width.into()), "{frame}");
        }
    }
}

#[test]
fn with_json_the_game_is_drawn_in_colour_beside_the_document() {
    let folder = Folder::new();
    let (frames, stdout) = play(folder.command("play pocket.toml --json"), "2\n", (80, 24), true);
    assert!(frames[1].contains("\x1b[32m1. alice rolls 2: 0 -> 2, ladder to 7"), "{}", frames[1]);
    let document: serde_json::Value = serde_json::from_slice(&stdout).unwrap();
    assert_eq!(document["positions"]["alice"], 7);
}
