//! Live reload of files that are saved in the ways that text editors save them.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::content::defs::{MobDef, Template};
use crate::content::{BrokenMods, ModState};

const BUILT_IN_MOBS: &str = include_str!("../../assets/mobs/prison.ron");
const MOD_MOBS_PATH: &str = "mods/m/assets/mobs/prison.ron";

/// A temporary data folder.
#[derive(Clone)]
pub(crate) struct TempDataFolder(Arc<TempDir>);

impl TempDataFolder {
    /// Creates a folder that holds `files`, each a path and its text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let data = Self(tempfile::Builder::new().prefix("micro rogue é ").tempdir().unwrap().into());
        files.iter().for_each(|(path, text)| data.write(path, text));
        data
    }

    /// The full path of `path` inside the folder.
    pub fn file(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.file(path).parent().unwrap()).unwrap();
        fs::write(self.file(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.file(path)).unwrap()
    }

    pub fn layers(&self) -> Layers {
        Layers { mods: Some(self.file("mods")), ..default() }
    }
}

/// Polls `condition` until it is true, and panics after a minute.
#[track_caller]
pub(crate) fn eventually(mut condition: impl FnMut() -> bool) {
    let mut tries = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| condition()), "timed out");
}

impl LiveContent {
    /// Polls until every change has been loaded and `condition` is true.
    #[track_caller]
    fn poll_until(&mut self, condition: impl Fn(&Self) -> bool) {
        eventually(|| {
            self.poll();
            self.is_up_to_date() && condition(self)
        });
    }

    fn rat_health(&self) -> u32 {
        self.content[self.content.find::<MobDef>("rat").unwrap()].health.0
    }
}

/// The built-in file that defines the rat, with the rat's health changed from 7.
fn mobs_with_rat_health(rat_health: u32) -> String {
    BUILT_IN_MOBS.replace("health: 7,", &format!("health: {rat_health},"))
}

#[test]
fn a_file_is_reloaded_however_it_is_saved() {
    let data = TempDataFolder::with(&[(MOD_MOBS_PATH, &mobs_with_rat_health(11))]);
    let mut live = LiveContent::start(data.layers()).unwrap();
    data.write(MOD_MOBS_PATH, mobs_with_rat_health(12));
    live.poll_until(|live| live.rat_health() == 12);

    for health in [13, 14] {
        data.write("mods/m/assets/.mobs.ron.swp", mobs_with_rat_health(health));
        fs::rename(data.file("mods/m/assets/.mobs.ron.swp"), data.file(MOD_MOBS_PATH)).unwrap();
        live.poll_until(|live| live.rat_health() == health);
    }

    fs::remove_file(data.file(MOD_MOBS_PATH)).unwrap();
    live.poll_until(|live| live.rat_health() == 7);
    data.write(MOD_MOBS_PATH, mobs_with_rat_health(15));
    live.poll_until(|live| live.rat_health() == 15);

    fs::remove_dir_all(data.file("mods")).unwrap();
    data.write(MOD_MOBS_PATH, mobs_with_rat_health(16));
    live.poll_until(|live| live.rat_health() == 16 && live.errors.is_empty());
}

#[test]
fn a_file_saved_in_two_halves_keeps_the_last_good_content_in_between() {
    let data = TempDataFolder::with(&[(MOD_MOBS_PATH, &mobs_with_rat_health(11))]);
    let mut live = LiveContent::start(data.layers()).unwrap();
    let whole = mobs_with_rat_health(12);
    data.write(MOD_MOBS_PATH, &whole[..whole.len() / 2]);
    live.poll_until(|live| !live.errors.is_empty());
    assert!(live.errors[0].file.ends_with("prison.ron") && live.rat_health() == 11);

    let mut file = fs::File::options().append(true).open(data.file(MOD_MOBS_PATH)).unwrap();
    std::io::Write::write_all(&mut file, &whole.as_bytes()[whole.len() / 2..]).unwrap();
    live.poll_until(|live| live.errors.is_empty() && live.rat_health() == 12);
}

#[test]
fn in_the_editor_a_file_that_is_broken_at_launch_blocks_no_other_and_can_be_fixed() {
    let room = "mods/m/rooms/mine/well.ron";
    let data = TempDataFolder::with(&[(room, "(designation: Hub, doo"), (MOD_MOBS_PATH, &mobs_with_rat_health(11))]);
    let mut live = LiveContent::start(Layers { broken_mods: BrokenMods::KeepGoodFiles, ..data.layers() }).unwrap();
    assert_eq!((live.errors.len(), live.rat_health()), (1, 11));
    data.write(MOD_MOBS_PATH, mobs_with_rat_health(12));
    live.poll_until(|live| live.rat_health() == 12 && live.errors.len() == 1);
    data.write(room, include_str!("../../rooms/prison/bridge.ron"));
    live.poll_until(|live| live.errors.is_empty() && live.content.find::<Template>("mine/well").is_ok());
}

