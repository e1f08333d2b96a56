//! Tests that measure the frames and the interface of staged scenes.

use bevy::math::U8Vec3;
use bevy_egui::egui::Rect;

use super::*;
use crate::content::defs::RelicDef;
use crate::content::testing::built_in_with;
use crate::sim::Intent;
use crate::sim::scenario::Scenario;
use crate::sim::state::Inventory;
use crate::sim::tests::CONTENT;
use crate::ui::placement::UiPlacement;

const SMALL: UVec2 = UVec2::new(256, 144);

/// `None` if there is no graphics adapter, unless `scripts/test` requires one.
fn render(picture: &[&str], legend: &[(char, &str)], size: UVec2) -> Option<OffscreenRenderer> {
    render_scenario(Scenario::new(&CONTENT, picture, legend, true), size)
}

fn render_scenario(scenario: Scenario, size: UVec2) -> Option<OffscreenRenderer> {
    let renderer = OffscreenRenderer::new(scenario, size);
    assert!(renderer.is_ok() || std::env::var_os("MICROROGUE_REQUIRE_WINDOW").is_none());
    renderer.ok()
}

impl OffscreenRenderer {
    fn world_mut(&mut self) -> &mut World {
        self.scene.simulation.app.world_mut()
    }

    /// The brightness of each pixel in `count` frames. `advance` is as for [`capture::capture_frames`].
    fn greys(&mut self, count: u32, advance: impl FnMut(&mut World, u32) -> u32) -> Vec<Vec<f32>> {
        let grey = |rgba: &[u8]| Vec3::new(0.25, 0.65, 0.1).dot(U8Vec3::from_slice(rgba).as_vec3()) / 255.0;
        let frames = read_back(&mut self.scene.simulation.app, SMALL, count, advance);
        frames.iter().map(|frame| frame.data().chunks(4).map(grey).collect()).collect()
    }

    /// The mean brightness of the nine pixels round the point `at` of the floor.
    fn grey_at(&mut self, at: Vec2) -> f32 {
        let world = self.world_mut();
        let (camera, transform) = world.query::<(&Camera, &GlobalTransform)>().single(world).unwrap();
        let pixel = camera.world_to_viewport(transform, crate::view::to_world(at, 0.0)).unwrap().as_uvec2();
        let greys = self.greys(1, |_, _| 0).remove(0);
        (0..9).map(|index| greys[((pixel.y + index / 3 - 1) * SMALL.x + pixel.x + index % 3 - 1) as usize]).sum::<f32>()
            / 9.0
    }
}

#[test]
fn with_reduced_flashes_a_chain_of_twenty_kegs_makes_no_jump_in_brightness() {
    let kegs = "#.....k.k.k.k.k#";
    let picture = [
        "################",
        kegs,
        "#..............#",
        kegs,
        "#@....k........#",
        kegs,
        "#..............#",
        kegs,
        "################",
    ];
    let mean_greys = |reduced_flashes| {
        let mut renderer = render(&picture, &[('k', "powder_keg")], SMALL)?;
        renderer.set_quality(Quality::High);
        renderer.world_mut().resource_mut::<Settings>().reduced_flashes = reduced_flashes;
        (0..20).for_each(|_| renderer.frame());
        let shoot = Intent::default().aiming(Vec2::X).pressing(crate::sim::Button::Fire);
        let frames = renderer.greys(45, |world, frame| {
            if frame < 20 {
                run::play_tick(world, &[if frame % 2 == 0 { shoot } else { Intent::default() }]);
            }
            2
        });
        assert_eq!(renderer.scene.count_props("powder_keg"), 0);
        Some(frames.iter().map(|greys| greys.iter().sum::<f32>() / greys.len() as f32).collect::<Vec<_>>())
    };
    let Some((reduced, full)) = mean_greys(true).zip(mean_greys(false)) else { return };
    let greatest_jump = |means: &[f32]| means.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
    assert!(greatest_jump(&reduced) < 0.012, "{reduced:?}");
    assert!(greatest_jump(&full) > 3.0 * greatest_jump(&reduced), "{full:?}");
}

#[test]
fn the_bloom_does_not_spread_pixels_that_are_not_finite() {
    let picture = ["#######", "#.....#", "#@....#", "#.....#", "#######"];
    let Some(mut renderer) = render(&picture, &[], SMALL) else { return };
    renderer.set_quality(Quality::High);
    (0..4).for_each(|_| renderer.frame());
    let mut before = renderer.greys(1, |_, _| 0).remove(0);
    for (x, brightness) in [(3.5, f32::NAN), (4.5, f32::INFINITY)] {
        crate::view::tests::add_speck(&mut renderer.scene.simulation.app, Vec2::new(x, 2.5), brightness);
        let after = renderer.greys(1, |_, _| 0).remove(0);
        let changed = before.iter().zip(&after).filter(|(before, after)| (*before - *after).abs() > 0.05).count();
        assert!((1..100).contains(&changed), "a speck of {brightness} changes {changed} pixels");
        before = after;
    }
}

