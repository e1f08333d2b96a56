//! How enemies move, warn and die.

use super::*;

pub(super) fn yard(enemy: &str) -> Scenario {
    let open = "#.............#";
    let rows = ["###############", open, open, open, "#..@......e...#", open, open, open, "###############"];
    scene(&rows, &[('e', enemy)])
}

pub(super) fn is_winding_up(scene: &Scenario, mob: Entity) -> bool {
    matches!(scene.get::<Ai>(mob).phase, AiPhase::WindingUp { .. })
}

#[test]
fn enemies_find_their_way_round_walls_pits_and_props() {
    let maze = [
        "###########", //
        "#@..#...o.#",
        "###.#.#.o.#",
        "#...#.#.c.#",
        "#.###.#.oe#",
        "#.....#...#",
        "###########",
    ];
    for enemy in ["rat", "guard", "hound", "warden"] {
        let mut scene = scene(&maze, &[('e', enemy), ('c', "open_chest")]);
        let mob = scene.one(enemy);
        scene.until(idle(), |scene| is_winding_up(scene, mob));
        assert!(scene.at(mob).x < 4.0 && scene.score().kills == 0, "{enemy}\n{scene}");
    }
}

#[test]
fn a_hit_makes_the_player_safe_for_a_second() {
    let mut scene = yard("dummy");
    for _ in 0..60 {
        scene.strike(scene.player(), 1);
        scene.tick(idle());
    }
    assert_eq!(scene.health_lost(scene.player()), 1);
    scene.strike(scene.player(), 1);
    scene.tick(idle());
    assert_eq!(scene.health_lost(scene.player()), 2);
}

#[test]
fn the_start_of_a_roll_is_safe_and_its_end_is_not() {
    for (before_the_blow, lost) in [(10, 0), (22, 1)] {
        let mut scene = scene(&["######", "#@..s#", "######"], &[('s', "sweeper")]);
        let blow = scene.until(idle(), |scene| scene.health_lost(scene.player()) > 0);
        let mut scene = super::scene(&["######", "#@..s#", "######"], &[('s', "sweeper")]);
        scene.hold(idle(), blow - before_the_blow);
        scene.tap(walk(-Vec2::X).pressing(Button::Roll), 60);
        assert_eq!(scene.health_lost(scene.player()), lost);
    }
}

#[test]
fn a_mob_goes_through_dying_to_dead() {
    let mut scene = yard("guard");
    let guard = scene.one("guard");
    scene.strike(guard, 100);
    scene.tick(idle());
    assert!(matches!(scene.get::<Health>(guard).life, Life::Dying { .. }));
    scene.until(idle(), |scene| scene.get::<Health>(guard).is_dead());
}

#[test]
fn the_warden_changes_phase_at_half_health_and_his_guards_fall_with_him() {
    let mut scene = yard("warden");
    let warden = scene.one("warden");
    scene.edit(scene.player(), |health: &mut Health| health.invulnerable_for = Ticks(10_000));
    scene.hold(idle(), 300);
    assert_eq!(scene.get::<Ai>(warden).state, 0);
    scene.strike(warden, scene.get::<Health>(warden).points / 2 + 1);
    scene.until(idle(), |scene| scene.get::<Ai>(warden).state == 1 && scene.all("guard").len() >= 2);
    scene.strike(warden, 10_000);
    scene.until(idle(), |scene| !scene.is_locked());
}

#[test]
fn invulnerability_stops_only_the_loss_of_health() {
    let mut scene = Scenario::new(&CONTENT, &["#########", "#...@..h#", "#########"], &[('h', "hound")], true);
    scene.until(idle(), |scene| !scene.get::<Health>(scene.player()).invulnerable_for.is_zero());
    scene.hold(idle(), 10);
    assert!(
        scene.player_position().x < 4.4 && scene.health_lost(scene.player()) == 0 && scene.score().damage_taken() == 0
    );
}

#[test]
fn an_attack_with_a_lead_is_aimed_ahead_of_one_who_walks() {
    for (enemy, leads) in [("tome", true), ("guard", false)] {
        let mut scene = yard(enemy);
        let mob = scene.one(enemy);
        scene.until(idle(), |scene| is_winding_up(scene, mob));
        scene.hold(walk(Vec2::Y), 6);
        let off = scene
            .get::<crate::sim::state::MoveRequest>(mob)
            .aim
            .angle_to(scene.player_position() - scene.at(mob))
            .abs();
        assert_eq!(off > 0.15, leads, "{enemy} {off}");
    }
}
