//! The gatehouse: a level that the player walks about in between runs, to talk to those who live there.

use bevy::prelude::*;

use super::runs;
use crate::content::Content;
use crate::content::defs::ResidentDef;
use crate::content::units::Ticks;
use crate::dungeon::floor::SpawnKind;
use crate::dungeon::{self, Seed};
use crate::records::{ProfileStore, Session};
use crate::sim::RunConfig;
use crate::sim::state::{ActiveDialogue, DialogueLine, DialogueText, InRoom, Kind, PreparedFloor, Run, UsePressed};
use crate::view::sound::PlaySound;

/// The run that the gatehouse's stairs start.
#[derive(Resource)]
struct NextRun(RunConfig);

pub(super) fn plugin(app: &mut App) {
    let has_taken_stairs = |run: Res<Run>| run.outcome.is_some();
    let systems = (talk, leave.run_if(has_taken_stairs)).chain();
    app.add_systems(FixedPostUpdate, systems.run_if(resource_equals(Session::Gatehouse)));
}

/// Shows the gatehouse with the residents who have moved in. Its stairs start `next_run`.
pub(super) fn enter(world: &mut World, next_run: RunConfig) {
    runs::leave_run(world);
    crate::live::install_latest(world);
    let content = world.resource::<Content>().clone();
    let Some(level) = content.rules().gatehouse else { return runs::start_new_run(world, next_run, Session::Playing) };
    // The gatehouse is the same on every visit.
    let seed = Seed::from(0);
    let (mut floor, _) = dungeon::build_with_fallback(&content, level, &seed);
    let profile = &world.resource::<ProfileStore>().profile;
    for (_, absent) in content.all::<ResidentDef>().filter(|&(id, _)| !profile.has_moved_in(&content, id)) {
        floor.spawns.retain(|spawn| spawn.kind != SpawnKind::Prop(absent.prop));
    }
    world.insert_resource(PreparedFloor(floor));
    let (level, character) = (Some(content.name(level).into()), next_run.character.clone());
    world.insert_resource(NextRun(next_run));
    runs::start(world, RunConfig { level, character, invulnerable: true, ..RunConfig::new(seed) }, Session::Gatehouse);
    runs::set_screen(world, crate::view::screen::Screen::Playing);
}

pub(super) fn leave(world: &mut World) {
    if let Some(NextRun(config)) = world.remove_resource() {
        runs::start_new_run(world, config, Session::Playing);
    }
}

/// What residents say depends on the profile, so it is no rule of the simulation. The gatehouse is not recorded.
fn talk(
    mut presses: MessageReader<UsePressed>,
    content: Res<Content>,
    kinds: Query<&Kind>,
    mut players: Query<(&InRoom, &mut ActiveDialogue)>,
    mut store: ResMut<ProfileStore>,
    mut sounds: MessageWriter<PlaySound>,
) {
    for press in presses.read() {
        let speaker = press.used_entity.and_then(|entity| kinds.get(entity).ok()).copied();
        let resident = content.all::<ResidentDef>().find(|(_, resident)| speaker == Some(Kind::Prop(resident.prop)));
        let Some(((id, resident), (room, mut dialogue))) = resident.zip(players.get_mut(press.player).ok()) else {
            continue;
        };
        let text = store.profile.talk_to(&content, id).map_or(&resident.farewell, |line| &content[line].text);
        let text = content.text_id(text);
        store.write();
        let words = DialogueText::Line { text, speaker };
        dialogue.0 = Some(DialogueLine { words, line: 0, age: Ticks::ZERO, room: room.0 });
        sounds.write(PlaySound::interface(content.rules().sounds.speech));
    }
}
