//! Tests of pictures and audio, in files that are written here from the specifications of their formats.

use std::io::Write;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use resvg::tiny_skia::{Pixmap, Transform};

use super::*;
use crate::content::Sources;
use crate::content::defs::{RigDef, SoundDef, Sprite};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
/// A fifth of a second of a tone, as `oggenc` writes it.
const OGG: &[u8] = include_bytes!("../../../tests/fixtures/tone.ogg");

/// A square picture whose columns are red and blue in turn.
fn png(side: u32) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&[RED, BLUE].concat().repeat((side * side / 2) as usize)).unwrap();
    file
}

/// A file with one layer, a frame of 8 by 8 pixels for each colour and duration, and `tags`.
fn aseprite(frames: &[([u8; 4], u16)], tags: &[(&str, u16, u16)]) -> Vec<u8> {
    let words = |words: &[u16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let sized = |body: Vec<u8>| [&(body.len() as u32 + 4).to_le_bytes()[..], &body].concat();
    let text = |text: &str| [words(&[text.len() as u16]), text.into()].concat();
    let layer = sized([words(&[0x2004, 1, 0, 0, 0, 0, 0]), vec![255, 0, 0, 0], text("Layer 1")].concat());
    let tag = |&(name, from, to): &(&str, u16, u16)| [words(&[from, to]), vec![0; 13], text(name)].concat();
    let tags = sized([words(&[0x2018, tags.len() as u16, 0, 0, 0, 0]), tags.iter().flat_map(tag).collect()].concat());
    let mut file = [words(&[0xa5e0, frames.len() as u16, 8, 8, 32, 1, 0, 100]), vec![0; 108]].concat();
    for (index, &(colour, millis)) in frames.iter().enumerate() {
        let mut pixels = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        pixels.write_all(&colour.repeat(64)).unwrap();
        let cel = [
            words(&[0x2005, 0, 0, 0]),
            vec![255],
            words(&[2, 0]),
            vec![0; 5],
            words(&[8, 8]),
            pixels.finish().unwrap(),
        ];
        let chunks =
            if index == 0 { vec![layer.clone(), tags.clone(), sized(cel.concat())] } else { vec![sized(cel.concat())] };
        let count = chunks.len() as u16;
        file.extend(sized([words(&[0xf1fa, count, millis, 0, count, 0]), chunks.concat()].concat()));
    }
    sized(file)
}

/// A file of 16-bit mono at 8 kHz.
fn wav(samples: usize) -> Vec<u8> {
    let chunk = |name: &[u8], body: Vec<u8>| [name, &(body.len() as u32).to_le_bytes(), &body].concat();
    let format = [1_u16, 1, 8000, 0, 16000, 0, 2, 16].iter().flat_map(|word| word.to_le_bytes()).collect();
    chunk(
        b"RIFF",
        [b"WAVE".into(), chunk(b"fmt ", format), chunk(b"data", 8192_i16.to_le_bytes().repeat(samples))].concat(),
    )
}

fn with_mod(files: &[(&str, &[u8])]) -> Sources {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(path, bytes)| crate::storage::replace(&folder.path().join(path), bytes).unwrap());
    Sources::built_in().with_folder(folder.path())
}

