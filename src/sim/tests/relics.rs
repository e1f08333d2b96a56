//! Every relic and artefact, by a trial that scores higher with it than without.

use super::*;
use crate::content::defs::RelicDef;

/// A room, and what is done in it to give a score.
type Trial = (&'static [&'static str], fn(&mut Scenario) -> f32);

const LINE: &[&str] = &["@...P"];
/// A dummy to kill, among posts.
const RING: &[&str] = &["...PPP", "@..PdP", "...PPP"];
const BESIDE: &[&str] = &[".P.P.P...", "...@.....", ".P.P.P..."];
const TRACK: &[&str] = &["@..............P"];

impl Scenario {
    /// Fires to the right for `ticks`, waits, and gives the harm done to posts.
    fn fire_at_posts(&mut self, ticks: u32) -> f32 {
        self.hold(fire(Vec2::X), ticks);
        self.wait_for_post_damage()
    }

    pub(super) fn wait_for_post_damage(&mut self) -> f32 {
        self.hold(idle(), 130);
        self.health_lost_by_all("post") as f32
    }

    pub(super) fn health(&self) -> f32 {
        self.get::<Health>(self.player()).points as f32
    }

    fn rounds(&self) -> f32 {
        self.get::<Weapons>(self.player()).hand.rounds as f32
    }

    fn coins_held_and_dropped(&self) -> f32 {
        (self.wallet().coins as usize + self.all("coin").len()) as f32
    }

    fn after(&mut self, intent: Intent, ticks: u32) -> &mut Self {
        self.tap(intent, ticks);
        self
    }

    fn reload(&mut self) -> &mut Self {
        self.after(fire(-Vec2::X), 10).after(press(Button::Reload), 52)
    }

    fn kill(&mut self) -> &mut Self {
        self.all("dummy").into_iter().for_each(|dummy| self.strike(dummy, 1000));
        self.after(idle(), 12)
    }

    fn get_hit(&mut self) -> &mut Self {
        self.strike(self.player(), 1);
        self.after(idle(), 3)
    }

    fn blow_up(&mut self, glyph: char) -> &mut Self {
        self.strike_with_element("blast", self.marked_tile(glyph).centre(), 0.5, 1000, 0.0);
        self.after(idle(), 5)
    }

    fn clear_rooms(&mut self) -> &mut Self {
        for _ in 0..40 {
            self.send(RoomCleared(RoomId::default()));
            self.hold(idle(), 2);
        }
        self
    }

    fn roll(&mut self) -> &mut Self {
        self.after(walk(Vec2::X).pressing(Button::Roll), 30)
    }

    pub(super) fn dummy_x(&self) -> f32 {
        self.at(self.one("dummy")).x
    }

    pub(super) fn post_has_status(&self, status: &str) -> f32 {
        f32::from(self.is(self.one("post"), status))
    }
}

