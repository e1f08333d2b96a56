//! The drips, hums and crackles of the props near the player.

use super::Play;
use crate::content::defs::Ambient;
use crate::sim::state::{Player, Rooms};
use crate::view::prelude::*;

/// Nothing is heard from further than this, in tiles.
const EARSHOT: f32 = 8.0;
const VOLUME: f32 = 0.5;

pub(super) fn murmur(
    time: Res<Time>,
    content: Res<Content>,
    rooms: Res<Rooms>,
    players: Query<&Body, With<Player>>,
    props: Query<(&SimId, &Kind, &Body, &InRoom), With<Active>>,
    mut plays: MessageWriter<Play>,
) {
    let ear = players.iter().map(|body| body.at).sum::<Vec2>() / players.count() as f32;
    let frame = time.elapsed_secs_f64() - time.delta_secs_f64()..time.elapsed_secs_f64();
    for (&id, kind, body, _) in props.iter().filter(|(.., room)| rooms.is_entered(room.0)) {
        let ambient = kind.prop(&content).and_then(|prop| prop.ambient);
        plays.write_batch(ambient.and_then(|ambient| due(ambient, id, body.at, ear, frame.clone())));
    }
}

/// The sound, if it comes round within `frame`. Each prop has its own beat, so that a row of them is not in step.
fn due(Ambient { sound, every }: Ambient, id: SimId, at: Vec2, ear: Vec2, frame: std::ops::Range<f64>) -> Option<Play> {
    let distance = at.distance(ear);
    let beat = |secs: f64| (secs / f64::from(every.0) + f64::from(id.0) * 0.37).floor();
    (distance < EARSHOT && beat(frame.start) < beat(frame.end))
        .then_some(Play { volume: VOLUME * (1.0 - distance / EARSHOT), ..Play::at(sound, at) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Sources;
    use crate::content::defs::PropDef;

    #[test]
    fn a_pipe_drips_at_its_own_pace_and_fainter_from_afar() {
        let content = Sources::built_in().load().unwrap();
        let drip = content[content.find::<PropDef>("pipe").unwrap()].ambient.unwrap();
        let heard = |distance: f32| -> Vec<f32> {
            let frames = (0..1000).map(|frame| {
                f64::from(drip.every.0) * f64::from(frame) / 100.0
                    ..f64::from(drip.every.0) * f64::from(frame + 1) / 100.0
            });
            frames
                .filter_map(|frame| Some(due(drip, SimId(3), Vec2::X * distance, Vec2::ZERO, frame)?.volume))
                .collect()
        };
        assert!(heard(1.0).len() == 10 && heard(6.0)[0] < heard(1.0)[0] && heard(9.0).is_empty());
    }
}
