//! Shows that every relic, scroll and pair does something. Each has a trial in one of this folder's RON files: a room, some
//! steps, and a measurement that must be different with the item or pair than without it.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::*;
use crate::content::defs::{ItemId, PairDef, ScrollDef};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trial {
    /// The name of the item or the pair that is tried.
    of: String,
    /// Other items that the player holds both times.
    #[serde(default)]
    with: Vec<String>,
    /// The rows inside the walls. The glyphs are those of [`room`], and those of `legend`.
    room: Vec<String>,
    #[serde(default)]
    legend: BTreeMap<char, String>,
    steps: Vec<TrialStep>,
    expect: Expectation,
}

/// Times are in ticks. The player aims to the right unless a step says otherwise.
#[derive(Deserialize)]
enum TrialStep {
    Wait(u32),
    Fire(u32),
    FireLeft(u32),
    /// Walks in the direction `(x, y)` for this long.
    Walk(f32, f32, u32),
    Roll,
    Kick,
    Reload,
    ReadScroll,
    Use,
    /// The player takes one point of damage.
    Hurt,
    /// The player kills or breaks everything with this name.
    Kill(String),
    /// The room deals deadly damage on the first tile with this glyph.
    RoomKill(char),
    /// The room applies this element to the first tile with this glyph, and to what stands on it.
    Touch(String, char),
    /// An enemy's slow shot starts this many tiles to the player's right.
    ShootAtPlayer(f32),
    /// The fight counts as won, although its enemies stay.
    WinFight,
    SetCoins(u32),
    Repeat(u32, Vec<TrialStep>),
}

#[derive(Debug, Deserialize)]
enum Expectation {
    More(Measurement),
    Less(Measurement),
}

/// A `Most…` measurement is the highest value on any tick. The others are taken at the end.
#[derive(Debug, Deserialize)]
enum Measurement {
    /// The total health lost by everything with this name.
    Damage(String),
    /// The entities with this name.
    Count(String),
    MostCount(String),
    /// The entities that have this status.
    MostWithStatus(String),
    /// The tiles that have this surface.
    MostSurface(String),
    MostGas,
    MostShots,
    MostChain,
    /// The x coordinate of the oldest entity with this name. The player is `gunner`.
    X(String),
    /// The player's health and armour.
    Health,
    /// The coins and keys that are held or lie on the floor.
    Money,
    Rounds,
    RoomsToRecharge,
}

impl Measurement {
    fn is_highest(&self) -> bool {
        use Measurement::*;
        matches!(self, MostCount(_) | MostWithStatus(_) | MostSurface(_) | MostGas | MostShots | MostChain)
    }

    fn take(&self, scene: &Scenario) -> f32 {
        let world = scene.world();
        let player = scene.player();
        let count = match self {
            Self::X(name) => return scene.at(scene.one(name)).x,
            Self::Damage(name) => scene.health_lost_by_all(name) as usize,
            Self::Count(name) | Self::MostCount(name) => scene.all(name).len(),
            Self::MostWithStatus(name) => {
                let status = CONTENT.find(name).unwrap();
                let entities = world.resource::<SimEntities>().entities().into_iter();
                entities
                    .filter(|&entity| world.get::<Statuses>(entity).is_some_and(|statuses| statuses.has(status)))
                    .count()
            }
            Self::MostSurface(name) => scene.glyphs.bounds().tiles().filter(|&at| scene.surface(at) == name).count(),
            Self::MostGas => world.resource::<Gases>().0.len(),
            Self::MostShots => scene.shots(),
            Self::MostChain => world.resource::<Chain>().links.len(),
            Self::Health => (scene.get::<Health>(player).points + scene.get::<Health>(player).armour) as usize,
            Self::Money => {
                (scene.wallet().coins + scene.wallet().keys) as usize + scene.all("coin").len() + scene.all("key").len()
            }
            Self::Rounds => scene.get::<Weapons>(player).hand.rounds as usize,
            Self::RoomsToRecharge => {
                scene.get::<Inventory>(player).scroll.map_or(0, |held| held.rooms_to_recharge as usize)
            }
        };
        count as f32
    }
}

/// One play of a trial.
struct TrialRun<'a> {
    scene: Scenario,
    measurement: &'a Measurement,
    highest: f32,
}

