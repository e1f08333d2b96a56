//! The table of elements, cell by cell, and what walls do to a blaze.

use super::*;
use crate::content::defs::Effect;
use crate::content::units::{Degrees, Impulse, Points, Spill, Tiles};
use crate::sim::Simulation;
use crate::sim::effects::EffectQueue;
use crate::sim::elements::{Statuses, Surfaces};

/// Capital letters are a dummy standing on the surface of the small letter.
const LEGEND: [(char, &str); 18] = [
    ('i', "ice"),
    ('l', "oil"),
    ('w', "water"),
    ('b', "web"),
    ('g', "grass"),
    ('L', "dummy/oil"),
    ('W', "dummy/water"),
    ('d', "dummy"),
    ('P', "post"),
    ('G', "guard"),
    ('r', "rat"),
    ('c', "crate"),
    ('p', "pages"),
    ('k', "powder_keg"),
    ('O', "oil_barrel"),
    ('S', "bookshelf"),
    ('T', "torch"),
    ('x', "spikes"),
];

/// A walled room around `rows`, after its first tick.
pub(crate) fn room(rows: &[&str], more: &[(char, &str)]) -> Scenario {
    let mut scene = unplayed_room(rows, more, false);
    scene.tick(idle());
    scene
}

pub(crate) fn unplayed_room(rows: &[&str], more: &[(char, &str)], invulnerable: bool) -> Scenario {
    let wall = "#".repeat(rows[0].len() + 2);
    let picture: Vec<_> =
        [wall.clone()].into_iter().chain(rows.iter().map(|row| format!("#{row}#"))).chain([wall]).collect();
    let legend: Vec<_> = LEGEND
        .into_iter()
        .filter(|entry| more.iter().all(|own| own.0 != entry.0))
        .chain(more.iter().copied())
        .collect();
    Scenario::new(&CONTENT, &picture, &legend, invulnerable)
}

impl Scenario {
    fn content(&self) -> &Content {
        self.world().resource()
    }

    /// Has the room do `effect` at `at`, and plays one tick.
    fn cast(&mut self, effect: Effect, at: Vec2) {
        let cause = Cause::Prop(self.content().find("crate").unwrap());
        let origin = Origin::at(at, RoomId::default(), cause).aimed(Vec2::X);
        self.simulation.app.world_mut().resource_mut::<EffectQueue>().push(&[effect], origin);
        self.tick(idle());
    }

    pub(super) fn burst(&mut self, element: &str, at: Vec2, radius: f32, damage: u32, push: f32) {
        let element = Some(self.content().find(element).unwrap());
        self.cast(
            Effect::Strike {
                radius: Tiles(radius),
                arc: Degrees(360.0),
                damage: Points(damage),
                push: Impulse(push),
                element,
            },
            at,
        );
    }

    /// Touches the first tile that is drawn as `glyph`, and whatever is on it.
    pub(crate) fn touch(&mut self, element: &str, glyph: char) {
        self.burst(element, self.mark(glyph).centre(), 0.5, 0, 0.0);
    }

    fn spill(&mut self, surface: &str, at: Tile) {
        self.cast(Effect::Spill(self.content().find(surface).unwrap(), Spill(0.5)), at.centre());
    }

    pub(super) fn surface(&self, at: Tile) -> &str {
        self.world().resource::<Surfaces>().at(at).map_or("", |surface| self.content().name(surface))
    }

    /// The surfaces of the tiles that are drawn as `glyph`.
    pub(super) fn surfaces(&self, glyph: char) -> Vec<&str> {
        self.glyphs.iter().filter(|(_, drawn)| **drawn == glyph).map(|(at, _)| self.surface(at)).collect()
    }

    pub(super) fn is(&self, who: Entity, status: &str) -> bool {
        self.get::<Statuses>(who).has(self.content().find(status).unwrap())
    }

    /// How far the player gets in half a second, and how much further once the keys are let go.
    pub(super) fn stride(&mut self) -> (f32, f32) {
        let start = self.here().x;
        self.hold(walk(Vec2::X), 30);
        let released = self.here().x;
        self.hold(idle(), 90);
        (released - start, self.here().x - released)
    }
}

fn stride_on(surface: &str) -> (Scenario, f32, f32) {
    let mut scene = room(&["@________________"], &[('@', surface), ('_', surface)]);
    let (walked, slid) = scene.stride();
    (scene, walked, slid)
}

#[test]
fn walking_on_oil_is_slippery_and_soaks_and_on_ice_it_slides_further() {
    let [(_, _, firm), (oiled, _, slippery), (_, _, sliding)] = ["grass", "oil", "ice"].map(stride_on);
    assert!(firm < 0.2 && slippery > 0.6 && sliding > slippery * 1.5, "{firm} {slippery} {sliding}");
    assert!(oiled.is(oiled.player(), "oiled"));
}

