//! A new player's first run, the gatehouse and the ghost, with a gamepad.

use GamepadButton::*;

use super::*;
use crate::content::defs::ResidentDef;
use crate::sim::state::{ActiveDialogue, Body, CurrentFloor, Health, InRoom, Kind, Player, Rooms};
use crate::view::ghost::Ghost;

impl GamepadGame {
    fn level(&self) -> &str {
        self.app.world().resource::<Content>().name(self.run().level())
    }

    fn die(&mut self) {
        let world = self.app.world_mut();
        world.query_filtered::<&mut Health, With<Player>>().single_mut(world).unwrap().life =
            crate::sim::state::Life::Dead { fell: false };
        self.run_until("the summary", |game| game.screen() == Screen::Ended);
        (0..12).for_each(|_| self.app.update());
    }

    /// Puts the player just below the prop called `name`, and presses the button that uses it.
    fn use_prop(&mut self, name: &str) {
        let world = self.app.world_mut();
        let wanted = Kind::Prop(world.resource::<Content>().find(name).unwrap());
        let at = world.query::<(&Kind, &Body)>().iter(world).find(|(kind, _)| **kind == wanted).unwrap().1.at;
        *world.query_filtered::<&mut Body, With<Player>>().single_mut(world).unwrap() = Body::new(at + Vec2::Y);
        (0..2).for_each(|_| self.app.update());
        self.tap(&[South]);
    }
}

#[test]
fn a_new_player_has_the_lessons_once_visits_the_gatehouse_and_races_a_ghost() {
    let Some(mut game) = GamepadGame::at_title(Layers::default()) else { return };
    game.tap(&[South, South]);
    assert_eq!((game.screen(), game.level()), (Screen::Playing, "approach"));
    let world = game.app.world_mut();
    let start = world.query_filtered::<&InRoom, With<Player>>().single(world).unwrap().0;
    let way = world.resource::<CurrentFloor>().room(start).doors[0].side.vector();
    let push_stick = |game: &mut GamepadGame, way: Vec2| {
        game.move_stick(GamepadAxis::LeftStickX, way.x);
        game.move_stick(GamepadAxis::LeftStickY, -way.y);
    };
    push_stick(&mut game, way);
    game.run_until("the first fight", |game| game.app.world().resource::<Rooms>().is_any_locked());
    assert!(game.run().ticks.secs() < 10.0);
    push_stick(&mut game, Vec2::ZERO);
    game.die();
    game.tap(&[DPadRight, South]);
    assert_eq!((game.screen(), game.level()), (Screen::Playing, "gatehouse"));
    let world = game.app.world_mut();
    let content = world.resource::<Content>().clone();
    let is_resident = |kind: &&Kind| content.all::<ResidentDef>().any(|(_, who)| **kind == Kind::Prop(who.prop));
    assert_eq!(world.query::<&Kind>().iter(world).filter(is_resident).count(), 1);

    game.use_prop("resident_keeper");
    let world = game.app.world_mut();
    assert!(world.query::<&ActiveDialogue>().single(world).unwrap().0.is_some());
    assert_eq!(world.resource::<ProfileStore>().profile.lines_heard(), 2);
    game.tap(&[South]);
    game.use_prop("stairs");
    assert_eq!((game.screen(), game.level(), game.run().config.invulnerable), (Screen::Playing, "prison", false));

    game.move_stick(GamepadAxis::LeftStickX, 1.0);
    (0..4).for_each(|_| game.app.update());
    game.move_stick(GamepadAxis::LeftStickX, 0.0);
    (0..20).for_each(|_| game.app.update());
    let position = |world: &mut World| world.query_filtered::<&Body, With<Player>>().single(world).unwrap().at;
    let (walked_to, seed) = (position(game.app.world_mut()), game.run().config.seed.clone());
    let world = game.app.world_mut();
    runs::leave_run(world);
    let recording = world.resource::<RunRecorder>().last_recording(&content).unwrap();
    runs::race(world, recording);
    (0..15).for_each(|_| game.app.update());
    let ghost = game.app.world().resource::<Ghost>().pose.as_ref().unwrap().body.at;
    assert!(ghost.distance(walked_to) < 0.01 && ghost.distance(position(game.app.world_mut())) > 1.0);
    assert_eq!(game.run().config.seed, seed);
}

#[test]
#[cfg(feature = "online")]
fn hosting_the_saved_run_opens_no_new_game_when_there_is_no_save_to_read() {
    use crate::ui::menus::online::{LobbyView, OnlineRequest};

    let Some(mut game) = GamepadGame::at_title(Layers::default()) else { return };
    game.app.world_mut().resource_mut::<Settings>().bind = "127.0.0.1:0".parse().ok();
    for is_saved in [true, false] {
        let characters = vec!["gunner".into()];
        game.app.world_mut().write_message(OnlineRequest::Host { characters, rules: default(), is_saved });
        game.app.update();
        assert_eq!(game.app.world().contains_resource::<LobbyView>(), !is_saved);
    }
}