#[test]
fn pictures_become_crisp_sprites_tags_become_clips_and_audio_becomes_sounds() {
    let animation = aseprite(&[(RED, 100), (BLUE, 100), (RED, 200)], &[("idle", 0, 0), ("Run", 1, 2), ("dance", 0, 1)]);
    let content = with_mod(&[
        ("assets/sprites/mine/stripes.png", &png(16)),
        ("assets/sprites/mine/newt.aseprite", &animation),
        ("assets/sounds/ding.wav", &wav(800)),
        ("assets/sounds/tone.ogg", OGG),
        ("assets/music/drone.ogg", OGG),
    ]);
    let content = content.load().unwrap_or_else(|errors| panic!("{errors}"));
    let colours = |name: &str| {
        let drawing = &content[content.find::<Sprite>(name).unwrap()].drawing;
        let mut pixels = Pixmap::new(drawing.size().width() as u32, 1).unwrap();
        resvg::render(drawing, Transform::identity(), &mut pixels.as_mut());
        pixels.data().as_chunks::<4>().0.to_vec()
    };
    assert_eq!(colours("mine/stripes"), [[RED; 4], [BLUE; 4]].concat().repeat(8));
    assert_eq!([colours("mine/newt"), colours("mine/newt/2")], [[RED; 32], [BLUE; 32]]);
    let rig = content.text_of(&content.def_name(content.find::<RigDef>("sprites/mine/newt").unwrap())).unwrap();
    assert!(rig.contains(r#"Walk: (time: 0.3, frames: ["mine/newt/2", "mine/newt/3", "mine/newt/3"])"#), "{rig}");
    assert!(content.warnings().iter().any(|warning| warning.message.contains("`dance` is not played")));
    assert!(["ding", "tone"].iter().all(|name| content.find::<SoundDef>(name).is_ok()));
    assert_eq!(AudioFile(wav(800).into()).decode(), (8000, vec![[0.25; 2]; 800]));
    let (rate, tone) = AudioFile(OGG.into()).decode();
    assert!(
        tone.len().abs_diff(rate as usize / 5) < 600 && tone.iter().any(|[left, _]| *left > 0.05),
        "{}",
        tone.len()
    );
}

#[test]
fn a_file_that_is_damaged_or_past_a_limit_is_an_error_that_names_it() {
    let animation = aseprite(&[(RED, 100), (BLUE, 100)], &[]);
    let cut = |file: &[u8]| file[..file.len() * 3 / 4].to_vec();
    for (path, bytes, cause) in [
        ("assets/sprites/a.png", cut(&png(64)), "damaged"),
        ("assets/sprites/a.png", png(2050), "2050 by 2050 pixels"),
        ("assets/sprites/a@1.png", png(16), "over 8 tiles"),
        ("assets/sprites/a.aseprite", cut(&animation), "damaged"),
        ("assets/sprites/a.aseprite", aseprite(&[(RED, 100); 257], &[]), "over 256 frames"),
        ("assets/sprites/a.aseprite", aseprite(&[(RED, 100)], &[("idle", 0, 9)]), "damaged"),
        ("assets/sounds/a.wav", cut(&wav(800)), "cut short"),
        ("assets/sounds/a.wav", wav(8000 * 31), "over 30 seconds"),
        ("assets/sounds/a.ogg", cut(OGG), "damaged"),
        ("assets/music/a.ogg", Vec::new(), "damaged"),
    ] {
        let errors = with_mod(&[(path, &bytes)]).unreadable;
        let name = path.rsplit('/').next().unwrap();
        assert!(
            matches!(&errors[..], [error] if error.file.ends_with(name) && error.message.contains(cause)),
            "{cause}: {errors:?}"
        );
    }
}

#[test]
fn no_change_to_a_file_causes_a_panic() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut changed = |file: &[u8]| {
        let mut file = file.to_vec();
        for _ in 0..rng.random_range(1..4) {
            let index = rng.random_range(0..file.len());
            file[index] = [0, 1, 2, 255, rng.random()][rng.random_range(0..5)];
        }
        file
    };
    let (picture, animation, sound) = (png(16), aseprite(&[(RED, 100), (BLUE, 50)], &[("walk", 0, 1)]), wav(16));
    let mut refused = 0;
    for _ in 0..1500 {
        refused += usize::from(convert_png(PictureName::new("a"), &changed(&picture)).is_err());
        refused += usize::from(convert_aseprite(PictureName::new("a"), &changed(&animation)).is_err());
        for audio in [&sound[..], OGG].map(|file| AudioFile(changed(file).into())) {
            refused += usize::from(audio.check(MAX_SOUND_SECS).map(|()| audio.decode()).is_err());
        }
    }
    assert!((2000..5900).contains(&refused), "{refused}");
}
