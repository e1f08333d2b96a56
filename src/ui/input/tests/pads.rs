//! Gamepads.

use super::*;

#[test]
fn a_hundred_taps_a_second_apart_give_a_hundred_rolls_at_any_frame_rate() {
    for (rate, by_pad) in [(20, false), (60, false), (240, false), (20, true), (240, true)] {
        let (mut desk, mut scene) = (Desk::new(rate.into()), room(&["@...."], &[]));
        let (pad, mut rolls, mut was_rolling) = (desk.new_pad(), 0, false);
        for _ in 0..100 {
            if by_pad {
                [1.0, 0.0].into_iter().for_each(|value| desk.button(pad, GamepadButton::LeftTrigger2, value));
            } else {
                desk.tap(KeyCode::Space);
            }
            for intent in desk.frames(rate) {
                scene.tick(intent);
                let is_rolling = scene.simulation.world().get::<Motion>(scene.player()).unwrap().dash.is_some();
                rolls += u32::from(is_rolling && !was_rolling);
                was_rolling = is_rolling;
            }
        }
        assert_eq!(rolls, 100, "at {rate} frames a second");
    }
}

#[test]
fn sticks_have_a_round_dead_zone_and_the_aim_holds_when_let_go() {
    let mut desk = Desk::new(60.0);
    let pad = desk.new_pad();
    for step in 0..16 {
        let way = Vec2::from_angle(step as f32 * 0.4);
        assert_eq!(desk.sticks(pad, way * 0.2, Vec2::ZERO).walk(), Vec2::ZERO);
        let (pushed, on_screen) = (desk.sticks(pad, way * 0.8, way), way * Vec2::new(1.0, -1.0));
        assert!(pushed.walk().angle_to(on_screen).abs() < 0.03 && (pushed.walk().length() - 0.74).abs() < 0.03);
        assert!(desk.sticks(pad, Vec2::ZERO, -way * 0.15).aim().distance(on_screen) < 0.03);
    }
}

#[test]
fn unplugging_pauses_and_lets_go_and_the_pad_plays_on_when_it_returns() {
    let mut desk = Desk::new(60.0);
    let pad = desk.new_pad();
    desk.button(pad, GamepadButton::RightTrigger2, 1.0);
    assert!(desk.sticks(pad, Vec2::X, Vec2::X).presses(Button::HoldFire));
    desk.plug(pad, false);
    assert!(desk.frames(30).is_empty(), "no tick runs while paused");
    desk.plug(pad, true);
    desk.resume();
    assert!(desk.frames(10).iter().all(|intent| intent.walk() == Vec2::ZERO && !intent.presses(Button::HoldFire)));
    assert_eq!(desk.sticks(pad, Vec2::X, Vec2::X).walk(), Vec2::X);
}

#[test]
fn a_gamepad_drops_a_weapon_only_when_its_button_is_held() {
    let mut desk = Desk::new(60.0);
    let pad = desk.new_pad();
    let drops = [5, 90].map(|frames| {
        desk.button(pad, GamepadButton::East, 1.0);
        let held = desk.frames(frames);
        desk.button(pad, GamepadButton::East, 0.0);
        count(&[held, desk.frames(60)].concat(), Button::Drop)
    });
    assert_eq!(drops, [0, 1]);
}

#[test]
fn a_rebound_action_answers_to_its_new_key_alone_and_prompts_name_that() {
    let mut desk = Desk::new(60.0);
    desk.settings().bindings.set(Action::Roll, Slot::First, Binding::Key(KeyCode::KeyW));
    desk.tap(KeyCode::Space);
    assert_eq!(count(&desk.frames(5), Button::Roll), 0);
    desk.key(KeyCode::KeyW, "z", ButtonState::Pressed);
    assert_eq!(count(&desk.frames(5), Button::Roll), 1);
    let prompt = |desk: &Desk| desk.0.world().resource::<Glyphs>().of(desk.0.world().resource(), Action::Roll);
    assert_eq!(prompt(&desk), "Z");
    let pad = desk.new_pad();
    desk.sticks(pad, Vec2::X, Vec2::ZERO);
    assert_eq!(prompt(&desk), "LT");
}

#[test]
fn a_jolt_rumbles_the_gamepad_in_use_unless_that_is_off() {
    for wanted in [true, false] {
        let mut desk = Desk::new(60.0);
        desk.settings().rumble = wanted;
        let pad = desk.new_pad();
        desk.sticks(pad, Vec2::X, Vec2::ZERO);
        desk.0.world_mut().write_message(Jolt { strength: 0.5, pause: 0.0 });
        desk.frames(1);
        assert_eq!(desk.0.world().resource::<Messages<GamepadRumbleRequest>>().len(), usize::from(wanted));
    }
}

