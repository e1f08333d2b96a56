//! Runs the open online game in the window's world, and carries out the menus' requests about it.

use bevy::prelude::*;

use super::runs::set_screen;
use crate::bot::{Bot, Skill};
use crate::content::Content;
use crate::dungeon::Seed;
use crate::language::tr;
use crate::live::LiveContent;
use crate::online::{
    Admission, Decision, GameCode, HostSetup, JoinSetup, NetworkOptions, OnlineError, OnlineGame, OnlineRole,
    OnlineStatus, PeerSetup, Presence, RosterEntry,
};
use crate::records::{ProfileStore, RunRecorder, Session};
use crate::settings::Settings;
use crate::sim::state::{MAX_PLAYERS, Player, Run};
use crate::sim::{Assists, Intent, RunConfig};
use crate::ui::input::{Controls, OwnPing};
use crate::ui::menus::online::{LobbyView, OnlineRequest, display_name};
use crate::ui::toasts::Toasts;
use crate::view::game_speed::GameSpeed;
use crate::view::remote::{Corrections, Pings, RemotePlayer};
use crate::view::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, handle_requests.run_if(on_message::<OnlineRequest>)).add_systems(FixedUpdate, update);
}

/// It is not `Send`, because of ggrs.
struct OpenGame {
    game: OnlineGame,
    bot: Option<Bot>,
}

/// What is needed to join the last game again.
#[derive(Resource)]
struct LastJoin {
    setup: JoinSetup,
    network: NetworkOptions,
    is_bot: bool,
}

/// Hosts or joins a game, and returns a host's code. The settings give what `setup` leaves empty.
pub(crate) fn open(world: &mut World, mut setup: PeerSetup) -> Result<Option<GameCode>, OnlineError> {
    close(world);
    let settings = world.resource::<Settings>();
    setup.network.bind = setup.network.bind.or(settings.bind);
    if setup.network.relay.is_empty() {
        setup.network.relay.clone_from(&settings.relay);
    }
    if setup.name.is_empty() {
        setup.name = settings.player_name.clone().into();
    }
    if let PeerSetup { role: OnlineRole::Guest(join), network, is_bot, .. } = &setup {
        world.insert_resource(LastJoin { setup: join.clone(), network: network.clone(), is_bot: *is_bot });
    }
    let bot = setup.is_bot.then(|| Bot::in_world(world, Skill::Expert));
    let mut game = OnlineGame::open(&world.resource::<LiveContent>().content, setup)?;
    let code = game.code().cloned();
    world.insert_resource(LobbyView::of(&mut game));
    world.insert_non_send(OpenGame { game, bot });
    Ok(code)
}

/// Leaves the open game, if there is one, and saves its run.
pub(super) fn close(world: &mut World) {
    if let Some(OpenGame { game, .. }) = world.remove_non_send() {
        game.close(world);
        world.remove_resource::<LobbyView>();
        show_remote_players(world, |_| None);
        world.insert_resource(Pings::default());
        world.insert_resource(GameSpeed::Factor(1.0));
    }
}

fn decide(world: &mut World, decision: Decision) {
    if let Some(mut open) = world.remove_non_send::<OpenGame>() {
        open.game.decide(world, decision);
        world.insert_non_send(open);
    }
}

/// A new seed, with what the host's profile has unlocked.
fn new_seed(world: &World) -> Seed {
    world.resource::<ProfileStore>().profile.seed(world.resource(), Seed::random_number())
}

fn handle_requests(world: &mut World) {
    for request in world.resource_mut::<Messages<OnlineRequest>>().drain().collect::<Vec<_>>() {
        if let Err(error) = handle_request(world, request) {
            world.resource_mut::<Toasts>().post(error.to_string());
        }
    }
}

fn handle_request(world: &mut World, request: OnlineRequest) -> Result<(), OnlineError> {
    let setup = |role| PeerSetup { role, network: default(), name: default(), is_bot: false };
    match request {
        OnlineRequest::Host { characters, rules, is_saved } => {
            let assists = Assists { extra_hearts: world.resource::<Settings>().extra_hearts, ..default() };
            let (repairs, rules) = (rules.repairs, Vec::from_iter(rules.challenge));
            let config =
                RunConfig { assists, rules, repairs, ..RunConfig::new(new_seed(world)) }.with_characters(characters);
            let content = world.resource::<LiveContent>().content.clone();
            let mut recorder = world.resource_mut::<RunRecorder>();
            let save = if is_saved {
                recorder.flush()?;
                // The recorder tells the player why a save cannot be read.
                let Some(save) = recorder.read_save(&content) else { return Ok(()) };
                Some(save)
            } else {
                None
            };
            let host = HostSetup { config, save, max_players: MAX_PLAYERS, starts_when_full: false, tick_limit: None };
            open(world, setup(OnlineRole::Host(Box::new(host))))?;
        }
        OnlineRequest::Join { code, characters } => {
            let base = world.resource::<LiveContent>().files.sources.without_mods();
            open(world, setup(OnlineRole::Guest(JoinSetup { code, characters, base })))?;
        }
        OnlineRequest::JoinAgain => {
            if let Some(LastJoin { setup: join, network, is_bot }) = world.remove_resource() {
                open(world, PeerSetup { network, is_bot, ..setup(OnlineRole::Guest(join)) })?;
            }
        }
        OnlineRequest::Start => decide(world, Decision::Start(new_seed(world))),
        OnlineRequest::Decide(decision) => decide(world, decision),
        OnlineRequest::Leave => {
            close(world);
            world.remove_resource::<LobbyView>();
        }
    }
    Ok(())
}