#[test]
fn walking_in_water_wets_and_puts_out_fire() {
    let mut scene = room(&["@.www"], &[]);
    scene.touch("fire", '@');
    assert!(scene.is(scene.player(), "burning"));
    scene.hold(walk(Vec2::X), 120);
    assert!(scene.is(scene.player(), "wet") && !scene.is(scene.player(), "burning") && scene.lost(scene.player()) == 0);
}

#[test]
fn web_slows_and_tall_grass_hides() {
    assert!(stride_on("web").1 < stride_on("grass").1 * 0.5);
    for (underfoot, is_shot_at) in [("grass", false), ("water", true)] {
        let mut scene = room(&["@.....=s"], &[('@', underfoot), ('s', "sentry")]);
        scene.hold(idle(), 200);
        assert_eq!(scene.lost(scene.player()) > 0, is_shot_at, "{underfoot}");
    }
}

#[test]
fn fire_runs_along_oil_fast_and_through_web_and_grass_slower_and_burns_out_leaving_scars() {
    let times = [('l', "@.llllllll"), ('b', "@.bbbbbbbb"), ('g', "@.gggggggg")].map(|(glyph, row)| {
        let mut scene = room(&[row], &[]);
        scene.touch("fire", glyph);
        let spread = scene.until(idle(), |scene| scene.surfaces(glyph)[7].ends_with("fire"));
        let out = scene.until(idle(), |scene| scene.surfaces(glyph) == [""; 8]);
        assert!(
            out < 300
                && scene.world().resource::<Surfaces>().scar(scene.mark(glyph)).is_some()
                && scene.lost(scene.player()) == 0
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
    scene.spill("brush_fire", scene.mark('w'));
    scene.spill("water", scene.mark('g'));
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
    let lost: Vec<_> = scene.all("dummy").into_iter().map(|dummy| scene.lost(dummy)).collect();
    assert!(scene.lost(scene.player()) == 0 && lost[0] > 0 && lost[1] >= lost[0] * 3, "{lost:?}");
}

#[test]
fn frost_freezes_water_and_slows_a_creature_or_freezes_a_wet_one() {
    let mut dry = room(&["@.........w"], &[]);
    dry.touch("frost", 'w');
    dry.touch("frost", '@');
    assert!(dry.surfaces('w') == ["ice"] && (1.4..1.9).contains(&dry.stride().0));

    let mut wet = room(&["@.......W"], &[('@', "water")]);
    wet.touch("frost", '@');
    wet.touch("frost", 'W');
    wet.hold(walk(Vec2::X).pressing(Button::Roll).pressing(Button::Fire), 60);
    assert!(wet.here() == wet.mark('@').centre() && wet.shots() == 0 && wet.is(wet.one("dummy"), "frozen"));
}

#[test]
fn a_spark_lights_oil_and_shocks_the_whole_pool_but_not_the_next() {
    let mut scene = room(&["@.l.wwwwwwwwW.....W"], &[]);
    scene.touch("spark", 'l');
    scene.touch("spark", 'w');
    scene.hold(idle(), 120);
    let lost: Vec<_> = scene.all("dummy").into_iter().map(|dummy| scene.lost(dummy) > 0).collect();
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
    scene.burst("spark", caught_at, 0.3, 0, 0.0);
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
    unlit.burst("blast", unlit.mark('1').centre(), 2.0, 0, 0.0);
    assert_eq!([unlit.surfaces('b'), unlit.surfaces('g')], [[""], [""]]);
}

#[test]
fn wind_drives_fire_over_bare_floor_whether_it_is_a_gust_or_a_tile() {
    let mut gust = room(&["@.1l2"], &[]);
    gust.touch("fire", 'l');
    gust.burst("wind", gust.mark('1').centre(), 1.2, 0, 0.0);
    assert_eq!([gust.surfaces('1'), gust.surfaces('2')], [[""], ["oil_fire"]]);

    let mut eddy = room(&["@.1>>>g", "...>v..", "...^<.."], &[]);
    eddy.spill("oil_fire", eddy.mark('>'));
    eddy.until(idle(), |scene| scene.surfaces('g') == ["brush_fire"]);
    assert_eq!(eddy.surfaces('1'), [""]);
    eddy.spill("oil_fire", eddy.mark('v'));
    eddy.hold(idle(), 400);
    assert_eq!(eddy.surfaces('v'), [""]);
}

#[test]
fn blasts_and_gusts_push_into_pits_and_spikes_and_the_room_is_paid_for_the_kill() {
    let mut scene = room(&["@.....1dooo", "......2r.x."], &[]);
    scene.burst("wind", scene.mark('2').centre(), 1.2, 0, 9.0);
    scene.burst("blast", scene.mark('1').centre(), 1.2, 1, 17.0);
    scene.until(idle(), |scene| !scene.is_locked());
    assert!((scene.score().kills, scene.score().room_kills) == (2, 2) && scene.all("coin").len() >= 3, "\n{scene}");
}

#[test]
fn the_wind_of_a_tile_carries_bodies_and_bends_shots() {
    let mut scene = room(&["@vvvvvv..", ".>>>>....", "........."], &[]);
    scene.tap(fire(Vec2::X), 12);
    assert!(scene.world().resource::<Shots>().0[0].heading.y > 0.1);
    scene.until(walk(Vec2::X), |scene| scene.here().x > 2.2);
    scene.hold(idle(), 240);
    assert_eq!(Tile::at(scene.here()), Tile::new(6, 2), "\n{scene}");
}

#[test]
fn the_room_takes_from_a_player_one_point_at_a_time() {
    let mut scene = room(&["@kd"], &[]);
    scene.strike(scene.one("powder_keg"), 5);
    scene.hold(idle(), 30);
    assert_eq!((scene.lost(scene.player()), scene.lost(scene.one("dummy")) >= 20), (1, true));
}

fn chain() -> Scenario {
    room(&["........T...", "@......O..S2", "............"], &[('2', "powder_keg")])
}

#[test]
fn a_shot_barrel_spills_oil_a_torch_lights_it_the_shelf_burns_and_the_second_barrel_goes_off() {
    let mut scene = chain();
    let (shelf, pool) = (scene.one("bookshelf"), scene.mark('O'));
    scene.tick(fire(Vec2::X));
    scene.until(idle(), |scene| scene.surface(pool) == "oil");
    scene.until(idle(), |scene| scene.surface(pool) == "oil_fire");
    scene.until(idle(), |scene| scene.is(shelf, "burning"));
    assert_eq!(scene.all("powder_keg").len(), 1);
    scene.until(idle(), |scene| !scene.all("lit_keg").is_empty());
    scene.until(idle(), |scene| scene.all("bookshelf").is_empty() && !scene.all("scorch").is_empty());
}

#[test]
fn a_snapshot_in_the_middle_of_a_blaze_restores_to_the_same_future() {
    let mut scene = room(&["....gggggT..rWw", "@......O..Skkpc", "..G.bb.llld..i."], &[]);
    scene.tick(fire(Vec2::X));
    for tick in 0..400 {
        let mut restored = Simulation::restore(&CONTENT, &scene.simulation.snapshot()).unwrap();
        scene.tick(idle());
        restored.tick(&[idle()]);
        assert_eq!(restored.snapshot(), scene.simulation.snapshot(), "after tick {tick}");
    }
    assert!(scene.all("powder_keg").is_empty() && scene.all("bookshelf").is_empty(), "\n{scene}");
}

#[test]
fn blasts_and_fire_stop_at_walls_and_at_the_threshold_of_a_room_that_nobody_has_entered() {
    let mut walled = room(&["@....lk#ld", ".......#c."], &[]);
    walled.strike(walled.one("powder_keg"), 5);
    walled.hold(idle(), 300);
    assert_eq!(
        (walled.surfaces('l'), walled.lost(walled.one("dummy")), walled.all("crate").len()),
        (vec!["", "oil"], 0, 1)
    );

    let picture = [
        "############",
        "#......#...#",
        "#......+...#",
        "#@...Ok+Ll.#",
        "#......+c..#",
        "#......#...#",
        "############",
    ];
    let mut outside = scene(&picture, &LEGEND);
    outside.strike(outside.one("powder_keg"), 5);
    outside.hold(idle(), 400);
    assert!(
        outside.all("oil_barrel").is_empty() && outside.surfaces('+') == [""; 3] && outside.surfaces('l') == ["oil"]
    );
    assert_eq!((outside.lost(outside.one("dummy")), outside.all("crate").len()), (0, 1));
}

#[test]
fn rewards_never_burn() {
    let mut scene = room(&["@......l123l"], &[('1', "heart/oil"), ('2', "rifle/oil"), ('3', "chest/oil")]);
    scene.touch("fire", 'l');
    scene.burst("blast", scene.mark('2').centre(), 3.0, 100, 20.0);
    scene.hold(idle(), 400);
    assert!(["heart", "rifle", "chest"].iter().all(|name| scene.all(name).len() == 1) && scene.surfaces('2') == [""]);
}

/// The acid is the example in the manual.
#[test]
fn a_mod_adds_acid_without_touching_rust() {
    let blocks = include_str!("../../../docs/decorators.md").split("```ron\n// ").skip(1);
    let files = blocks.map(|block| block.split_once("```").unwrap().0.split_once('\n').unwrap());
    let content = Sources::built_in().with_files(files).load().unwrap();
    let legend = [('a', "acid_jar"), ('b', "web"), ('w', "water"), ('d', "warden")];
    let mut scene =
        Scenario::new(&content, &["##########", "#.....w..#", "#@....ad.#", "#......bb#", "##########"], &legend, true);
    let warden = scene.world().resource::<Roster>().entities().into_iter().last().unwrap();
    scene.tick(fire(Vec2::X));
    scene.until(idle(), |scene| scene.is(warden, "corroding"));
    scene.until(idle(), |scene| scene.surfaces('b') == ["acid_pool"; 2]);
    assert_eq!(scene.surfaces('w'), ["water"]);
    scene.until(idle(), |scene| scene.get::<Health>(warden).points < 615);
}