#[test]
fn at_every_quality_a_lamp_lights_the_floor_a_wall_shadows_it_and_a_pit_stands_out() {
    let picture = [
        "###############",
        "#...#.........#",
        "#...#.........#",
        "#...#.b...ooo.#",
        "#...#.....ooo.#",
        "#...#.....ooo.#",
        "#...#.........#",
        "#.............#",
        "#......@......#",
        "###############",
    ];
    let Some(mut renderer) = render(&picture, &[('b', "brazier")], SMALL) else { return };
    for quality in [Quality::Low, Quality::Medium, Quality::High] {
        renderer.set_quality(quality);
        (0..4).for_each(|_| renderer.frame());
        let [lit, shadowed, beside_pit] = [(8.3, 3.5), (2.7, 3.5), (11.5, 7.2)].map(|at| renderer.grey_at(at.into()));
        // Clouds drift under the pit, so it is measured in several places.
        let in_pit = [10.6, 11.2, 11.8, 12.4].map(|x| [4.4, 5.0, 5.5].map(|y| renderer.grey_at(Vec2::new(x, y))));
        let pit = in_pit.as_flattened().iter().sum::<f32>() / 12.0;
        assert!(lit > 1.3 * shadowed && pit > 1.25 * beside_pit, "{quality:?}: {lit}, {shadowed}, {pit}, {beside_pit}");
    }
}

#[test]
fn a_detail_at_the_foot_of_walls_lies_only_on_the_floor_beside_them() {
    let white = r##"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><path d="M0 0h64v64H0z" fill="#fff"/></svg>"##;
    let tileset = r##"{"prison": (floor_colours: ("#202020", "#202020"), wall_top: "#202020", wall_face: "#202020",
        rim: "#202020", cover_top: "#202020", pit_lip: "#202020", sky: (colours: ("#000000", "#000000"), cover: 0),
        details: [(sprites: {"white": 1}, on: FootOfWall, amount: 1, glows: true)])}"##;
    let files = [("assets/sprites/white.svg", white), ("assets/tilesets/dark.ron", tileset)];
    let content = built_in_with(files);
    let picture =
        ["###########", "#...ooo...#", "#...ooo...#", "#.........#", "#.........#", "#.@.......#", "###########"];
    let Some(mut renderer) = render_scenario(Scenario::new(&content, &picture, &[], true), SMALL) else { return };
    (0..4).for_each(|_| renderer.frame());
    let [by_wall, in_the_open, pit_by_wall] =
        [(7.5, 1.3), (7.5, 3.5), (5.5, 1.5)].map(|at| renderer.grey_at(at.into()));
    assert!(by_wall > 0.8 && in_the_open < 0.4 && pit_by_wall < 0.4, "{by_wall}, {in_the_open}, {pit_by_wall}");
}

#[test]
fn no_two_parts_of_the_interface_overlap_from_720p_to_ultrawide_with_one_to_four_players() {
    let picture = [
        "###############",
        "#.............#",
        "#......W......#",
        "#.............#",
        "#..K..@r......#",
        "#.............#",
        "###############",
    ];
    let characters = ["gunner", "knight", "pyromancer", "gunner"].map(|name| ('@', name));
    // The interface scales with the window, so small windows of the same shapes give the same layouts.
    for (size, players, scale) in
        [((320, 180), 1, 120), ((430, 180), 2, 100), ((320, 180), 2, 120), ((320, 180), 4, 100), ((640, 180), 3, 70)]
    {
        let legend = [&[('W', "warden"), ('K', "keeper"), ('r', "rifle")], &characters[..players]].concat();
        let Some(mut renderer) = render(&picture, &legend, size.into()) else { return };
        renderer.world_mut().resource_mut::<Settings>().interface_scale = scale;
        // The interface learns the size of the screen from the first frames.
        (0..3).for_each(|_| renderer.frame());
        let world = renderer.world_mut();
        for mut inventory in world.query::<&mut Inventory>().iter_mut(world) {
            inventory.relics = CONTENT.all::<RelicDef>().map(|(id, _)| id).take(30).collect();
        }
        (1..=3).for_each(|number| {
            world.resource_mut::<Toasts>().post(format!(
                "Notice {number}, which is long enough to take a second line of the panel that shows it."
            ))
        });
        let mut seen = std::collections::BTreeSet::new();
        for _ in 0..12 {
            renderer.frame();
            let taken: Vec<(_, Rect)> = renderer.world_mut().resource::<UiPlacement>().taken();
            for (index, (part, rect)) in taken.iter().enumerate() {
                seen.insert(part.0);
                let overlapping = taken[..index].iter().find(|(_, other)| other.intersect(*rect).is_positive());
                assert_eq!(overlapping, None, "{part:?} at {rect:?}, with {players} at {size:?}");
            }
        }
        for part in ["hearts", "weapons", "minimap", "boss", "toast"] {
            assert!(seen.contains(part), "no {part} with {players} at {size:?}: {seen:?}");
        }
    }
}
