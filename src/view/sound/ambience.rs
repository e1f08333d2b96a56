//! Plays the ambient sounds of the props near the players.

use super::PlaySound;
use crate::content::defs::Ambient;
use crate::sim::state::{Player, Rooms};
use crate::view::prelude::*;

/// The distance beyond which a prop is not heard, in tiles.
const MAX_DISTANCE: f32 = 8.0;
const VOLUME: f32 = 0.5;

pub(super) fn play_ambient_sounds(
    time: Res<Time>,
    content: Res<Content>,
    rooms: Res<Rooms>,
    players: Query<&Body, With<Player>>,
    props: Query<(&SimId, &Kind, &Body, &InRoom), With<Active>>,
    mut sound_requests: MessageWriter<PlaySound>,
) {
    let listener = players.iter().map(|body| body.at).sum::<Vec2>() / players.count() as f32;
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
        .then_some(PlaySound { volume: VOLUME * (1.0 - distance / MAX_DISTANCE), ..PlaySound::at(sound, at) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Sources;
    use crate::content::defs::PropDef;

    #[test]
    fn an_ambient_sound_repeats_at_its_interval_and_fades_with_distance() {
        let content = Sources::built_in().load().unwrap();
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
