//! Files that are saved in the ways that text editors save them.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;

use super::*;
use crate::content::defs::{MobDef, Template};

const MOBS: &str = include_str!("../../assets/mobs/prison.ron");
const FILE: &str = "mods/m/assets/mobs/prison.ron";

/// A data folder.
#[derive(Clone)]
pub(crate) struct Data(Arc<TempDir>);

impl Data {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let data = Self(tempfile::Builder::new().prefix("micro rogue é ").tempdir().unwrap().into());
        files.iter().for_each(|(path, text)| data.write(path, text));
        data
    }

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

/// Tries again and again, for as long as the slowest machine could need.
#[track_caller]
pub(crate) fn eventually(mut holds: impl FnMut() -> bool) {
    let mut tries = (0..6000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| holds()), "waited in vain");
}

impl Live {
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        eventually(|| {
            self.poll();
            self.is_settled() && holds(self)
        });
    }

    fn rat(&self) -> u32 {
        self.content[self.content.find::<MobDef>("rat").unwrap()].health.0
    }
}

fn mobs(rat: u32) -> String {
    MOBS.replace("health: 7,", &format!("health: {rat},"))
}

#[test]
fn a_file_is_followed_however_it_is_saved() {
    let data = Data::with(&[(FILE, &mobs(11))]);
    let mut live = Live::start(data.layers()).unwrap();
    data.write(FILE, mobs(12));
    live.until(|live| live.rat() == 12);

    for health in [13, 14] {
        data.write("mods/m/assets/.mobs.ron.swp", mobs(health));
        fs::rename(data.file("mods/m/assets/.mobs.ron.swp"), data.file(FILE)).unwrap();
        live.until(|live| live.rat() == health);
    }

    fs::remove_file(data.file(FILE)).unwrap();
    live.until(|live| live.rat() == 7);
    data.write(FILE, mobs(15));
    live.until(|live| live.rat() == 15);

    fs::remove_dir_all(data.file("mods")).unwrap();
    data.write(FILE, mobs(16));
    live.until(|live| live.rat() == 16 && live.errors.is_empty());
}

#[test]
fn a_file_saved_in_two_halves_keeps_the_last_good_content_in_between() {
    let data = Data::with(&[(FILE, &mobs(11))]);
    let mut live = Live::start(data.layers()).unwrap();
    let whole = mobs(12);
    data.write(FILE, &whole[..whole.len() / 2]);
    live.until(|live| !live.errors.is_empty());
    assert!(live.errors[0].file.ends_with("prison.ron") && live.rat() == 11);

    let mut file = fs::File::options().append(true).open(data.file(FILE)).unwrap();
    std::io::Write::write_all(&mut file, &whole.as_bytes()[whole.len() / 2..]).unwrap();
    live.until(|live| live.errors.is_empty() && live.rat() == 12);
}

#[test]
fn a_file_that_is_broken_at_launch_holds_up_no_other_and_can_be_mended() {
    let room = "mods/m/rooms/mine/well.ron";
    let data = Data::with(&[(room, "(designation: Hub, doo"), (FILE, &mobs(11))]);
    let mut live = Live::start(data.layers()).unwrap();
    assert_eq!((live.errors.len(), live.rat()), (1, 11));
    data.write(FILE, mobs(12));
    live.until(|live| live.rat() == 12 && live.errors.len() == 1);
    data.write(room, include_str!("../../rooms/prison/bridge.ron"));
    live.until(|live| live.errors.is_empty() && live.content.find::<Template>("mine/well").is_ok());
}

#[test]
fn a_file_that_is_no_longer_text_keeps_its_last_good_version() {
    let data = Data::with(&[(FILE, &mobs(11))]);
    let mut live = Live::start(data.layers()).unwrap();
    data.write(FILE, b"{ // caf\xe9\n}");
    live.until(|live| live.errors.iter().any(|error| error.message.contains("UTF-8")));
    assert_eq!(live.rat(), 11);
}

#[test]
fn a_mod_is_seen_when_the_data_folder_was_not_there_at_launch() {
    let data = Data::with(&[]);
    let mut live = Live::start(Layers { mods: Some(data.file("not/yet/mods")), ..default() }).unwrap();
    data.write(&format!("not/yet/{FILE}"), mobs(11));
    live.until(|live| live.rat() == 11);
}

#[test]
fn a_base_folder_is_watched_in_place_of_the_embedded_content_and_lies_beneath_mods() {
    let data = Data::with(&[]);
    Sources::built_in().files.iter().for_each(|file| data.write(&format!("base/{}", file.path), &file.text));
    data.write("base/assets/mobs/prison.ron", "{");
    let mut live = Live::start(Layers { base: Some(data.file("base")), ..data.layers() }).unwrap();
    assert_eq!((live.errors.len(), live.rat()), (1, 7));

    data.write("base/assets/mobs/prison.ron", mobs(11));
    fs::remove_file(data.file("base/rooms/prison/bridge.ron")).unwrap();
    live.until(|live| live.rat() == 11 && live.content.find::<Template>("prison/bridge").is_err());
    data.write(FILE, mobs(12));
    live.until(|live| live.rat() == 12 && live.errors.is_empty());
}

#[test]
fn a_mod_that_is_not_laid_out_as_documented_is_followed_too() {
    let data = Data::with(&[("extra/readme.txt", "")]);
    let mut live = Live::start(Layers { folders: vec![data.file("extra")], ..data.layers() }).unwrap();
    for (health, file) in (11..).zip(["mods/mobs.ron", "mods/z/Mobs/a.RON", "extra/m-1.0/m/assets/mobs.ron.txt"]) {
        data.write(file, mobs(health));
        live.until(|live| live.rat() == health);
    }
    data.write("mods/more.rar", "");
    live.until(|live| live.files.sources.skipped().len() == 1);
}