const TRIALS: &[(&str, Trial)] = &[
    ("prism", (&["......P", "@..P...", "......P"], |scene| scene.fire_at_posts(1))),
    ("rubber_ball", (&["P.@..."], |scene| scene.fire_at_posts(1))),
    ("live_coal", (LINE, |scene| scene.after(fire(Vec2::X), 20).post_has_status("burning"))),
    ("icicle", (LINE, |scene| scene.after(fire(Vec2::X), 20).post_has_status("chilled"))),
    ("oily_rag", (LINE, |scene| scene.after(fire(Vec2::X), 20).post_has_status("oiled"))),
    ("sponge", (LINE, |scene| scene.after(fire(Vec2::X), 20).post_has_status("wet"))),
    ("awl", (&["@.P.P"], |scene| scene.fire_at_posts(1))),
    ("lodestone", (&["@........", "........P"], |scene| scene.fire_at_posts(1))),
    (
        "yo_yo",
        (&["@.......", "........", "....P...", "........", "........"], |scene| {
            scene.tick(fire(Vec2::X));
            scene.send(ForcedMove::Place { who: *scene.get(scene.player()), at: Vec2::new(1.5, 5.5) });
            scene.wait_for_post_damage()
        }),
    ),
    ("twin_barrel", (LINE, |scene| scene.after(fire(Vec2::X), 0).shots() as f32)),
    ("hand_mirror", (&["P.@...."], |scene| scene.fire_at_posts(300))),
    ("copper_wire", (LINE, |scene| scene.fire_at_posts(1200))),
    (
        "ice_pick",
        (LINE, |scene| {
            scene.touch("frost", 'P');
            scene.fire_at_posts(1)
        }),
    ),
    ("blasting_cap", (LINE, |scene| scene.fire_at_posts(1200))),
    ("wishbone", (RING, |scene| scene.kill().wait_for_post_damage())),
    (
        "powder_horn",
        (RING, |scene| {
            scene.touch("fire", 'd');
            scene.kill().wait_for_post_damage()
        }),
    ),
    (
        "leech",
        (
            &[
                "@.dddddddddddddddddddddddddddddd",
                "..dddddddddddddddddddddddddddddd",
                "..dddddddddddddddddddddddddddddd",
                "P.dddddddddddddddddddddddddddddd",
            ],
            |scene| scene.get_hit().kill().health(),
        ),
    ),
    ("hares_foot", (&["Pd@.............."], |scene| scene.kill().walk_and_slide_distances().0)),
    ("magpie", (RING, |scene| scene.after(fire(-Vec2::X), 1).kill().rounds())),
    ("soul_jar", (&["@.d...P"], |scene| scene.kill().wait_for_post_damage())),
    ("bounty_notice", (RING, |scene| scene.blow_up('d').coins_held_and_dropped())),
    (
        "inkwell",
        (RING, |scene| {
            let scroll = Some(HeldScroll { scroll: CONTENT.find("mending").unwrap(), rooms_to_recharge: 5 });
            scene.edit(scene.player(), |inventory: &mut Inventory| inventory.scroll = scroll);
            let player = scene.player();
            -(scene.blow_up('d').get::<Inventory>(player).scroll.unwrap().rooms_to_recharge as f32)
        }),
    ),
    ("leaky_flask", (TRACK, |scene| f32::from(scene.roll().surfaces('@') == ["oil"]))),
    (
        "silver_cloak",
        (&["@......P"], |scene| {
            scene.shoot_at_player(Vec2::X * 2.5);
            scene.roll().wait_for_post_damage()
        }),
    ),
    ("lead_boots", (&["@....P"], |scene| scene.roll().wait_for_post_damage())),
    ("bandolier", (LINE, |scene| scene.reload().fire_at_posts(1))),
    ("caltrops", (&["..........", "..@......P", ".........."], |scene| scene.roll().shots() as f32)),
    ("pepper_pot", (BESIDE, |scene| scene.reload().wait_for_post_damage())),
    ("bellows", (&["@.d......"], |scene| scene.reload().after(idle(), 30).dummy_x())),
    ("thorn_crown", (LINE, |scene| scene.get_hit().wait_for_post_damage())),
    ("red_rag", (LINE, |scene| scene.get_hit().fire_at_posts(1))),
    ("piggy_bank", (LINE, |scene| scene.get_hit().coins_held_and_dropped())),
    ("winter_horn", (LINE, |scene| scene.after(idle(), 60).post_has_status("chilled"))),
    (
        "smiths_tongs",
        (LINE, |scene| {
            let player = scene.player();
            scene.clear_rooms().get::<Health>(player).armour as f32
        }),
    ),
    ("clockwork_bee", (BESIDE, Scenario::wait_for_post_damage)),
    ("hobnails", (&["@bbbbbbbb"], |scene| scene.walk_and_slide_distances().0)),
    (
        "cork_hat",
        (LINE, |scene| {
            scene.touch("spark", '@');
            scene.after(idle(), 60).health()
        }),
    ),
    ("key_ring", (LINE, |scene| scene.wallet().keys as f32)),
    (
        "key_ring",
        (LINE, |scene| {
            scene.set_wallet(0, 0);
            (scene.clear_rooms().all("key").len() + scene.wallet().keys as usize) as f32
        }),
    ),
    ("whetstone", (LINE, |scene| scene.fire_at_posts(1))),
    ("hair_trigger", (LINE, |scene| scene.fire_at_posts(45))),
    ("winged_sandal", (TRACK, |scene| scene.walk_and_slide_distances().0)),
    ("drum_magazine", (LINE, |scene| scene.reload().rounds())),
    ("stone_heart", (LINE, |scene| scene.health())),
    ("boxing_glove", (&["@.d......"], |scene| scene.after(fire(Vec2::X), 40).dummy_x())),
    ("spyglass", (TRACK, |scene| scene.fire_at_posts(1))),
    (
        "hagglers_scales",
        (&["@m"], |scene| {
            scene.set_wallet(100, 0);
            scene.after(press(Button::Use), 2).coins_held_and_dropped()
        }),
    ),
    (
        "wax_wings",
        (&["@.ooooo."], |scene| {
            scene.hold(walk(Vec2::X), 90);
            scene.health()
        }),
    ),
    ("castellans_crown", (LINE, |scene| scene.blow_up('@').health())),
    (
        "hourglass",
        (TRACK, |scene| {
            scene.shoot_at_player(Vec2::X * 3.0);
            scene.after(idle(), 70).health()
        }),
    ),
];

#[test]
fn every_relic_does_what_it_says() {
    let failures = TRIALS.iter().filter_map(|&(relic, (rows, trial))| {
        let [without, with] = [None, Some(relic)].map(|held| {
            let mut scene = unplayed_room(rows, &[('m', "miner")], false);
            held.into_iter().for_each(|relic| scene.give(relic));
            scene.hold(idle(), 2);
            trial(&mut scene)
        });
        (with <= without).then(|| format!("{relic} scores {with} against {without}"))
    });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_relic_has_a_trial_and_at_most_a_third_are_plain_numbers() {
    let relics = shipped_relics();
    assert!(relics.iter().all(|&(id, _)| TRIALS.iter().any(|(name, _)| *name == CONTENT.name(id))));
    let is_plain = |relic: &RelicDef| {
        relic.modifiers.iter().all(|modifier| matches!(modifier, crate::content::defs::Modifier::Times(..)))
            && relic.triggers.iter().all(|trigger| trigger.on == On::Take)
    };
    assert!(relics.iter().filter(|(_, relic)| is_plain(relic)).count() * 3 <= relics.len());
}

#[test]
fn split_bounce_and_ignite_combine() {
    // The dart goes to and fro along the middle. Only its splinters reach the corners, and only off the far wall.
    let rows = ["P...", "P...", ".@P.", "P...", "P..."];
    let burning_behind = |relics: &[&str]| {
        let mut scene = room(&rows, &[]);
        relics.iter().for_each(|relic| scene.give(relic));
        scene.tick(idle());
        scene.tap(fire(Vec2::X), 45);
        let behind = scene.all("post").into_iter().filter(|&post| scene.at(post).x < 2.0);
        behind.filter(|&post| scene.is(post, "burning")).count()
    };
    assert!(burning_behind(&["prism", "rubber_ball", "live_coal"]) > burning_behind(&["rubber_ball", "live_coal"]));
    assert_eq!([["prism", "live_coal"], ["prism", "rubber_ball"]].map(|relics| burning_behind(&relics)), [0, 0]);
}
