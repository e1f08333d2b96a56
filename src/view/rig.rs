//! Works out where each part of a sprite is, from the clips of its rig that are playing.

use bevy::math::Affine2;

use super::prelude::*;
use crate::content::defs::{Clip, ClipName, RigDef, Sprite, UNITS_PER_TILE};

/// A part is carried through at most this many parents, so a cycle of parents does no harm.
const MAX_PARENTS: usize = 6;

/// A clip that is playing.
#[derive(Clone, Copy)]
pub(super) struct PlayingClip {
    pub name: ClipName,
    pub time: ClipTime,
    /// How much of the clip's motion applies, from 0 to 1.
    pub weight: f32,
}

#[derive(Clone, Copy)]
pub(super) enum ClipTime {
    /// Seconds since the clip began. A clip that does not loop ends after its own `time`.
    Elapsed(f32),
    /// From 0 to 1, for a clip that is stretched over an action.
    Progress(f32),
}

/// Maps points of a sprite's pictures to the sprite, in tiles from its top left.
#[derive(Default)]
pub(super) struct RigPose {
    /// The transform of a sprite that has no parts.
    pub whole: Affine2,
    /// The transform of each part's picture.
    pub parts: Vec<Affine2>,
}

/// The sprite to draw, which is `sprite` unless a clip has frames, and its pose.
pub(super) fn pose(
    content: &Content,
    rig: &RigDef,
    sprite: Id<Sprite>,
    playing: &[PlayingClip],
) -> (Id<Sprite>, RigPose) {
    let clips: Vec<_> = playing.iter().filter_map(|playing| ClipSample::of(content, rig, playing)).collect();
    let sprite = clips.iter().rev().find_map(ClipSample::frame).unwrap_or(sprite);
    let Sprite { parts, .. } = &content[sprite];
    let motion = |name: &str, pivot: Vec2| {
        let motions = clips.iter().map(|clip| clip.motion(name)).fold(Affine2::IDENTITY, |sum, motion| sum * motion);
        Affine2::from_translation(pivot) * motions * Affine2::from_translation(-pivot)
    };
    let whole = motion(RigDef::WHOLE, content[sprite].size() * Vec2::new(0.5, 1.0));
    let motions: Vec<_> = parts.iter().map(|part| motion(&part.name, part.pivot)).collect();
    let parent = |&index: &usize| {
        let name = rig.parent(content, &parts[index].name)?;
        parts.iter().position(|part| part.name == name)
    };
    let transforms = parts.iter().enumerate().map(|(index, part)| {
        let chain = std::iter::successors(Some(index), parent).take(MAX_PARENTS + 1);
        whole * chain.fold(Affine2::from_translation(part.corner), |transform, index| motions[index] * transform)
    });
    (sprite, RigPose { whole, parts: transforms.collect() })
}

/// One moment of a clip.
struct ClipSample<'a> {
    clip: &'a Clip,
    /// From 0 to 1.
    progress: f32,
    loops: bool,
    weight: f32,
}

impl<'a> ClipSample<'a> {
    /// `None` if the rig has no such clip, or the clip is over.
    fn of(content: &'a Content, rig: &'a RigDef, &PlayingClip { name, time, weight }: &PlayingClip) -> Option<Self> {
        let clip = rig.clip(content, name)?;
        let progress = match time {
            ClipTime::Elapsed(secs) if name.loops() => (secs / clip.time.0).rem_euclid(1.0),
            ClipTime::Elapsed(secs) if secs >= clip.time.0 && name != ClipName::Die => return None,
            ClipTime::Elapsed(secs) => secs / clip.time.0,
            ClipTime::Progress(progress) => progress,
        };
        Some(Self { clip, progress: progress.clamp(0.0, 1.0), loops: name.loops(), weight })
    }

    fn frame(&self) -> Option<Id<Sprite>> {
        let frames = &self.clip.frames;
        let index = ((self.progress * frames.len() as f32) as usize).min(frames.len().checked_sub(1)?);
        (self.weight >= 0.5).then_some(frames[index])
    }

    /// The motion of the part `name` about the origin.
    fn motion(&self, name: &str) -> Affine2 {
        let Some((_, track)) = self.clip.parts.iter().find(|(part, _)| *part == name) else { return Affine2::IDENTITY };
        let [x, y] = [&track.x, &track.y].map(|keys| self.value(keys, |key| key.0 / UNITS_PER_TILE));
        let [width, height] = [&track.width, &track.height].map(|keys| 1.0 + self.value(keys, |key| key.0 - 1.0));
        let angle = self.value(&track.turn, |key| key.radians());
        Affine2::from_scale_angle_translation(Vec2::new(width, height), angle, Vec2::new(x, y))
    }

