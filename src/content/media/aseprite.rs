//! Turns an Aseprite file into a drawing for each frame, and its tags into the clips of a rig.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::CelContent;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection, Tag};
use glam::UVec2;

use super::MediaError;
use super::picture::{PictureName, drawing};
use crate::content::syntax::to_ron;

/// The limit on frames, and on layers.
pub(super) const MAX_FRAMES: usize = 256;
/// The limit on the pixels of all frames, and on those of all the layers' pictures.
pub(super) const MAX_PIXELS: usize = 16_000_000;
/// The most steps that a clip is divided into, to give its frames their own durations.
const MAX_STEPS: u32 = 512;
/// The bit of a layer's flags that marks a picture to trace from. The library's own constant for it is wrong.
const REFERENCE_FLAG: u16 = 64;
/// Each clip, with the other names that a tag may have for it.
const CLIPS: [(&str, &[&str]); 12] = [
    ("Idle", &["stand"]),
    ("Walk", &["run", "move", "fly"]),
    ("WindUp", &["charge"]),
    ("Attack", &["shoot"]),
    ("Hurt", &["hit"]),
    ("Kick", &[]),
    ("Roll", &["dash"]),
    ("Fall", &[]),
    ("Die", &["death", "dead"]),
    ("Entrance", &["spawn"]),
    ("PhaseChange", &[]),
    ("Stagger", &["stun"]),
];

pub(in crate::content) struct AnimatedSprite {
    /// The SVG text of each frame.
    pub frames: Vec<String>,
    /// The index of the frame that stands for the whole.
    pub still: usize,
    /// A file with the one rig that plays the frames. `None` if there is no clip.
    pub rig: Option<String>,
    /// A warning for each tag that names no clip.
    pub warnings: Vec<String>,
}

/// The frames of the sprite `name` are called `name/1` and so on, and its rig `sprites/name`.
pub(in crate::content) fn convert(name: PictureName, bytes: &[u8]) -> Result<AnimatedSprite, MediaError> {
    let (size, density) = check(name, bytes)?;
    let mut file = AsepriteFile::load(bytes).map_err(|_| MediaError::Aseprite)?;
    let frames = (0..file.frames.len()).map(|frame| Ok(drawing(&render(&mut file, frame, size)?, size, density)));
    let frames: Vec<_> = frames.collect::<Result<_, MediaError>>()?;

    let everything = (file.tags.is_empty() && frames.len() > 1).then(|| Tag {
        name: "Idle".into(),
        range: 0..=frames.len() as u16 - 1,
        direction: AnimationDirection::Forward,
        repeat: None,
    });
    let mut sprite = AnimatedSprite { frames, still: 0, rig: None, warnings: Vec::new() };
    let mut clips = std::collections::BTreeMap::new();
    for tag in file.tags.iter().chain(&everything) {
        if tag.range.is_empty() || usize::from(*tag.range.end()) >= sprite.frames.len() {
            return Err(MediaError::Aseprite);
        }
        let Some(clip) = clip_for(&tag.name).filter(|clip| !clips.contains_key(clip)) else {
            let names = CLIPS.map(|(clip, _)| clip).join(", ");
            sprite.warnings.push(format!("the tag `{}` is not played; a file can have one of each: {names}", tag.name));
            continue;
        };
        if clip == "Idle" {
            sprite.still = usize::from(*tag.range.start());
        }
        clips.insert(clip, format!("{clip}: {}", clip_text(name.sprite, &file, tag)));
    }
    let clips: Vec<_> = clips.into_values().collect();
    sprite.rig = (!clips.is_empty())
        .then(|| format!("{{{}: (clips: {{{}}})}}", to_ron(&format!("sprites/{}", name.sprite)), clips.join(", ")));
    Ok(sprite)
}

