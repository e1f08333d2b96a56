//! Whole games on the simulated network.

mod allocations;
mod hostile;
mod lobby;
mod loss;
mod runs;

use super::online_run::OnlineStats;
use super::rollback::INPUT_DELAY;
use super::simulated::{Machine, peer_id};
use super::*;
use crate::content::units::TICK_RATE;
use crate::records::{RunRecorder, Session};
use crate::sim::state::{Body, Intents, Player, Rooms, Run, Wallet};
use crate::sim::tests::CONTENT;
use crate::sim::{Outcome, RunConfig, Simulation};

const GUESTS: [&str; 3] = ["knight", "pyromancer", "gunner"];

fn config() -> RunConfig {
    RunConfig { level: Some("prison".into()), invulnerable: true, ..RunConfig::new(1.into()) }
}

fn lobby(players: usize, conditions: NetworkConditions) -> SimulatedGame {
    SimulatedGame::new(&CONTENT, config(), players, conditions, 1).unwrap()
}

/// A game whose guests have asked to join.
fn game(players: usize, conditions: NetworkConditions) -> SimulatedGame {
    let mut game = lobby(players, conditions);
    GUESTS[..players - 1].iter().for_each(|character| game.join(character));
    game
}

impl SimulatedGame {
    fn play(&mut self, secs: u32) {
        (0..secs * TICK_RATE).for_each(|_| self.step());
    }

    /// Plays until `holds`, which must be within `secs`.
    fn play_until(&mut self, secs: u32, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let has_held = (0..secs * TICK_RATE).any(|_| {
            self.step();
            holds(self)
        });
        assert!(has_held, "{what}");
    }

    fn status(&self, machine: usize) -> OnlineStatus {
        self.machines[machine].peer.status()
    }

    fn stats(&mut self, machine: usize) -> OnlineStats {
        self.machines[machine].peer.run().stats
    }

    fn confirmed_ticks(&mut self, machine: usize) -> u32 {
        self.machines[machine].peer.run().state().map_or(0, |run| run.ticks.0)
    }

    fn play_to_a_fight(&mut self) {
        let is_locked = |world: &World| world.get_resource().is_some_and(Rooms::is_any_locked);
        self.play_until(30, "a fight begins", |game| is_locked(game.machines[0].peer.run().confirmed.world()));
    }

    /// The seat that plays `character`.
    fn seat_of(&mut self, character: &str) -> usize {
        let run = self.machines[0].peer.run().state().unwrap();
        run.config.characters().position(|name| name == character).unwrap()
    }
}

fn position(simulation: &mut Simulation, seat: usize) -> Vec2 {
    let world = simulation.app.world_mut();
    let mut players = world.query::<(&Player, &Body)>();
    players.iter(world).find(|(player, _)| usize::from(player.seat) == seat).unwrap().1.at
}

#[test]
fn four_play_on_a_poor_network_with_few_waits_and_little_traffic() {
    let mut game = game(4, NetworkConditions::POOR);
    game.play(2);
    let waits_at_the_start = [0, 1, 2, 3].map(|machine| game.stats(machine).waits);
    game.play(25);
    for (machine, earlier) in waits_at_the_start.into_iter().enumerate() {
        let result = game.take_result(machine).unwrap();
        let stats = result.stats;
        assert!(result.recording_verifies && result.report.kills > 0 && result.status == OnlineStatus::Playing);
        assert!(
            stats.desyncs == 0 && stats.rollbacks > 100 && (stats.waits - earlier) * 100 < stats.ticks,
            "{stats:?}"
        );
        // The host also sends the first snapshots, which weigh on so short a game.
        assert!(machine == 0 || result.bytes_a_second < 20_000.0, "{}", result.bytes_a_second);
    }
}

#[test]
fn all_end_on_the_same_state_and_the_same_seeds_repeat_it() {
    let play = || {
        let config = RunConfig { invulnerable: false, room: Some("boss".into()), ..config() };
        let mut game = SimulatedGame::new(&CONTENT, config, 2, NetworkConditions::POOR, 7).unwrap();
        game.join("gunner");
        game.play_to_a_fight();
        for _ in 0..120 * TICK_RATE {
            game.step_with(|_, _| Vec::new());
        }
        [0, 1].map(|machine| game.take_result(machine).unwrap()).map(|result| {
            assert!(result.recording_verifies && result.status == OnlineStatus::Finished && result.stats.desyncs == 0);
            (result.report.outcome, result.report.hash)
        })
    };
    let [host, guest] = play();
    assert_eq!((host.0, guest, play()), (Outcome::Died, host, [host; 2]));
}

