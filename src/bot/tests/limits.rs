//! Tests that the bot has human limits, and that it opens chests and shops.

use bevy::prelude::*;

use crate::bot::{Bot, Skill};
use crate::sim::tests::room;
use crate::sim::{Button, Intent, Scenario};

const OPEN: &str = "...............";

fn play(scene: &mut Scenario, bot: &mut Bot, ticks: usize) -> Vec<Intent> {
    let tick = |_| {
        let intent = bot.intent(&scene.simulation);
        scene.tick(intent);
        intent
    };
    (0..ticks).map(tick).collect()
}

#[test]
fn the_bot_ignores_a_shot_until_its_reaction_time_has_passed() {
    for (skill, reaction) in [(Skill::Expert, 12), (Skill::Novice, 24)] {
        let [calm, alarmed] = [false, true].map(|is_shot_at| {
            let mut scene = room(&[OPEN, OPEN, ".......@.......", OPEN, OPEN], &[]);
            let mut bot = Bot::with_skill(&mut scene.simulation, skill);
            if is_shot_at {
                scene.shoot_at_player(Vec2::X * 4.0);
            }
            play(&mut scene, &mut bot, 40)
        });
        let first = calm.iter().zip(&alarmed).position(|(calm, alarmed)| calm != alarmed);
        assert!(first.is_some_and(|tick| tick >= reaction), "{skill:?} {first:?}");
    }
}

#[test]
fn the_aim_error_stays_within_the_skills_limit() {
    for (skill, degrees) in [(Skill::Expert, 3.0), (Skill::Novice, 10.0)] {
        // The bars keep the bot from moving.
        let mut scene = room(&["@=....P"], &[]);
        let mut bot = Bot::with_skill(&mut scene.simulation, skill);
        let errors = (0..1200).map(|_| {
            let to_post = scene.at(scene.all("post")[0]) - scene.at(scene.player());
            let intent = play(&mut scene, &mut bot, 1)[0];
            if intent.presses(Button::Fire) {
                to_post.angle_to(intent.aim()).abs() * 180.0 / std::f32::consts::PI
            } else {
                0.0
            }
        });
        let worst = errors.fold(0.0, f32::max);
        assert!(worst > degrees * 0.8 && worst < degrees + 0.5, "{skill:?} {worst}");
    }
}

#[test]
fn the_bot_does_not_see_hidden_mobs() {
    for (hidden, fires) in [("ghost", false), ("mimic", false), ("guard", true)] {
        let mut scene = room(&["@......e..d"], &[('e', hidden), ('d', "ghost")]);
        let mut bot = Bot::new(&mut scene.simulation);
        assert_eq!(play(&mut scene, &mut bot, 30).iter().any(|intent| intent.presses(Button::Fire)), fires, "{hidden}");
    }
}

#[test]
fn both_skills_open_a_locked_chest_and_buy_what_they_can_afford() {
    for skill in [Skill::Novice, Skill::Expert] {
        let mut scene = room(
            &["@..R..V..$", "..........", "....C....."],
            &[('R', "prism"), ('V', "heart_vessel"), ('C', "locked_chest")],
        );
        scene.set_wallet(40, 1);
        let mut bot = Bot::with_skill(&mut scene.simulation, skill);
        play(&mut scene, &mut bot, 600);
        assert_eq!(
            (scene.all("prism").len() + scene.all("heart_vessel").len(), scene.all("open_chest").len()),
            (1, 1),
            "\n{scene}"
        );
    }
}
