//! Beams that last, the props that turn them, and a mob that copies the player's weapon.

use super::*;

fn beam_count(scene: &Scenario) -> usize {
    scene.world().resource::<Beams>().0.len()
}

#[test]
fn a_beam_warns_then_hurts_everyone_in_its_line_as_far_as_cover_and_ends_with_the_fight() {
    let mut scene = changing_room(&["l.@.d.d.V.d"], &[]);
    let lost =
        |scene: &Scenario| scene.all("dummy").into_iter().map(|dummy| scene.health_lost(dummy)).collect::<Vec<_>>();
    scene.hold(idle(), 25);
    assert_eq!((lost(&scene), scene.health_lost(scene.player()), beam_count(&scene)), (vec![0; 3], 0, 1));
    scene.hold(idle(), 25);
    assert_eq!((lost(&scene), scene.health_lost(scene.player())), (vec![10, 10, 0], 1));
    scene.all("dummy").into_iter().for_each(|dummy| scene.strike(dummy, 100_000));
    scene.until(idle(), |scene| !scene.is_locked());
    assert_eq!(beam_count(&scene), 0);
}

#[test]
fn a_shot_turns_a_mirror_away_from_the_player_and_the_beam_follows() {
    let mut scene = changing_room(&["...@.......", "...........", "l..M.......", "...........", "...d......."], &[]);
    scene.hold(idle(), 60);
    assert_eq!(scene.health_lost_by_all("dummy"), 0);
    scene.tap(fire(Vec2::Y), 40);
    assert!(scene.health_lost_by_all("dummy") > 0 && scene.health_lost(scene.player()) == 0, "\n{scene}");
}

#[test]
fn a_boss_whose_beam_is_sent_back_is_staggered_and_the_beam_goes_out() {
    let mut scene = changing_room(&["S.....M", "@......"], &[('S', "test_sun")]);
    scene.until(idle(), |scene| scene.simulation.report().poise_breaks == 1);
    scene.tick(idle());
    assert_eq!(beam_count(&scene), 0);
}

#[test]
fn two_mirrors_that_face_each_other_do_not_trap_a_beam() {
    let mut scene = changing_room(&["l.M......M", "@........."], &[]);
    scene.hold(idle(), 60);
    assert_eq!(scene.world().resource::<Beams>().0[0].segments.len(), 3);
}

#[test]
fn a_copyist_fires_as_many_shots_as_the_players_weapon_does() {
    for weapon in ["pistol", "shotgun"] {
        let mut scene = changing_room(&["@.......e"], &[('e', "test_copyist")]);
        scene.equip(weapon);
        scene.until(idle(), |scene| scene.shots() > 0);
        let expected = CONTENT[CONTENT.find::<crate::content::defs::WeaponDef>(weapon).unwrap()].pattern.count.0;
        assert_eq!(scene.shots(), expected as usize);
    }
}