#[test]
fn a_player_s_own_input_is_played_after_two_ticks_and_moves_nobody_else() {
    let mut game = game(2, NetworkConditions::POOR);
    (0..2 * TICK_RATE).for_each(|_| game.step_with(|_, _| Vec::new()));
    let before = [0, 1].map(|seat| position(&mut game.machines[1].shown, seat));
    let walk = Intent::default().walking(Vec2::X);
    let step = |game: &mut SimulatedGame| game.step_with(|machine, _| vec![walk; 2 * machine]);
    for _ in 0..=INPUT_DELAY {
        assert_eq!(position(&mut game.machines[1].shown, 1), before[1]);
        step(&mut game);
    }
    assert!(position(&mut game.machines[1].shown, 1).x > before[1].x);
    (0..30).for_each(|_| step(&mut game));
    assert_eq!(game.machines[0].peer.run().confirmed.world().resource::<Intents>().0, [Intent::default(), walk]);
}

#[test]
fn a_guest_who_is_killed_in_a_fight_does_not_stop_the_others_and_comes_back() {
    let mut game = game(3, NetworkConditions::POOR);
    game.play_to_a_fight();
    let (seat, at_the_loss) = (game.seat_of("knight"), game.confirmed_ticks(0));
    game.stop(1, false);
    game.play_until(5, "the others go on", |game| game.confirmed_ticks(2) > at_the_loss + TICK_RATE);

    game.join("knight");
    let walk = Intent::default().walking(Vec2::Y);
    (0..3 * TICK_RATE).for_each(|_| game.step_with(|machine, own| if machine == 3 { vec![walk; 4] } else { own }));
    assert_eq!(game.machines[2].peer.run().confirmed.world().resource::<Intents>().0[seat], walk);
    // Those who stayed have one recording of it all.
    let whole = game.machines[2].peer.run().recorder.last_recording(&CONTENT).unwrap();
    assert_eq!(whole.start.0, 0);
    for result in [0, 2, 3].map(|machine| game.take_result(machine).unwrap()) {
        assert!(result.recording_verifies && result.stats.desyncs == 0 && result.status == OnlineStatus::Playing);
    }
}

#[test]
fn when_the_host_is_killed_a_guest_has_a_save_that_continues() {
    for closes in [false, true] {
        let (mut game, folder) = (lobby(2, NetworkConditions::POOR), tempfile::tempdir().unwrap());
        game.join_with(game.hello(&["knight"]), RunRecorder::open(folder.path(), &CONTENT).unwrap());
        game.play(3);
        game.stop(0, closes);
        game.play_until(10, "the guest notices", |game| game.is_over());
        assert_eq!(game.status(1), OnlineStatus::Disconnected(Disconnect::HostLeft));
        let run = game.machines[1].peer.run();
        let hash = run.confirmed.hash();
        run.recorder.flush().unwrap();
        // Dropping the game would leave the folder locked until its background task ends.
        run.recorder.writer.release();

        let (mut recorder, store) = RunRecorder::open(folder.path(), &CONTENT).unwrap();
        let (save, mut simulation) = (recorder.read_save(&CONTENT).unwrap(), Simulation::empty(&CONTENT));
        simulation.app.insert_resource(store);
        simulation.frame(|world| recorder.resume(world, save, Session::Playing));
        assert!(simulation.hash() == hash && simulation.world().resource::<Run>().ticks.0 > 2 * TICK_RATE);
    }
}

#[test]
fn a_planted_desync_is_noticed_within_two_seconds_and_mended() {
    for (machine, in_confirmed, conditions) in
        [(1, true, NetworkConditions::POOR), (2, false, default()), (0, false, default())]
    {
        let mut game = game(3, conditions);
        game.play(2);
        game.play_until(2, "the host notices", |game| {
            let is_noticed = game.stats(0).desyncs > 0;
            let Machine { peer, shown, .. } = &mut game.machines[machine];
            let world = if in_confirmed { peer.run().confirmed.app.world_mut() } else { shown.app.world_mut() };
            // It is planted on every tick, because a rollback undoes a change to the shown world.
            world.query::<&mut Wallet>().iter_mut(world).for_each(|mut wallet| wallet.coins += u32::from(!is_noticed));
            is_noticed
        });
        game.play(4);
        for result in [0, 1, 2].map(|machine| game.take_result(machine).unwrap()) {
            assert!(result.stats.desyncs == 1 && result.recording_verifies && result.status == OnlineStatus::Playing);
        }
    }
}
