use std::time::Duration;

use ladders_dice::ScriptedDice;

use super::*;
use crate::secret::TokenHash;

const PAUSE: Duration = Duration::from_millis(800);

/// A log as the first release wrote it, with every kind of fact. Its players are alice, whose
/// token is `alice`, and a bot; a turn has 30 seconds, and the game began at 3,000 ms.
const LOG: &str = include_str!("../../tests/fixtures/log-1.jsonl");

/// A log with every kind of fact that the second release added. It is of a quiz that bob and alice
/// play, until bots take over and the host ends it in the middle of a roll.
const LOG_2: &str = include_str!("../../tests/fixtures/log-2.jsonl");

fn hosted_after(entries: usize) -> HostedGame {
    load(LOG, entries)
}

fn load(log: &str, entries: usize) -> HostedGame {
    let mut entries = log.lines().take(entries).map(|line| serde_json::from_str(line).unwrap());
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

#[test]
fn the_second_releases_log_loads_and_is_written_as_it_was() {
    let hosted = load(LOG_2, usize::MAX);
    assert_eq!((hosted.abandoned(), hosted.next_roll()), (Some(Abandonment::EndedByHost), 3));
    assert_eq!(hosted.seating().names(), ["bob", "alice"]);
    assert_eq!([1, 2].map(|roll| hosted.maker_of(roll)), [Some(By::Player), Some(By::Bot)]);
    assert_eq!(hosted.game().unwrap().counters(Some(0)), [("points", 1)]);
    let (index, question) = load(LOG_2, 8).question().unwrap();
    assert_eq!((index, question.card().unwrap().answer()), (1, "21"));
    for line in LOG_2.lines() {
        let entry: Entry = serde_json::from_str(line).unwrap();
        assert_eq!(serde_json::to_string(&entry).unwrap(), line);
        assert_eq!(Entry::time_in(line), Some(entry.at));
    }
}

/// An alarm that is late, or missing, would stall the game once its node has gone.
#[test]
fn the_stored_alarm_follows_questions_and_seats() {
    // In a real log, only a rematch's first entry awaits anyone.
    for (known, line) in LOG_2.lines().enumerate().skip(1).filter(|(_, it)| !it.contains("awaited"))
    {
        let entry = serde_json::from_str(line).unwrap();
        let alarm = load(LOG_2, known).deadline_after(&entry, Duration::ZERO);
        assert_eq!(alarm, load(LOG_2, known + 1).deadline(Duration::ZERO), "{line}");
    }
}

#[test]
fn a_person_who_sits_out_lost_turns_has_not_left() {
    let inn = r#""finish":"first"},"format":2,"house_rules":[
        {"name":"inn","on":"rest","if":{"cell":[1]},"then":{"skip":3}}]"#;
    let log = LOG.replace(r#""finish":"first"}"#, &inn.replace('\n', ""));
    let mut hosted = load(&log.replace(r#""max_rolls":3"#, r#""max_rolls":99,"idle_rounds":1"#), 4);
    let facts = hosted.roll(1, Some(&TokenHash::of("alice")), &mut dice(&[1])).unwrap();
    hosted.apply(Entry { by: Some(By::Player), ..Entry::new(0, facts) }).unwrap();
    for _ in 0..5 {
        let facts = hosted.roll_if_due(i64::MAX, PAUSE, &mut dice(&[3])).unwrap();
        hosted.apply(Entry { by: Some(hosted.stand_in()), ..Entry::new(0, facts) }).unwrap();
    }
    assert_eq!(hosted.abandoned(), Some(Abandonment::EveryoneLeft));
    assert_eq!(hosted.maker_of(6), Some(By::Timer));
}
