use std::time::Duration;

use ladders_dice::ScriptedDice;

use super::*;
use crate::secret::TokenHash;

const PAUSE: Duration = Duration::from_millis(800);

/// A log as the first release wrote it, with every kind of fact. Its players are alice, whose
/// token is `alice`, and a bot; a turn has 30 seconds, and the game began at 3,000 ms.
const LOG: &str = include_str!("../../tests/fixtures/log-1.jsonl");

fn hosted_after(entries: usize) -> HostedGame {
    let mut entries = LOG.lines().take(entries).map(|line| serde_json::from_str(line).unwrap());
    let mut hosted =
        HostedGame::open(entries.next().unwrap(), &Rulebook::new(|rules| rules)).unwrap();
    entries.for_each(|entry| hosted.apply(entry).unwrap());
    hosted
}

fn dice(rolls: &[u8]) -> ScriptedDice {
    ScriptedDice::new(rolls.iter().copied()).unwrap()
}

#[test]
fn the_first_releases_log_loads_and_is_written_as_it_was() {
    let hosted = hosted_after(usize::MAX);
    assert_eq!((hosted.status(), hosted.next_roll()), (Status::Abandoned, 4));
    assert_eq!(hosted.positions().map(|(_, cell)| cell).collect::<Vec<_>>(), [16, 2]);
    assert_eq!(hosted.rematch().unwrap().as_str(), "0123456789abcdef01234567");
    for line in LOG.lines() {
        let entry: Entry = serde_json::from_str(line).unwrap();
        assert_eq!(serde_json::to_string(&entry).unwrap(), line);
    }
}

#[test]
fn the_stored_alarm_is_the_deadline_that_an_entry_leaves() {
    let deadlines = LOG.lines().enumerate().skip(1).map(|(known, line)| {
        let alarm = hosted_after(known).deadline_after(&serde_json::from_str(line).unwrap(), PAUSE);
        assert_eq!(alarm, hosted_after(known + 1).deadline(PAUSE));
        alarm
    });
    let expected = [None, None, Some(33_000), Some(4_800), Some(34_800), None, None];
    assert_eq!(deadlines.collect::<Vec<_>>(), expected);
}

#[test]
fn a_timer_rolls_once_however_late_it_is() {
    let mut hosted = hosted_after(4);
    assert_eq!(hosted.time_left(32_999), Some(Duration::from_millis(1)));
    assert!(hosted.roll_if_due(32_999, PAUSE, &mut dice(&[])).unwrap().is_empty());
    assert_eq!(hosted.roll_if_due(33_000, PAUSE, &mut dice(&[1])).unwrap().len(), 1);

    let a_day_later = 86_400_000;
    let facts = hosted.roll_if_due(a_day_later, PAUSE, &mut dice(&[1])).unwrap();
    hosted.apply(Entry::new(a_day_later, facts)).unwrap();
    assert!(hosted.roll_if_due(a_day_later, PAUSE, &mut dice(&[])).unwrap().is_empty());
    let late_player = hosted.roll(1, Some(&TokenHash::of("alice")), &mut dice(&[]));
    assert!(late_player.unwrap().is_empty());
}

#[test]
fn deciding_changes_nothing() {
    let hosted = hosted_after(4);
    let facts = hosted.roll(1, Some(&TokenHash::of("alice")), &mut dice(&[4])).unwrap();
    assert!(matches!(&facts[..], [Fact::Rolled(event)] if event.to() == 14));
    assert_eq!((hosted.next_roll(), hosted.game().unwrap().positions()), (1, &[0, 0][..]));
}

#[test]
fn a_fact_out_of_place_is_damage() {
    let line = |number| serde_json::from_str(LOG.lines().nth(number).unwrap()).unwrap();
    for (known, number) in [(1, 0), (3, 4), (4, 1), (4, 3), (4, 5), (4, 7), (7, 6)] {
        assert!(hosted_after(known).apply(line(number)).is_err(), "{number} after {known}");
    }
    assert!(HostedGame::open(line(1), &Rulebook::new(|rules| rules)).is_err());
}
