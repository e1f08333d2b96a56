//! The work that it takes to open a save, and what survives of the recording that is not read.

use super::*;
use crate::records::format::CompressedBody;

fn body_of(save: &[u8]) -> CompressedBody {
    format::decode_closing(save).unwrap().unwrap().0
}

/// The work done by starting the game and continuing its save.
#[derive(Debug, PartialEq)]
struct OpeningCost {
    entries_parsed: usize,
    /// Entries that were written to the journal as text, and so will be compressed.
    entries_journaled: usize,
}

/// Starts the game, continues the save, and leaves again.
fn measure_opening(data: &TempDir) -> OpeningCost {
    let old_body = body_of(&save_file(data)).bytes;
    ENTRIES_PARSED.set(0);
    let mut game = TestGame::open(data, &CONTENT);
    game.resume().recorder.flush().unwrap();
    let entries_parsed = ENTRIES_PARSED.get();

    let journal = fs::read(data.path().join("save/run.journal")).unwrap();
    let after_header = journal.splitn(3, |&byte| byte == b'\n').last().unwrap();
    let lines = after_header.strip_prefix(old_body.as_slice()).expect("the journal starts with the same bytes");
    let entries_journaled = lines.split_inclusive(|&byte| byte == b'\n').count();
    game.quit();
    assert!(body_of(&save_file(data)).bytes.starts_with(&old_body), "the new save starts with the same bytes");
    OpeningCost { entries_parsed, entries_journaled }
}

#[test]
fn opening_a_save_takes_the_same_work_on_the_second_floor_as_on_the_first() {
    for floor in [1, 2] {
        let data = TempDir::new().unwrap();
        let mut game = TestGame::open(&data, &CONTENT);
        let mut report = game.begin(invulnerable_config(1), Session::Playing).play(100);
        while report.floor < floor {
            assert_eq!(report.outcome, crate::sim::Outcome::Stopped);
            report = game.play(600);
        }
        game.quit();
        // The closing snapshot is parsed once at start-up, and once by Continue.
        assert_eq!(measure_opening(&data), OpeningCost { entries_parsed: 2, entries_journaled: 1 }, "floor {floor}");
    }
}

#[test]
fn a_version_1_save_opens_quickly_once_it_has_been_saved_again_and_keeps_its_recording() {
    let data = data_with_fixtures(&[("save_v1.replay", "save/run.replay")]);
    let old = open_recording(&save_file(&data), &CONTENT);
    let mut game = TestGame::open(&data, &CONTENT);
    game.resume().leave();
    game.exit();
    assert_eq!(measure_opening(&data), OpeningCost { entries_parsed: 2, entries_journaled: 1 });
    let new = open_recording(&save_file(&data), &CONTENT);
    assert_eq!((new.start, new.end, &new.marks), (old.start, old.end, &old.marks));
}

#[test]
fn the_recording_of_a_crash_after_continuing_reaches_back_to_the_start() {
    let (data, _) = saved_game(&CONTENT, invulnerable_config(1), 2000);
    let mut game = TestGame::open(&data, &CONTENT);
    let report = game.resume().play(500);
    game.exit();
    let recording = TestGame::open(&data, &CONTENT).store().open_recording(0, &CONTENT).unwrap();
    assert_eq!((recording.start, playback::verify(Arc::new(recording))), (Ticks::ZERO, (report, None)));
}

#[test]
fn a_save_that_is_damaged_in_the_part_that_is_not_parsed_is_still_rejected() {
    let (data, _) = saved_game(&CONTENT, invulnerable_config(1), 100);
    let mut file = save_file(&data);
    file[100] ^= 1;
    fs::write(data.path().join("save/run.replay"), file).unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    assert!(game.recorder.saved_run().is_none() && game.recorder.take_notices().concat().contains("altered"));
}
