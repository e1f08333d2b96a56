//! What each element does to surfaces, props and creatures.

use super::*;
use crate::content::testing::built_in_with;

#[test]
fn fire_runs_along_oil_fast_and_through_web_and_grass_slower_and_burns_out_leaving_scars() {
    let times = [('l', "@.llllllll"), ('b', "@.bbbbbbbb"), ('g', "@.gggggggg")].map(|(glyph, row)| {
        let mut scene = room(&[row], &[]);
        scene.touch("fire", glyph);
        let spread = scene.until(idle(), |scene| scene.surfaces(glyph)[7].ends_with("fire"));
        let out = scene.until(idle(), |scene| scene.surfaces(glyph) == [""; 8]);
        assert!(
            out < 300
                && scene.world().resource::<Surfaces>().scar(scene.marked_tile(glyph)).is_some()
                && scene.health_lost(scene.player()) == 0
        );
        spread
    });
    assert!(times[0] < 60 && times[1] > times[0] * 2 && times[2] == times[1], "{times:?}");
}

#[test]
fn fire_goes_out_in_water_and_melts_ice() {
    let mut scene = room(&["@.lwl.i.g"], &[]);
    for glyph in ['l', 'w', 'i', 'g'] {
        scene.touch("fire", glyph);
    }
    scene.spill("brush_fire", scene.marked_tile('w'));
    scene.spill("water", scene.marked_tile('g'));
    scene.hold(idle(), 60);
    assert_eq!(
        ['l', 'w', 'i', 'g'].map(|glyph| scene.surfaces(glyph)).concat(),
        ["oil_fire", "oil", "water", "water", "water"]
    );
}

#[test]
fn paper_and_wood_burn_for_their_time_and_pass_the_fire_on() {
    let mut scene = room(&["@.ppc.c"], &[]);
    scene.touch("fire", 'p');
    scene.until(idle(), |scene| scene.is(scene.one("crate"), "burning"));
    let burnt = scene.until(idle(), |scene| scene.all("crate").len() == 1);
    assert!(
        (180..190).contains(&burnt) && scene.all("pages").is_empty() && !scene.is(scene.one("crate"), "burning"),
        "{burnt}\n{scene}"
    );
}

#[test]
fn a_creature_burns_and_worse_if_oiled_and_a_roll_puts_it_out() {
    let mut scene = room(&["@..d.L"], &[]);
    for glyph in ['@', 'd', 'L'] {
        scene.touch("fire", glyph);
    }
    scene.tap(walk(-Vec2::X).pressing(Button::Roll), 130);
    let lost: Vec<_> = scene.all("dummy").into_iter().map(|dummy| scene.health_lost(dummy)).collect();
    assert!(scene.health_lost(scene.player()) == 0 && lost[0] > 0 && lost[1] >= lost[0] * 3, "{lost:?}");
}

#[test]
fn frost_freezes_water_and_slows_a_creature_or_freezes_a_wet_one() {
    let mut dry = room(&["@.........w"], &[]);
    dry.touch("frost", 'w');
    dry.touch("frost", '@');
    assert!(dry.surfaces('w') == ["ice"] && (1.4..1.9).contains(&dry.walk_and_slide_distances().0));

    let mut wet = room(&["@.......W"], &[('@', "water")]);
    wet.touch("frost", '@');
    wet.touch("frost", 'W');
    wet.hold(walk(Vec2::X).pressing(Button::Roll).pressing(Button::Fire), 60);
    assert!(
        wet.player_position() == wet.marked_tile('@').centre()
            && wet.shots() == 0
            && wet.is(wet.one("dummy"), "frozen")
    );
}

#[test]
fn a_spark_lights_oil_and_shocks_the_whole_pool_but_not_the_next() {
    let mut scene = room(&["@.l.wwwwwwwwW.....W"], &[]);
    scene.touch("spark", 'l');
    scene.touch("spark", 'w');
    scene.hold(idle(), 120);
    let lost: Vec<_> = scene.all("dummy").into_iter().map(|dummy| scene.health_lost(dummy) > 0).collect();
    assert_eq!(
        (lost, scene.surfaces('l'), scene.surfaces('w')),
        (vec![true, false], vec!["oil_fire"], vec!["water"; 8])
    );
}

#[test]
fn a_spark_stuns_and_jumps_between_the_wet() {
    let mut scene = room(&["1..W.d.W......W", "@..........r..."], &[('1', "dummy/water")]);
    scene.touch("spark", '1');
    assert!(
        scene.all("dummy").into_iter().map(|dummy| scene.is(dummy, "shocked")).eq([true, true, false, true, false])
    );

    scene.hold(idle(), 50);
    let (rat, caught_at) = (scene.one("rat"), scene.at(scene.one("rat")));
    scene.strike_with_element("spark", caught_at, 0.3, 0, 0.0);
    scene.hold(idle(), 40);
    assert!(scene.at(rat).distance(caught_at) < 0.25);
}

#[test]
fn a_blast_breaks_web_grass_paper_and_wood() {
    let mut scene = room(&["@......b.", "......gkp", ".......c."], &[]);
    scene.strike(scene.one("powder_keg"), 5);
    scene.until(idle(), |scene| scene.all("crate").is_empty() && scene.all("pages").is_empty());
    assert!(['b', 'g'].iter().all(|&glyph| !["web", "grass"].contains(&scene.surfaces(glyph)[0])));

    let mut unlit = room(&["@...b1g"], &[]);
    unlit.strike_with_element("blast", unlit.marked_tile('1').centre(), 2.0, 0, 0.0);
    assert_eq!([unlit.surfaces('b'), unlit.surfaces('g')], [[""], [""]]);
}

/// The acid is the example in the manual.
#[test]
fn a_mod_adds_acid_without_touching_rust() {
    let blocks = include_str!("../../../../docs/decorators.md").split("```ron\n// ").skip(1);
    let files = blocks.map(|block| block.split_once("```").unwrap().0.split_once('\n').unwrap());
    let content = built_in_with(files);
    let legend = [('a', "acid_jar"), ('b', "web"), ('w', "water"), ('d', "warden")];
    let mut scene =
        Scenario::new(&content, &["##########", "#.....w..#", "#@....ad.#", "#......bb#", "##########"], &legend, true);
    let warden = scene.entities().into_iter().last().unwrap();
    scene.tick(fire(Vec2::X));
    scene.until(idle(), |scene| scene.is(warden, "corroding"));
    let health = scene.get::<Health>(warden).points;
    scene.until(idle(), |scene| scene.surfaces('b') == ["acid_pool"; 2]);
    assert_eq!(scene.surfaces('w'), ["water"]);
    scene.until(idle(), |scene| scene.get::<Health>(warden).points < health - 5);
}
