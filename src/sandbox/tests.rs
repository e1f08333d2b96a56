//! Tests that the sandbox can show every definition.

use super::*;
use crate::content::defs::{ElementDef, MobDef, PropDef, Sprite, Template, WeaponDef};
use crate::content::{Def, DefName};
use crate::sim::Simulation;
use crate::sim::tests::CONTENT;

fn play(simulation: &mut Simulation, def: &DefName, round: usize, ticks: u32) -> Sandbox {
    let setup = SandboxSetup::showing(&CONTENT, def, round);
    let mut sandbox = simulation.frame(|world| Sandbox::start(world, setup, Seed::from(1)));
    (0..ticks).for_each(|_| simulation.frame(|world| sandbox.tick(world)));
    sandbox
}

#[test]
fn every_definition_has_a_sandbox_that_runs() {
    let mut simulation = Simulation::empty(&CONTENT);
    for (index, def) in
        CONTENT.def_names().filter(|def| ![Sprite::KIND, Template::KIND].contains(&def.kind)).enumerate()
    {
        let ticks = if index % 8 == 0 { 110 } else { 4 };
        play(&mut simulation, &def, index, ticks);
        assert_eq!(simulation.report().ticks, ticks, "{def}");
    }
}

#[test]
fn a_weapon_hits_dummies_that_stay_and_the_bot_beats_a_mob() {
    let mut simulation = Simulation::empty(&CONTENT);
    let sandbox = play(&mut simulation, &DefName::new(WeaponDef::KIND, "pistol"), 0, 600);
    let stats = fight_stats(simulation.world());
    assert!(stats.dealt > 100 && stats.taken == 0 && !sandbox.is_won(simulation.world()), "{stats:?}");
    let sandbox = play(&mut simulation, &DefName::new(MobDef::KIND, "guard"), 0, 1500);
    assert!(sandbox.is_won(simulation.world()));
}

#[test]
fn a_prop_meets_another_element_in_each_round() {
    let mut simulation = Simulation::empty(&CONTENT);
    let keg = DefName::new(PropDef::KIND, "powder_keg");
    let id = CONTENT.find(&keg.name).unwrap();
    for (element, is_left) in [("water", true), ("fire", false)] {
        play(&mut simulation, &keg, 1 + CONTENT.find::<ElementDef>(element).unwrap().index(), 300);
        let kegs = simulation
            .frame(|world| world.query::<&Kind>().iter(world).filter(|kind| **kind == Kind::Prop(id)).count());
        assert_eq!(kegs > 0, is_left, "{element}");
    }
}