#[test]
fn a_file_that_is_no_longer_text_keeps_its_last_good_version() {
    let data = TempDataFolder::with(&[(MOD_MOBS_PATH, &mobs_with_rat_health(11))]);
    let mut live = LiveContent::start(data.layers()).unwrap();
    data.write(MOD_MOBS_PATH, b"{ // caf\xe9\n}");
    live.poll_until(|live| live.errors.iter().any(|error| error.message.contains("UTF-8")));
    assert_eq!(live.rat_health(), 11);
}

#[test]
fn a_mod_is_seen_when_the_data_folder_was_not_there_at_launch() {
    let data = TempDataFolder::with(&[]);
    let mut live = LiveContent::start(Layers { mods: Some(data.file("not/yet/mods")), ..default() }).unwrap();
    data.write(&format!("not/yet/{MOD_MOBS_PATH}"), mobs_with_rat_health(11));
    live.poll_until(|live| live.rat_health() == 11);
}

#[test]
fn a_base_folder_replaces_the_embedded_content_is_watched_and_is_overridden_by_mods() {
    let data = TempDataFolder::with(&[]);
    Sources::built_in().files.iter().for_each(|file| data.write(&format!("base/{}", file.path), &file.text));
    data.write("base/assets/mobs/prison.ron", "{");
    let mut live = LiveContent::start(Layers { base: Some(data.file("base")), ..data.layers() }).unwrap();
    assert_eq!((live.errors.len(), live.rat_health()), (1, 7));

    data.write("base/assets/mobs/prison.ron", mobs_with_rat_health(11));
    fs::remove_file(data.file("base/rooms/prison/bridge.ron")).unwrap();
    live.poll_until(|live| live.rat_health() == 11 && live.content.find::<Template>("prison/bridge").is_err());
    data.write(MOD_MOBS_PATH, mobs_with_rat_health(12));
    live.poll_until(|live| live.rat_health() == 12 && live.errors.is_empty());
}

#[test]
fn a_mod_with_an_undocumented_layout_is_reloaded_too() {
    let data = TempDataFolder::with(&[("extra/readme.txt", "")]);
    let mut live = LiveContent::start(Layers { folders: vec![data.file("extra")], ..data.layers() }).unwrap();
    for (health, file) in (11..).zip(["mods/mobs.ron", "mods/z/Mobs/a.RON", "extra/m-1.0/m/assets/mobs.ron.txt"]) {
        data.write(file, mobs_with_rat_health(health));
        live.poll_until(|live| live.rat_health() == health);
    }
    data.write("mods/more.rar", "");
    live.poll_until(|live| live.files.sources.skipped().len() == 1);
}

/// The name of each mod in the order of loading, with a `!` if it is broken and a `-` if it is off.
fn mod_states(live: &LiveContent) -> Vec<String> {
    let mark = |state: &ModState| match state {
        ModState::On => "",
        ModState::Off => "-",
        ModState::Broken(_) => "!",
    };
    live.content.mods().iter().map(|info| info.name() + mark(&info.state)).collect()
}

#[test]
fn a_broken_mod_is_left_out_with_those_that_need_it_until_it_is_fixed() {
    let data = TempDataFolder::with(&[
        ("mods/a/mod.ron", r#"(name: "Addon", needs: ["Base"])"#),
        ("mods/a/assets/mobs.ron", r#"{"rat": Patch(health: 13)}"#),
        ("mods/b/mod.ron", r#"(name: "Base")"#),
        ("mods/b/assets/mobs.ron", r#"{"rat": Patch(health: 12)}"#),
        ("mods/b/assets/loot.ron", "{"),
        ("mods/c/assets/mobs.ron", r#"{"rat": Patch(name: "Vermin")}"#),
    ]);
    let mut live = LiveContent::start(data.layers()).unwrap();
    assert_eq!((mod_states(&live), live.rat_health()), (vec!["Base!".into(), "Addon!".into(), "c".into()], 7));
    data.write("mods/b/assets/loot.ron", "{}");
    live.poll_until(|live| live.rat_health() == 13 && mod_states(live) == ["Base", "Addon", "c"]);
}

#[test]
fn the_list_of_mods_of_each_version_orders_them_and_switches_them_off() {
    let data = TempDataFolder::with(&[("mods.ron", include_str!("../../tests/fixtures/mods_v1.ron"))]);
    for (health, name) in (11..).zip(["a", "b", "c"]) {
        data.write(&format!("mods/{name}/assets/mobs.ron"), format!(r#"{{"rat": Patch(health: {health})}}"#));
    }
    let live = LiveContent::start(data.layers()).unwrap();
    assert_eq!((mod_states(&live), live.rat_health()), (vec!["b".into(), "a".into(), "c-".into()], 11));
}
