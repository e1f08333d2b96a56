//! Every reader is given corrupt and deliberately altered files.

use std::io::Write;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::records::format::CompressedBody;
use crate::records::journal;
use crate::storage::ReadError;

/// A recording that ends during a fight, with shots in flight.
static RECORDING: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let config = RunConfig {
        level: Some("library".into()),
        character: Some("pyromancer".into()),
        partner: Some("gunner".into()),
        ..invulnerable_config(6)
    };
    let has_shots = |file: &Vec<u8>| {
        let last = format::decode(file).unwrap().pop();
        matches!(last, Some(RecordEntry::Snapshot { state, .. }) if state.contains("\"fight\":true") && state.contains("is_wielded"))
    };
    (400..20_000).step_by(97).map(|ticks| record(&CONTENT, config.clone(), ticks).0).find(has_shots).unwrap()
});

static VERSION_1_SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| fs::read(fixture("save_v1.replay")).unwrap());

/// A proptest configuration with a fixed seed. `PROPTEST_CASES` overrides the number of `cases`.
fn deterministic_config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// Returns `file` truncated, with a byte changed, or with a range removed.
fn corrupted(file: &[u8], (method, position, byte): (u8, Index, u8)) -> Vec<u8> {
    let (before, after) = file.split_at(position.index(file.len()));
    match method % 3 {
        0 => before.into(),
        1 => [before, &[after[0] ^ byte.max(1)], &after[1..]].concat(),
        _ => [before, &after[after.len().min(usize::from(byte) + 1)..]].concat(),
    }
}

/// Returns `text` with one number replaced by `value`. A field name is chosen first and then one of its occurrences, so
/// that rare fields are altered as often as common ones.
fn with_altered_field(text: &str, name: Index, position: Index, numbers_to_skip: usize, value: &str) -> String {
    let is_numeric = |character: char| character.is_ascii_digit() || "-.".contains(character);
    let fields = text.match_indices(':').map(|(at, _)| (text[..at].rsplit(['(', ',', '{']).next().unwrap(), at));
    let fields: Vec<_> = fields.collect();
    let names: Vec<_> =
        fields.iter().map(|field| field.0).collect::<std::collections::BTreeSet<_>>().into_iter().collect();
    let same_name: Vec<_> = fields.iter().filter(|field| field.0 == *name.get(&names)).collect();
    let mut start = 0;
    let mut end = position.get(&same_name).1;
    for _ in 0..=numbers_to_skip {
        let Some(gap) = text[end..].find(is_numeric) else { return text.into() };
        start = end + gap;
        end = start + text[start..].find(|character| !is_numeric(character)).unwrap();
    }
    [&text[..start], value, &text[end..]].concat()
}

const EXTREME_VALUES: [&str; 14] = [
    "0",
    "1",
    "-1",
    "2",
    "255",
    "999",
    "65535",
    "-90000",
    "999999999",
    "-999999999",
    "4294967295",
    "NaN",
    "1e30",
    "0.0000001",
];

proptest! {
    #![proptest_config(deterministic_config(300))]

    #[test]
    fn a_recording_with_any_corruption_is_rejected(corruption: (u8, Index, u8)) {
        let file = corrupted(&RECORDING, corruption);
        prop_assert!(format::decode(&file).is_err() && format::decode_closing(&file).is_err());
    }
}

proptest! {
    #![proptest_config(deterministic_config(60))]

    #[test]
    fn an_altered_state_is_rejected_or_plays_without_a_panic(name: Index, position: Index, numbers_to_skip in 0..3_usize, value: Index, target in 0..5, is_version_1: bool) {
        let recording = open_recording(if is_version_1 { &VERSION_1_SAVE } else { &RECORDING }, &CONTENT);
        let mut snapshot = recording.snapshot(*recording.keyframes.last().unwrap());
        let text = if target == 0 { &mut snapshot.floor } else { &mut snapshot.state };
        *text = with_altered_field(text, name, position, numbers_to_skip, value.get::<&str>(&EXTREME_VALUES));
        if let Ok(mut simulation) = Simulation::restore(&CONTENT, &snapshot) {
            Bot::new(&mut simulation).play(&mut simulation, Some(40));
        }
    }
}

proptest! {
    #![proptest_config(deterministic_config(40))]

    #[test]
    fn a_corrupt_profile_or_journal_never_panics_or_loses_the_profile(corruption: (u8, Index, u8)) {
        let data = TempDir::new().unwrap();
        fs::create_dir(data.path().join("save")).unwrap();
        let [profile, journal_bytes] = ["profile_v1.ron", "run_v1.journal"].map(|name| corrupted(&fs::read(fixture(name)).unwrap(), corruption));
        fs::write(data.path().join("profile.ron"), &profile).unwrap();
        fs::write(data.path().join("save/run.journal"), journal_bytes).unwrap();
        _ = journal::recover(&data.path().join("save/run.journal"));
        let (recorder, store) = RunRecorder::open(data.path(), &CONTENT).unwrap();
        let backup = fs::read(data.path().join("profile.damaged-1.ron")).ok();
        prop_assert!(backup == Some(profile) || store.profile != Default::default());
        recorder.flush().unwrap();
    }
}

#[test]
fn each_kind_of_impossible_state_is_rejected_with_its_cause() {
    let entries = format::decode(&RECORDING).unwrap();
    let alterations = [
        (r#""entered":["#, r#""entered":[600,"#, "a room that the floor does not have"),
        (r#""floor":0,"#, r#""floor":7,"#, "a floor that the run does not have"),
        (r#""seat":1"#, r#""seat":0"#, "the wrong players"),
        (r#""id":2,"#, r#""id":1,"#, "two things with one id"),
        (r#""wallet":{"coins":0,"keys":0},"#, "", "lacks a part"),
        (r#""body":{"at":["#, r#""body":{"at":[900"#, "off the floor"),
        (r#""chip":0.0"#, r#""chip":1e30"#, "a number that no run could come to"),
        (r#""chip":0.0"#, r#""chip":NaN"#, "cannot be read"),
        (r#""outcome":null,"ticks":0"#, r#""outcome":null,"ticks":5"#, "do not agree"),
        (r#""kind":"#, r#""kin"#, "cannot be read"),
        (r#""version":2"#, r#""version":3"#, "newer version"),
    ];
    for (old, new, cause) in alterations {
        let mut entries = entries.clone();
        let RecordEntry::Snapshot { state, .. } = &mut entries[0] else { unreachable!() };
        assert!(state.contains(old), "{old}");
        *state = state.replacen(old, new, 1);
        let error = Recording::new(entries, &CONTENT).err().unwrap_or_else(|| panic!("{new} is accepted")).to_string();
        assert!(error.contains(cause), "{new}: {error}");
    }
    assert!(Recording::new(entries[1..9].into(), &CONTENT).is_err());
}

#[test]
fn a_recording_that_decompresses_past_the_limit_is_rejected() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&[b' '; 1 << 20]).unwrap();
    let body = CompressedBody { bytes: encoder.finish().unwrap().repeat(1000), ..Default::default() };
    let file = format::encode(&body, &[]);
    assert!(matches!(format::decode(&file), Err(ReadError::Damaged(cause)) if cause.contains("unpacks to over")));
}
