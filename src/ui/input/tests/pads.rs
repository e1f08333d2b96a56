//! Tests of gamepads.

use super::*;

#[test]
fn twenty_taps_a_second_apart_give_twenty_rolls_at_any_frame_rate() {
    for (rate, uses_pad) in [(20, false), (60, false), (240, false), (20, true), (240, true)] {
        let mut harness = InputHarness::new(rate.into());
        let mut scene = room(&["@...."], &[]);
        let pad = harness.new_pad();
        let mut rolls = 0;
        let mut was_rolling = false;
        for _ in 0..20 {
            if uses_pad {
                [1.0, 0.0].into_iter().for_each(|value| harness.button(pad, GamepadButton::LeftTrigger2, value));
            } else {
                harness.tap(KeyCode::Space);
            }
            for intent in harness.run_frames(rate) {
                scene.tick(intent);
                let is_rolling = scene.simulation.world().get::<Motion>(scene.player()).unwrap().dash.is_some();
                rolls += u32::from(is_rolling && !was_rolling);
                was_rolling = is_rolling;
            }
        }
        assert_eq!(rolls, 20, "at {rate} frames a second");
    }
}

#[test]
fn sticks_have_a_round_dead_zone_and_the_aim_holds_when_let_go() {
    let mut harness = InputHarness::new(60.0);
    let pad = harness.new_pad();
    for step in 0..16 {
        let direction = Vec2::from_angle(step as f32 * 0.4);
        assert_eq!(harness.intent_after_sticks(pad, direction * 0.2, Vec2::ZERO).walk(), Vec2::ZERO);
        let pushed = harness.intent_after_sticks(pad, direction * 0.8, direction);
        let on_screen = direction * Vec2::new(1.0, -1.0);
        assert!(pushed.walk().angle_to(on_screen).abs() < 0.03 && (pushed.walk().length() - 0.74).abs() < 0.03);
        assert!(harness.intent_after_sticks(pad, Vec2::ZERO, -direction * 0.15).aim().distance(on_screen) < 0.03);
    }
}

#[test]
fn unplugging_pauses_and_releases_everything_and_the_pad_works_when_reconnected() {
    let mut harness = InputHarness::new(60.0);
    let pad = harness.new_pad();
    harness.button(pad, GamepadButton::RightTrigger2, 1.0);
    assert!(harness.intent_after_sticks(pad, Vec2::X, Vec2::X).presses(Button::HoldFire));
    harness.set_connected(pad, false);
    assert!(harness.run_frames(30).is_empty(), "no tick runs while paused");
    harness.set_connected(pad, true);
    harness.resume();
    assert!(
        harness.run_frames(10).iter().all(|intent| intent.walk() == Vec2::ZERO && !intent.presses(Button::HoldFire))
    );
    assert_eq!(harness.intent_after_sticks(pad, Vec2::X, Vec2::X).walk(), Vec2::X);
}

#[test]
fn a_gamepad_drops_a_weapon_only_when_its_button_is_held() {
    let mut harness = InputHarness::new(60.0);
    let pad = harness.new_pad();
    let drops = [5, 90].map(|frames| {
        harness.button(pad, GamepadButton::East, 1.0);
        let held = harness.run_frames(frames);
        harness.button(pad, GamepadButton::East, 0.0);
        count(&[held, harness.run_frames(60)].concat(), Button::Drop)
    });
    assert_eq!(drops, [0, 1]);
}

#[test]
fn a_rebound_action_uses_only_its_new_key_and_prompts_name_that_key() {
    let mut harness = InputHarness::new(60.0);
    harness.settings().bindings.set(InputAction::Roll, BindingSlot::First, Binding::Key(KeyCode::KeyW));
    harness.tap(KeyCode::Space);
    assert_eq!(count(&harness.run_frames(5), Button::Roll), 0);
    harness.key(KeyCode::KeyW, "z", ButtonState::Pressed);
    assert_eq!(count(&harness.run_frames(5), Button::Roll), 1);
    let prompt = |harness: &InputHarness| {
        harness.0.world().resource::<Glyphs>().of(harness.0.world().resource(), InputAction::Roll)
    };
    assert_eq!(prompt(&harness), "Z");
    let pad = harness.new_pad();
    harness.intent_after_sticks(pad, Vec2::X, Vec2::ZERO);
    assert_eq!(prompt(&harness), "LT");
}