#[test]
fn of_two_players_each_has_their_own_devices_and_keeps_a_pad_that_comes_back() {
    let mut desk = Desk::new(60.0);
    desk.0.world_mut().spawn_batch([Player::new(0), Player::new(1)]);
    let rolls = |desk: &mut Desk, pad: Option<Entity>| {
        desk.resume();
        desk.frames(3);
        match pad {
            Some(pad) => [1.0, 0.0].into_iter().for_each(|value| desk.button(pad, GamepadButton::LeftTrigger2, value)),
            None => desk.tap(KeyCode::Space),
        }
        let intents = desk.frames(3);
        [0, 1].map(|seat| intents.iter().skip(seat).step_by(2).any(|intent| intent.presses(Button::Roll)))
    };
    let second = desk.new_pad();
    assert_eq!([rolls(&mut desk, None), rolls(&mut desk, Some(second))], [[true, false], [false, true]]);
    let first = desk.new_pad();
    assert_eq!([rolls(&mut desk, Some(first)), rolls(&mut desk, Some(second))], [[true, false], [false, true]]);

    desk.plug(second, false);
    assert_eq!(*desk.0.world().resource::<State<Screen>>().get(), Screen::Paused);
    desk.plug(first, false);
    desk.plug(first, true);
    assert_eq!(rolls(&mut desk, Some(first)), [true, false]);
    desk.plug(second, true);
    assert_eq!(rolls(&mut desk, Some(second)), [false, true]);
}

#[test]
fn axes_and_triggers_that_rest_off_centre_count_only_after_settling_at_the_centre() {
    let mut desk = Desk::new(60.0);
    let pad = desk.0.world_mut().spawn_empty().id();
    desk.connect(pad, "pedals", None);
    // The pedals jitter, are pressed through the centre, and return.
    for value in [1.0, 0.98, 0.5, 0.0, -1.0, 0.0, 1.0] {
        desk.button(pad, GamepadButton::RightTrigger2, f32::max(value, 0.0));
        let intent = desk.sticks(pad, Vec2::X * value, Vec2::ZERO);
        assert!(intent.walk() == Vec2::ZERO && !intent.presses(Button::HoldFire) && !desk.glyphs().is_pad, "{value}");
    }
    desk.sticks(pad, Vec2::ZERO, Vec2::ZERO);
    desk.frames(30);
    assert_eq!(desk.sticks(pad, Vec2::X, Vec2::ZERO).walk(), Vec2::X);
}

#[test]
fn the_dead_zone_follows_its_setting() {
    let mut desk = Desk::new(60.0);
    let pad = desk.new_pad();
    assert_ne!(desk.sticks(pad, Vec2::X * 0.35, Vec2::ZERO).walk(), Vec2::ZERO);
    desk.settings().dead_zone = 40;
    assert_eq!(desk.sticks(pad, Vec2::X * 0.35, Vec2::ZERO).walk(), Vec2::ZERO);
}

#[test]
fn an_ignored_gamepad_does_nothing_and_is_given_to_no_player() {
    let mut desk = Desk::new(60.0);
    let model = crate::settings::GamepadModel { name: "pad".into(), vendor: None, product: None };
    desk.settings().ignored_gamepads.insert(model);
    let pad = desk.new_pad();
    desk.button(pad, GamepadButton::Start, 1.0);
    assert_eq!(desk.sticks(pad, Vec2::X, Vec2::ZERO).walk(), Vec2::ZERO);
    desk.0.world_mut().spawn_batch([Player::new(0), Player::new(1)]);
    desk.frames(1);
    assert!(desk.0.world().resource::<Seating>().is_short);
}

#[test]
fn a_gamepad_does_nothing_while_another_window_has_the_focus() {
    let mut desk = Desk::new(60.0);
    let pad = desk.new_pad();
    desk.focus(false);
    desk.button(pad, GamepadButton::Start, 1.0);
    assert_eq!(desk.sticks(pad, Vec2::X, Vec2::ZERO).walk(), Vec2::ZERO);
    desk.focus(true);
    assert_eq!(desk.sticks(pad, Vec2::X, Vec2::ZERO).walk(), Vec2::X);
}

#[test]
fn a_trigger_counts_at_a_light_pull_and_does_not_chatter() {
    let mut desk = Desk::new(60.0);
    let pad = desk.new_pad();
    let rolls = [0.25, 0.35, 0.25, 0.35, 0.1, 0.35].map(|pull| {
        desk.button(pad, GamepadButton::LeftTrigger2, pull);
        count(&desk.frames(3), Button::Roll)
    });
    assert_eq!(rolls, [0, 1, 0, 0, 0, 1]);
}

#[test]
fn prompts_name_the_buttons_of_the_gamepad_that_was_used_last() {
    let mut desk = Desk::new(60.0);
    for (name, vendor, expected) in [
        ("Wireless Controller", Some(0x054c), ["Cross", "R2"]),
        ("Nintendo Switch Pro Controller", None, ["B", "ZR"]),
        ("Some other pad", None, ["A", "RT"]),
    ] {
        let pad = desk.0.world_mut().spawn_empty().id();
        desk.connect(pad, name, vendor);
        desk.button(pad, GamepadButton::South, 1.0);
        desk.frames(3);
        assert_eq!([Action::Use, Action::Fire].map(|action| desk.glyphs().of(&default(), action)), expected);
    }
}