/// Refuses what is too large, and the kinds of damage at which the library would panic. Returns the size, and the
/// pixels to a tile.
fn check(name: PictureName, bytes: &[u8]) -> Result<(UVec2, u32), MediaError> {
    let file = parse_raw_file(bytes).map_err(|_| MediaError::Aseprite)?;
    let size = UVec2::new(file.header.width.into(), file.header.height.into());
    let density = name.density(size)?;
    let chunks = file.frames.iter().flat_map(|frame| &frame.chunks);
    let layers: Vec<_> =
        chunks.filter_map(|chunk| if let Chunk::Layer(layer) = chunk { Some(layer) } else { None }).collect();
    if let Some(layer) = layers.iter().find(|layer| !matches!(layer.layer_type, LayerType::Normal | LayerType::Group)) {
        return Err(MediaError::TilemapLayer(layer.name.into()));
    }
    if layers.iter().any(|layer| matches!(layer.blend_mode, BlendMode::Unknown(_))) {
        return Err(MediaError::Aseprite);
    }
    let mut cel_pixels = 0;
    for cel in file.frames.iter().flat_map(|frame| frame.cels()) {
        let mut is_whole = usize::from(cel.layer_index) < layers.len();
        if let CelContent::Image(image) = &cel.content {
            let pixels = usize::from(image.width) * usize::from(image.height);
            cel_pixels += pixels;
            is_whole &=
                image.compressed || file.header.color_depth != ColorDepth::Rgba || image.data.len() == pixels * 4;
        }
        if !is_whole {
            return Err(MediaError::Aseprite);
        }
    }
    let frame_pixels = size.element_product() as usize * file.frames.len();
    if file.frames.len().max(layers.len()) > MAX_FRAMES || cel_pixels.max(frame_pixels) > MAX_PIXELS {
        return Err(MediaError::AnimationTooLarge);
    }
    if frame_pixels == 0 || file.frames.len() != usize::from(file.header.frames) {
        return Err(MediaError::Aseprite);
    }
    Ok((size, density))
}

/// The PNG file of one frame. The library knows nothing of groups, or of the opacity and order of single cels, so those
/// are set on its layers first.
fn render(file: &mut AsepriteFile, frame: usize, size: UVec2) -> Result<Vec<u8>, MediaError> {
    let cel = |layer: usize| file.file.frames[frame].cels[layer].as_ref();
    let mut visible_groups: Vec<bool> = Vec::new();
    for (index, (layer, chunk)) in file.layers.iter_mut().zip(&file.file.layers).enumerate() {
        visible_groups.truncate(chunk.child_level.into());
        let flags = chunk.flags.bits();
        visible_groups.push(flags & 1 == 1 && flags & REFERENCE_FLAG == 0);
        layer.visible = !visible_groups.contains(&false);
        let opacity = if file.file.header.flags & 1 == 1 { chunk.opacity } else { u8::MAX };
        layer.opacity = (u16::from(opacity) * u16::from(cel(index).map_or(0, |cel| cel.opacity)) / 255) as u8;
    }
    let mut drawn_pixels = 0;
    let cels = &mut file.frames[frame].cels;
    cels.sort_by_key(|drawn| {
        let offset = cel(drawn.layer_index).map_or(0, |cel| i32::from(cel.z_index));
        (drawn.layer_index as i32 + offset, offset)
    });
    for cel in &file.frames[frame].cels {
        let pixels = usize::from(cel.size.0) * usize::from(cel.size.1);
        // Linked cels are drawn again in every frame.
        drawn_pixels += pixels;
        if drawn_pixels * file.frames.len() > 4 * MAX_PIXELS {
            return Err(MediaError::AnimationTooLarge);
        }
        file.load_image(cel.image_index, &mut vec![0; pixels * 4]).map_err(|_| MediaError::Aseprite)?;
    }
    let mut pixels = vec![0; size.element_product() as usize * 4];
    file.render_frame(frame, &mut pixels, &LayerSelection::Visible).map_err(|_| MediaError::Aseprite)?;

    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.expect("the pixels fill the picture");
    Ok(png)
}

fn clip_for(tag: &str) -> Option<&'static str> {
    let tag: String = tag.to_lowercase().matches(char::is_alphanumeric).collect();
    CLIPS
        .iter()
        .find(|(clip, others)| clip.eq_ignore_ascii_case(&tag) || others.contains(&&*tag))
        .map(|(clip, _)| *clip)
}

/// A clip shows each of its frames equally long, so a longer frame is listed several times.
fn clip_text(sprite: &str, file: &AsepriteFile, tag: &Tag) -> String {
    let mut order: Vec<usize> = tag.range.clone().map(usize::from).collect();
    if matches!(tag.direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
        order.reverse();
    }
    if matches!(tag.direction, AnimationDirection::PingPong | AnimationDirection::PingPongReverse) {
        order.extend(order.clone().into_iter().skip(1).rev().skip(1));
    }
    let millis = |frame: &usize| u32::from(file.frames[*frame].duration).max(1);
    let total: u32 = order.iter().map(millis).sum();
    let shortest = order.iter().map(millis).min().unwrap_or(1);
    let common = (1..=shortest).rev().find(|step| order.iter().all(|frame| millis(frame) % step == 0)).unwrap_or(1);
    let step = common.max(total / MAX_STEPS);
    let repeated =
        |frame: &usize| vec![to_ron(&format!("{sprite}/{}", frame + 1)); millis(frame).div_ceil(step) as usize];
    let frames: Vec<_> = order.iter().flat_map(repeated).collect();
    format!("(time: {}, frames: [{}])", (total as f32 / 1000.0).clamp(0.05, 60.0), frames.join(", "))
}
