//! Plays the sounds in the background: those of the room, of the props near the players, and of their footsteps.

use std::collections::BTreeMap;

use rand::RngExt;

use super::voices::listener;
use super::{PlaySound, SoundPriority};
use crate::content::defs::{Ambient, SoundDef};
use crate::content::units::TICK;
use crate::sim::state::{CurrentFloor, Motion, Player, Rooms, Surfaces};
use crate::view::prelude::*;
use crate::view::remote::LocalPlayer;

/// The distance beyond which a prop is not heard, in tiles.
const MAX_DISTANCE: f32 = 8.0;
const VOLUME: f32 = 0.5;
/// The distance from one footstep to the next, in tiles.
const STRIDE: f32 = 1.35;

fn background(sound: Id<SoundDef>, at: Vec2) -> PlaySound {
    PlaySound::at(sound, at).with_priority(SoundPriority::Background)
}

/// Plays the ambience of the room's tileset. `waits` holds the seconds until each of its sounds is due.
pub(super) fn play_room_sounds(
    time: Res<Time>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    players: Query<(&Player, &Body, &InRoom), LocalPlayer>,
    mut waits: Local<Vec<f32>>,
    mut sound_requests: MessageWriter<PlaySound>,
) {
    let Some((_, body, room)) = players.iter().min_by_key(|(player, ..)| player.seat) else { return };
    let mut rng = rand::rng();
    for (index, ambient) in content[floor.room(room.0).tileset].ambience.iter().enumerate() {
        if index == waits.len() {
            waits.push(rng.random::<f32>() * ambient.every.0);
        }
        waits[index] = waits[index].min(ambient.every.0 * 1.3) - time.delta_secs();
        if waits[index] <= 0.0 {
            waits[index] = ambient.every.0 * rng.random_range(0.7..1.3);
            sound_requests
                .write(background(ambient.sound, body.at + Vec2::X * rng.random_range(-MAX_DISTANCE..MAX_DISTANCE)));
        }
    }
}

/// `walked` holds the tiles that the player in each seat has walked since their last step.
pub(super) fn play_footsteps(
    time: Res<Time>,
    content: Res<Content>,
    floor: Res<CurrentFloor>,
    surfaces: Res<Surfaces>,
    players: Query<(&Player, &Body, &InRoom, &Motion)>,
    mut walked: Local<BTreeMap<u8, f32>>,
    mut sound_requests: MessageWriter<PlaySound>,
) {
    for (player, body, room, _) in players.iter().filter(|(.., motion)| motion.dash.is_none()) {
        let walked = walked.entry(player.seat).or_default();
        *walked += body.at.distance(body.previous) / TICK * time.delta_secs();
        if *walked >= STRIDE {
            *walked = 0.0;
            let surface = surfaces.at(body.tile()).and_then(|surface| content[surface].material);
            let step =
                surface.or(content[floor.room(room.0).tileset].material).and_then(|material| content[material].step);
            sound_requests.write_batch(step.map(|step| background(step, body.at)));
        }
    }
}

pub(super) fn play_prop_sounds(
    time: Res<Time>,
    content: Res<Content>,
    rooms: Res<Rooms>,
    players: Query<&Body, LocalPlayer>,
    props: Query<(&SimId, &Kind, &Body, &InRoom), With<Active>>,
    mut sound_requests: MessageWriter<PlaySound>,
) {
    let listener = listener(&players);
    let frame = time.elapsed_secs_f64() - time.delta_secs_f64()..time.elapsed_secs_f64();
    for (&id, kind, body, _) in props.iter().filter(|(.., room)| rooms.is_entered(room.0)) {
        if let Some(ambient) = kind.prop(&content).and_then(|prop| prop.ambient)
            && let Some(request) = sound_due(ambient, id, body.at, listener, frame.clone())
        {
            sound_requests.write(request);
        }
    }
}

/// The prop's sound, if it is due within `frame`, a range of elapsed seconds. Each prop has its own phase, so that a
/// row of props is not in step.
fn sound_due(
    Ambient { sound, every }: Ambient,
    id: SimId,
    at: Vec2,
    listener: Vec2,
    frame: std::ops::Range<f64>,
) -> Option<PlaySound> {
    let distance = at.distance(listener);
    let repetition = |secs: f64| (secs / f64::from(every.0) + f64::from(id.0) * 0.37).floor();
    (distance < MAX_DISTANCE && repetition(frame.start) < repetition(frame.end))
        .then_some(PlaySound { volume: VOLUME * (1.0 - distance / MAX_DISTANCE), ..background(sound, at) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::defs::PropDef;
    use crate::content::testing::BUILT_IN;

    #[test]
    fn an_ambient_sound_repeats_at_its_interval_and_fades_with_distance() {
        let content = BUILT_IN.clone();
        let drip = content[content.find::<PropDef>("pipe").unwrap()].ambient.unwrap();
        let volumes_at = |distance: f32| -> Vec<f32> {
            let frames = (0..1000).map(|frame| {
                f64::from(drip.every.0) * f64::from(frame) / 100.0
                    ..f64::from(drip.every.0) * f64::from(frame + 1) / 100.0
            });
            frames
                .filter_map(|frame| Some(sound_due(drip, SimId(3), Vec2::X * distance, Vec2::ZERO, frame)?.volume))
                .collect()
        };
        assert!(volumes_at(1.0).len() == 10 && volumes_at(6.0)[0] < volumes_at(1.0)[0] && volumes_at(9.0).is_empty());
    }
}
