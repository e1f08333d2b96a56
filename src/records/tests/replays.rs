//! Playback, seeking and verification of recordings.

use super::*;
use crate::records::folder::DataFolder;
use crate::records::journal;
use crate::records::run_files::{RunDestination, RunFiles};
use crate::records::saved_run::RecordingPrefix;

/// The recording of a run of 14,000 ticks, and the run's final report.
static RECORDED_RUN: LazyLock<(Vec<u8>, Report)> = LazyLock::new(|| record(&CONTENT, invulnerable_config(6), 14_000));

/// Plays `recording` from `start` as the viewer does, going on where it diverges.
fn play_to_the_end(recording: Arc<Recording>, start: Ticks) -> Report {
    let mut simulation = Simulation::empty(&recording.content);
    let mut playback = simulation.frame(|world| Playback::at(recording, start, world));
    while !playback.is_over() {
        simulation.frame(|world| playback.step(world));
    }
    simulation.report()
}

#[test]
fn seeking_anywhere_in_any_order_gives_the_state_that_the_run_had() {
    let recording = open_recording(&RECORDED_RUN.0, &CONTENT);
    let mut simulation = Simulation::empty(&CONTENT);
    let mut playback = simulation.frame(|world| Playback::at(recording.clone(), Ticks::ZERO, world));
    let mut uninterrupted = Simulation::new(&CONTENT, invulnerable_config(6)).unwrap();
    let mut bot = Bot::new(&mut uninterrupted);
    let [at_0, at_3599, at_3600, at_3601, at_14000] =
        [0, 3599, 1, 1, 10_399].map(|ticks| bot.play(&mut uninterrupted, Some(ticks)));
    for report in [at_14000, at_3599, at_3600, at_0, at_3601] {
        simulation.frame(|world| playback.seek(Ticks(report.ticks), world));
        assert_eq!(simulation.report(), report);
    }
    for mark in [TimelineMark::Floor, TimelineMark::Boss, TimelineMark::Hit] {
        assert!(recording.marks.iter().any(|&(_, other)| other == mark), "{mark:?}");
    }
}

#[test]
fn half_an_hour_of_recording_fits_in_two_megabytes() {
    assert!(RECORDED_RUN.0.len() * (30 * 60 * 60) / 14_000 < 2_000_000, "{}", RECORDED_RUN.0.len());
}

#[test]
fn a_divergence_names_the_second_in_which_it_began() {
    let mut entries = format::decode(&RECORDED_RUN.0).unwrap();
    let ticks = entries.iter_mut().filter(|entry| matches!(entry, RecordEntry::Tick(_)));
    let roll = crate::sim::Intent::default().pressing(crate::sim::Button::Roll);
    ticks.skip(41 * 60 + 20).take(30).for_each(|entry| *entry = RecordEntry::Tick(vec![roll.into()]));
    let (_, divergence) = playback::verify(Arc::new(Recording::new(entries, &CONTENT).unwrap()));
    assert_eq!(divergence.unwrap().to_string(), "it diverges in second 42 (00:41)");
}

#[test]
fn under_other_rules_a_recording_diverges_but_still_plays_to_its_end_from_its_snapshots() {
    let content = content_with_other_rules();
    let recording = open_recording(&RECORDED_RUN.0, &content);
    assert!(playback::verify(recording.clone()).1.is_some());
    let report = play_to_the_end(recording, Ticks(12_000));
    assert_eq!(report, RECORDED_RUN.1);
}

#[test]
fn a_replay_of_the_first_release_plays_to_the_end_that_it_recorded() {
    let recording = open_recording(include_bytes!("../../../tests/fixtures/released/co-op.replay"), &CONTENT);
    let report = play_to_the_end(recording, Ticks::ZERO);
    let played = serde_json::to_value(report).unwrap();
    let released: serde_json::Map<_, _> =
        serde_json::from_str(include_str!("../../../tests/fixtures/released/co-op.json")).unwrap();
    for (field, value) in released.iter().filter(|(field, _)| *field != "hash") {
        assert_eq!(&played[field], value, "{field}");
    }
}

#[test]
fn a_recording_near_a_size_limit_continues_in_another_file_and_loses_nothing() {
    let snapshot = |floor: bool| RecordEntry::Snapshot {
        floor: floor.then(|| "floor".into()),
        state: "state".into(),
        mods: Vec::new(),
    };
    let daily = RecordEntry::Daily(crate::records::daily::Date::today());
    let data = TempDir::new().unwrap();
    let (folder, _lock) = DataFolder::lock(data.path()).unwrap();
    let mut run_files = RunFiles::default();
    run_files
        .begin(Some(RunDestination { folder: folder.clone(), has_journal: true }), RecordingPrefix::Entries(Vec::new()))
        .unwrap();
    let hashes = (0..2 * format::MAX_SNAPSHOTS as u64).map(RecordEntry::Hash);
    let entries = hashes.clone().flat_map(|hash| [snapshot(true), hash]);
    run_files.append(&CONTENT, [daily.clone()].into_iter().chain(entries).collect()).unwrap();
    let last_part = run_files.recording.to_file();
    run_files.release();
    assert!(journal::recover(&folder.journal()).unwrap() == last_part);

    let mut parts: Vec<_> =
        fs::read_dir(data.path().join("replays")).unwrap().map(|file| file.unwrap().path()).collect();
    parts.sort();
    let files: Vec<_> = parts.iter().map(|part| fs::read(part).unwrap()).chain([last_part]).collect();
    let files: Vec<_> = files.iter().map(|file| format::decode(file).unwrap()).collect();
    assert!(files.len() == 3 && files.iter().all(|entries| entries[..2] == [daily.clone(), snapshot(true)]));
    assert!(files.into_iter().flatten().filter(|entry| matches!(entry, RecordEntry::Hash(_))).eq(hashes));
}

#[test]
fn a_run_taken_over_from_a_replay_is_recorded_from_the_start_and_not_saved() {
    let data = TempDir::new().unwrap();
    let mut game = TestGame::open(&data, &CONTENT);
    let playback =
        game.simulation.frame(|world| Playback::at(open_recording(&RECORDED_RUN.0, &CONTENT), Ticks(1900), world));
    game.simulation.frame(|world| game.recorder.take_over(world, &playback));
    let report = game.play(200);
    game.leave();
    let recording = open_recording(&game.recorder.recording_bytes(), &CONTENT);
    assert_eq!((recording.start, report.ticks), (Ticks::ZERO, 2100));
    assert_eq!(playback::verify(recording), (report, None));
    assert!(!data.path().join("save/run.replay").exists());
}