impl TrialRun<'_> {
    fn hold(&mut self, intent: Intent, ticks: u32) {
        for _ in 0..ticks {
            self.scene.tick(intent);
            if self.measurement.is_highest() {
                self.highest = self.highest.max(self.measurement.take(&self.scene));
            }
        }
    }

    fn play(&mut self, step: &TrialStep) {
        let scene = &mut self.scene;
        match step {
            TrialStep::Wait(ticks) => return self.hold(idle(), *ticks),
            TrialStep::Fire(ticks) => return self.hold(fire(Vec2::X).pressing(Button::HoldFire), *ticks),
            TrialStep::FireLeft(ticks) => return self.hold(fire(Vec2::NEG_X).pressing(Button::HoldFire), *ticks),
            TrialStep::Walk(x, y, ticks) => return self.hold(walk(Vec2::new(*x, *y)), *ticks),
            TrialStep::Roll => return self.hold(walk(Vec2::X).pressing(Button::Roll), 1),
            TrialStep::Kick => return self.hold(press(Button::Kick), 1),
            TrialStep::Reload => return self.hold(press(Button::Reload), 1),
            TrialStep::ReadScroll => return self.hold(press(Button::Scroll), 1),
            TrialStep::Use => return self.hold(press(Button::Use), 1),
            TrialStep::Repeat(times, steps) => return (0..*times).flat_map(|_| steps).for_each(|step| self.play(step)),
            TrialStep::Hurt => scene.strike(scene.player(), 1),
            TrialStep::Kill(name) => scene.all(name).into_iter().for_each(|victim| scene.strike(victim, 100_000)),
            TrialStep::RoomKill(glyph) => {
                scene.strike_with_element("blast", scene.marked_tile(*glyph).centre(), 0.5, 100_000, 0.0)
            }
            TrialStep::Touch(element, glyph) => scene.touch(element, *glyph),
            TrialStep::ShootAtPlayer(distance) => scene.shoot_at_player(Vec2::X * *distance),
            TrialStep::WinFight => scene.send(RoomCleared(RoomId::default())),
            TrialStep::SetCoins(coins) => scene.set_wallet(*coins, 0),
        }
        self.hold(idle(), 2);
    }
}

impl Trial {
    fn measure<'a>(
        &self,
        content: &Content,
        measurement: &Measurement,
        items: impl IntoIterator<Item = &'a str>,
    ) -> f32 {
        let rows: Vec<_> = self.room.iter().map(String::as_str).collect();
        let legend: Vec<_> = self.legend.iter().map(|(&glyph, name)| (glyph, name.as_str())).collect();
        let mut scene = unplayed_room_with(content, &rows, &legend, false);
        for name in items {
            let player = scene.player();
            match ItemId::find(content, name).unwrap() {
                ItemId::Weapon(weapon) => scene.edit(player, |weapons: &mut Weapons| {
                    weapons.spare = Some(weapons.wield(HeldWeapon::loaded(content, weapon)));
                }),
                ItemId::Scroll(scroll) => scene
                    .edit(player, |inventory: &mut Inventory| inventory.scroll = Inventory::new(Some(scroll)).scroll),
                _ => scene.give(name),
            }
        }
        let mut run = TrialRun { scene, measurement, highest: 0.0 };
        run.hold(idle(), 2);
        self.steps.iter().for_each(|step| run.play(step));
        if measurement.is_highest() { run.highest } else { measurement.take(&run.scene) }
    }

    /// A description of the failure, if the trial fails. A pair is compared with its two items alone.
    fn failure(&self, without_pairs: &Content) -> Option<String> {
        let (Expectation::More(measurement) | Expectation::Less(measurement)) = &self.expect;
        let others = self.with.iter().map(String::as_str);
        let [without, with] = match CONTENT.find::<PairDef>(&self.of).map(|pair| CONTENT[pair].items) {
            Ok((first, second)) => [without_pairs, &CONTENT].map(|content| {
                self.measure(
                    content,
                    measurement,
                    others.clone().chain([first, second].map(|item| item.label(&CONTENT).id)),
                )
            }),
            Err(_) => [None, Some(self.of.as_str())]
                .map(|item| self.measure(without_pairs, measurement, others.clone().chain(item))),
        };
        let holds = if let Expectation::More(_) = self.expect { with > without } else { with < without };
        (!holds).then(|| format!("{}: expected {:?}, but it is {with} against {without}", self.of, self.expect))
    }
}

fn trials() -> Vec<Trial> {
    let files = std::fs::read_dir("src/sim/tests/trials").unwrap().map(|entry| entry.unwrap().path());
    let files = files.filter(|path| path.extension().is_some_and(|extension| extension == "ron"));
    let read = |path: std::path::PathBuf| -> Vec<Trial> {
        ron::from_str(&std::fs::read_to_string(&path).unwrap())
            .unwrap_or_else(|error| panic!("{}:{error}", path.display()))
    };
    files.flat_map(read).collect()
}

#[test]
fn every_item_and_pair_passes_its_trials() {
    let mut sources = Sources::built_in().with_files(FIXTURES);
    sources.files.retain(|file| !file.path.starts_with("assets/pairs"));
    let without_pairs = sources.load().unwrap();
    assert_eq!(trials().par_iter().filter_map(|trial| trial.failure(&without_pairs)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_relic_scroll_and_pair_has_a_trial() {
    let trials = trials();
    let relics = shipped_relics().into_iter().map(|(relic, _)| CONTENT.name(relic));
    let pairs = CONTENT.all::<PairDef>().map(|(pair, _)| CONTENT.name(pair));
    assert_eq!(
        relics
            .chain(pairs)
            .chain(CONTENT.all::<ScrollDef>().map(|(scroll, _)| CONTENT.name(scroll)))
            .filter(|name| trials.iter().all(|trial| trial.of != *name))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}