#[test]
fn an_impact_rumbles_the_gamepad_in_use_unless_rumble_is_off() {
    for is_enabled in [true, false] {
        let mut harness = InputHarness::new(60.0);
        harness.settings().rumble = is_enabled;
        let pad = harness.new_pad();
        harness.intent_after_sticks(pad, Vec2::X, Vec2::ZERO);
        harness.0.world_mut().write_message(Impact { strength: 0.5, hit_stop: 0.0 });
        harness.run_frames(1);
        assert_eq!(harness.0.world().resource::<Messages<GamepadRumbleRequest>>().len(), usize::from(is_enabled));
    }
}

#[test]
fn two_players_have_separate_devices_and_keep_a_reconnected_pad() {
    let mut harness = InputHarness::new(60.0);
    harness.0.world_mut().spawn_batch([Player::new(0), Player::new(1)]);
    let rolls = |harness: &mut InputHarness, pad: Option<Entity>| {
        harness.resume();
        harness.run_frames(3);
        match pad {
            Some(pad) => {
                [1.0, 0.0].into_iter().for_each(|value| harness.button(pad, GamepadButton::LeftTrigger2, value))
            }
            None => harness.tap(KeyCode::Space),
        }
        let intents = harness.run_frames(3);
        [0, 1].map(|seat| intents.iter().skip(seat).step_by(2).any(|intent| intent.presses(Button::Roll)))
    };
    let second = harness.new_pad();
    assert_eq!([rolls(&mut harness, None), rolls(&mut harness, Some(second))], [[true, false], [false, true]]);
    let first = harness.new_pad();
    assert_eq!([rolls(&mut harness, Some(first)), rolls(&mut harness, Some(second))], [[true, false], [false, true]]);

    harness.set_connected(second, false);
    assert_eq!(*harness.0.world().resource::<State<Screen>>().get(), Screen::Paused);
    harness.set_connected(first, false);
    harness.set_connected(first, true);
    assert_eq!(rolls(&mut harness, Some(first)), [true, false]);
    harness.set_connected(second, true);
    assert_eq!(rolls(&mut harness, Some(second)), [false, true]);
}

#[test]
fn axes_and_triggers_that_rest_off_centre_count_only_after_settling_at_the_centre() {
    let mut harness = InputHarness::new(60.0);
    let pad = harness.0.world_mut().spawn_empty().id();
    harness.connect(pad, "pedals", None);
    // The pedals jitter, are pressed through the centre, and return.
    for value in [1.0, 0.98, 0.5, 0.0, -1.0, 0.0, 1.0] {
        harness.button(pad, GamepadButton::RightTrigger2, f32::max(value, 0.0));
        let intent = harness.intent_after_sticks(pad, Vec2::X * value, Vec2::ZERO);
        assert!(
            intent.walk() == Vec2::ZERO && !intent.presses(Button::HoldFire) && !harness.glyphs().is_pad,
            "{value}"
        );
    }
    harness.intent_after_sticks(pad, Vec2::ZERO, Vec2::ZERO);
    harness.run_frames(30);
    assert_eq!(harness.intent_after_sticks(pad, Vec2::X, Vec2::ZERO).walk(), Vec2::X);
}

#[test]
fn the_dead_zone_follows_its_setting() {
    let mut harness = InputHarness::new(60.0);
    let pad = harness.new_pad();
    assert_ne!(harness.intent_after_sticks(pad, Vec2::X * 0.35, Vec2::ZERO).walk(), Vec2::ZERO);
    harness.settings().dead_zone = 40;
    assert_eq!(harness.intent_after_sticks(pad, Vec2::X * 0.35, Vec2::ZERO).walk(), Vec2::ZERO);
}

#[test]
fn an_ignored_gamepad_does_nothing_and_is_given_to_no_player() {
    let mut harness = InputHarness::new(60.0);
    let model = crate::settings::GamepadModel { name: "pad".into(), vendor: None, product: None };
    harness.settings().ignored_gamepads.insert(model);
    let pad = harness.new_pad();
    harness.button(pad, GamepadButton::Start, 1.0);
    assert_eq!(harness.intent_after_sticks(pad, Vec2::X, Vec2::ZERO).walk(), Vec2::ZERO);
    harness.0.world_mut().spawn_batch([Player::new(0), Player::new(1)]);
    harness.run_frames(1);
    assert!(harness.0.world().resource::<Seating>().lacks_gamepad(1));
}