    /// The weighted value of a smooth curve through `keys`.
    fn value<T>(&self, keys: &[T], number: impl Fn(&T) -> f32) -> f32 {
        let count = keys.len() as i32;
        if count == 0 {
            return 0.0;
        }
        let position = self.progress * if self.loops { count } else { count - 1 } as f32;
        let [before, from, to, after] = [-1, 0, 1, 2].map(|step| {
            let index = position as i32 + step;
            number(&keys[if self.loops { index.rem_euclid(count) } else { index.clamp(0, count - 1) } as usize])
        });
        // A Catmull-Rom curve, kept between the two keys so that it never overshoots a pose.
        let t = position.fract();
        let cubic = 3.0 * (from - to) + after - before;
        let curve = from + 0.5 * t * (to - before + t * (2.0 * before - 5.0 * from + 4.0 * to - after + t * cubic));
        curve.clamp(from.min(to), from.max(to)) * self.weight
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::defs::{CharacterDef, MobDef};
    use crate::content::testing::{BUILT_IN, built_in_with};

    const PUPPET: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128" viewBox="0 0 64 64">
        <g id="body" data-pivot="32 64"><rect x="24" y="32" width="16" height="32"/></g>
        <rect width="4" height="4"/>
        <g id="head" data-pivot="32,32"><rect x="24" y="16" width="16" height="16"/></g></svg>"#;
    const RIGS: &str = r#"{
        "puppet": (parents: {"head": "body"}, clips: {Attack: (time: 1, parts: {"body": (turn: [0, 90, 0])})}),
        "knot": (base: "knot", parents: {"head": "head"}, clips: {Hurt: (frames: ["mobs/rat", "mobs/bat"])}),
    }"#;

    #[test]
    fn a_part_turns_with_its_parent_a_clip_ends_and_frames_replace_the_sprite() {
        let files = [("assets/sprites/puppet.svg", PUPPET), ("assets/rigs/test.ron", RIGS)];
        let content = built_in_with(files);
        let puppet = content.find::<Sprite>("puppet").unwrap();
        let posed = |rig, name, secs| {
            let playing = PlayingClip { name, time: ClipTime::Elapsed(secs), weight: 1.0 };
            pose(&content, &content[content.find::<RigDef>(rig).unwrap()], puppet, &[playing])
        };
        let head = &content[puppet].parts[2];
        let neck_at =
            |secs| posed("puppet", ClipName::Attack, secs).1.parts[2].transform_point2(head.pivot - head.corner);
        assert!(neck_at(0.5).abs_diff_eq(Vec2::new(2.0, 2.0), 1e-4), "{}", neck_at(0.5));
        assert!([0.0, 1.5].iter().all(|&secs| neck_at(secs).abs_diff_eq(Vec2::ONE, 1e-4)));
        assert_eq!(content.name(posed("knot", ClipName::Hurt, 0.4).0), "mobs/bat");
        assert_eq!(posed("knot", ClipName::Walk, 0.4).0, puppet);
    }

    #[test]
    fn every_built_in_creature_has_a_rig_that_moves_it_in_every_clip() {
        use ClipName::*;
        let content = BUILT_IN.clone();
        let mobs = content.all::<MobDef>().map(|(id, mob)| (content.name(id), mob.rig, mob.sprite));
        let characters = content.all::<CharacterDef>().map(|(id, def)| (content.name(id), def.rig, def.sprite));
        let mut still = Vec::new();
        for (creature, rig, sprite) in mobs.chain(characters) {
            let rig = &content[rig.unwrap_or_else(|| panic!("{creature} has no rig"))];
            let (_, rest) = pose(&content, rig, sprite, &[]);
            for name in [Idle, Walk, WindUp, Attack, Hurt, Die] {
                let moves = [0.2, 0.45, 0.7].into_iter().any(|progress| {
                    let playing = PlayingClip { name, time: ClipTime::Progress(progress), weight: 1.0 };
                    let (_, posed) = pose(&content, rig, sprite, &[playing]);
                    posed.whole != rest.whole || posed.parts != rest.parts
                });
                if !moves {
                    still.push((creature, name));
                }
            }
        }
        assert!(still.is_empty(), "these do not move: {still:?}");
    }
}