fn update(world: &mut World) {
    let Some(OpenGame { mut game, mut bot }) = world.remove_non_send() else { return };
    let (earlier_status, earlier_roster) =
        (world.resource::<LobbyView>().status.clone(), world.resource::<LobbyView>().roster.clone());
    let wants_pause = matches!(world.resource::<State<Screen>>().get(), Screen::Paused | Screen::Map);
    let presence = Presence { wants_pause, ping: world.resource::<OwnPing>().place() };
    let positions = Corrections::positions(world);
    game.update(world, presence, &mut |world, seats| match &mut bot {
        Some(bot) => bot.intents_for(world, seats),
        None => world.resource_mut::<Controls>().take(MAX_PLAYERS).into_iter().map(Intent::roaming).collect(),
    });
    let view = LobbyView::of(&mut game);
    if matches!(view.status, OnlineStatus::Playing | OnlineStatus::Finished) {
        world.insert_resource(Session::Online { is_bot: bot.is_some() });
        show_others(world, &mut game, &view.roster, presence);
        let advanced = game.advanced();
        if advanced.has_rolled_back {
            Corrections::absorb(world, &positions, advanced.has_ticked);
        }
        world.insert_resource(if advanced.has_ticked { GameSpeed::Factor(1.0) } else { GameSpeed::Paused });
    }
    if earlier_status == OnlineStatus::Playing && view.status == OnlineStatus::Playing {
        announce_changes(world, &earlier_roster, &view.roster);
    }
    world.insert_non_send(OpenGame { game, bot });
    if view.status != earlier_status {
        enter_status(world, &view.status);
    }
    world.insert_resource(view);
}

/// Shows the screen for the game's new `status`. A game that has been disconnected is closed.
fn enter_status(world: &mut World, status: &OnlineStatus) {
    match status {
        OnlineStatus::Playing => set_screen(world, Screen::Playing),
        OnlineStatus::Finished if world.resource::<Run>().outcome.is_some() => set_screen(world, Screen::Ended),
        OnlineStatus::Finished => set_screen(world, Screen::Title),
        OnlineStatus::Disconnected(_) => {
            close(world);
            if world.resource::<Session>().is_online() {
                set_screen(world, Screen::Title);
            }
        }
        _ => {}
    }
}

/// Marks the characters that are not played here, and lists everybody's pings.
fn show_others(world: &mut World, game: &mut OnlineGame, roster: &[RosterEntry], own: Presence) {
    let (me, seats, content) = (game.me(), game.seats().to_vec(), world.resource::<Content>().clone());
    let characters = world.resource::<Run>().characters.clone();
    show_remote_players(world, |seat| {
        let player = *seats.get(seat)?;
        let name = roster.iter().find(|entry| Some(entry.peer) == player && !entry.name.is_empty());
        let name = name.map_or_else(|| content[characters[seat]].name.to_string(), |entry| entry.name.to_string());
        (player != Some(me)).then_some(RemotePlayer { name, is_away: player.is_none() })
    });
    let pings = game.presences().into_iter().chain([(me, own)]).filter_map(|(peer, presence)| {
        Some((seats.iter().position(|&player| player == Some(peer))? as u8, presence.ping?))
    });
    world.insert_resource(Pings(pings.collect()));
}

fn show_remote_players(world: &mut World, of_seat: impl Fn(usize) -> Option<RemotePlayer>) {
    let players: Vec<_> =
        world.query::<(Entity, &Player)>().iter(world).map(|(entity, player)| (entity, player.seat)).collect();
    for (entity, seat) in players {
        match of_seat(seat.into()) {
            Some(remote) => _ = world.entity_mut(entity).insert(remote),
            None => _ = world.entity_mut(entity).remove::<RemotePlayer>(),
        }
    }
}

fn announce_changes(world: &mut World, earlier: &[RosterEntry], now: &[RosterEntry]) {
    let content = world.resource::<Content>().clone();
    let gone = earlier.iter().filter(|old| old.admission.is_in() && now.iter().all(|entry| entry.peer != old.peer));
    let gone = gone.map(|entry| tr!("online-has-left", name = display_name(entry, &content)));
    let new = now.iter().filter(|entry| !earlier.contains(entry)).filter_map(|entry| {
        let name = display_name(entry, &content);
        match entry.admission {
            Admission::Asking => Some(tr!("online-request-notice", name = name)),
            Admission::Waiting => Some(tr!("online-joins-after-fight", name = name)),
            Admission::Playing => Some(tr!("online-has-joined", name = name)),
            Admission::OfferedMods | Admission::LoadingMods => None,
        }
    });
    gone.chain(new).for_each(|notice| world.resource_mut::<Toasts>().post(notice));
}