#[test]
fn a_gamepad_does_nothing_while_another_window_has_the_focus() {
    let mut harness = InputHarness::new(60.0);
    let pad = harness.new_pad();
    harness.focus(false);
    harness.button(pad, GamepadButton::Start, 1.0);
    assert_eq!(harness.intent_after_sticks(pad, Vec2::X, Vec2::ZERO).walk(), Vec2::ZERO);
    harness.focus(true);
    assert_eq!(harness.intent_after_sticks(pad, Vec2::X, Vec2::ZERO).walk(), Vec2::X);
}

#[test]
fn a_trigger_counts_at_a_light_pull_and_does_not_chatter() {
    let mut harness = InputHarness::new(60.0);
    let pad = harness.new_pad();
    let rolls = [0.25, 0.35, 0.25, 0.35, 0.1, 0.35].map(|pull| {
        harness.button(pad, GamepadButton::LeftTrigger2, pull);
        count(&harness.run_frames(3), Button::Roll)
    });
    assert_eq!(rolls, [0, 1, 0, 0, 0, 1]);
}

#[test]
fn prompts_name_the_buttons_of_the_gamepad_that_was_used_last() {
    let mut harness = InputHarness::new(60.0);
    for (name, vendor, expected) in [
        ("Wireless Controller", Some(0x054c), ["Cross", "R2"]),
        ("Nintendo Switch Pro Controller", None, ["B", "ZR"]),
        ("Some other pad", None, ["A", "RT"]),
    ] {
        let pad = harness.0.world_mut().spawn_empty().id();
        harness.connect(pad, name, vendor);
        harness.button(pad, GamepadButton::South, 1.0);
        harness.run_frames(3);
        assert_eq!(
            [InputAction::Use, InputAction::Fire].map(|action| harness.glyphs().of(&default(), action)),
            expected
        );
    }
}

#[test]
fn four_players_each_move_by_their_own_device_and_a_spare_pad_replaces_an_unplugged_one() {
    let mut harness = InputHarness::new(60.0);
    let pads = [(); 3].map(|()| harness.new_pad());
    harness.0.world_mut().spawn_batch([0, 1, 2, 3].map(Player::new));
    let movers = |harness: &mut InputHarness, pad: Entity| {
        harness.resume();
        harness.run_frames(3);
        harness.intent_after_sticks(pad, Vec2::X, Vec2::ZERO);
        let intents = *harness.run_frames(3).last_chunk::<4>().unwrap();
        harness.intent_after_sticks(pad, Vec2::ZERO, Vec2::ZERO);
        (0..4).filter(|&seat| intents[seat].walk() != Vec2::ZERO).collect::<Vec<_>>()
    };
    let lacking =
        |harness: &InputHarness| [0, 1, 2, 3].map(|seat| harness.0.world().resource::<Seating>().lacks_gamepad(seat));
    assert_eq!(pads.map(|pad| movers(&mut harness, pad)), [[1], [2], [3]]);
    assert_eq!((lacking(&harness), harness.glyphs().for_seat(3).is_pad), ([false; 4], true));

    harness.set_connected(pads[1], false);
    assert_eq!(lacking(&harness), [false, false, true, false]);
    let [spare, last] = [(); 2].map(|()| harness.new_pad());
    assert_eq!([spare, last, pads[2]].map(|pad| movers(&mut harness, pad)), [[2], [0], [3]]);
}

#[test]
fn a_lone_player_in_a_later_seat_is_shown_the_keyboard_s_keys() {
    let mut harness = InputHarness::new(60.0);
    let away = crate::view::remote::RemotePlayer { name: String::new(), is_away: true };
    harness.0.world_mut().spawn((Player::new(0), away));
    harness.0.world_mut().spawn(Player::new(1));
    harness.run_frames(3);
    assert!(!harness.glyphs().for_seat(1).is_pad);
}
