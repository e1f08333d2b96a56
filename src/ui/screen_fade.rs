//! Darkens the screen behind a menu or the map, and fades a new floor in from black.

use bevy::prelude::*;

use super::painter::{UiPainterParam, VOID};
use crate::content::Id;
use crate::content::defs::LevelDef;
use crate::settings::Settings;
use crate::sim::state::Run;
use crate::view::screen::Screen;

/// The change in opacity per second: for a menu, for a new floor, and with reduced flashes.
const MENU_RATE: f32 = 6.0;
const NEW_FLOOR_RATE: f32 = 1.3;
const REDUCED_RATE: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScreenFade>().add_systems(Update, update_fade);
}

#[derive(Resource, Default)]
pub(super) struct ScreenFade {
    opacity: f32,
    is_fading_in: bool,
    /// The level of the floor, and the tick, on the last frame.
    last_level_and_tick: (Option<Id<LevelDef>>, u32),
}

impl ScreenFade {
    fn advance(&mut self, screen: Screen, is_new_floor: bool, settings: &Settings, secs: f32) {
        let target: f32 = match screen {
            Screen::Playing | Screen::Replay | Screen::Editing => 0.0,
            Screen::Title => 0.6,
            Screen::Paused | Screen::Ended => 0.8,
            Screen::Map => 0.97,
        };
        // Reduced flashes skip the cut to black, which would be a jump in brightness.
        if is_new_floor && screen != Screen::Replay && !settings.reduced_flashes {
            self.opacity = 1.0;
            self.is_fading_in = true;
        }
        self.is_fading_in &= self.opacity > target;
        let rate = match (settings.reduced_flashes, self.is_fading_in) {
            (true, _) => REDUCED_RATE,
            (_, true) => NEW_FLOOR_RATE,
            _ => MENU_RATE,
        };
        self.opacity += (target - self.opacity).clamp(-rate * secs, rate * secs);
    }
}

fn update_fade(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    run: Res<Run>,
    settings: Res<Settings>,
    mut fade: ResMut<ScreenFade>,
) {
    let (level, tick) = std::mem::replace(&mut fade.last_level_and_tick, (Some(run.level()), run.ticks.0));
    let is_new_floor = level.is_some_and(|level| level != run.level()) || run.ticks.0 < tick;
    fade.advance(*screen.get(), is_new_floor, &settings, time.delta_secs().min(0.125));
}

pub(super) fn draw(mut painter_param: UiPainterParam, fade: Res<ScreenFade>) -> Result {
    let painter = painter_param.get()?;
    if fade.opacity > 0.0 {
        painter.rect_filled(painter.screen, 0.0, VOID.gamma_multiply(fade.opacity));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_reduced_flashes_no_floor_or_menu_makes_the_screen_jump() {
        let greatest_jump = |reduced_flashes| {
            let mut fade = ScreenFade::default();
            let settings = Settings { reduced_flashes, ..default() };
            let frames = [Screen::Playing, Screen::Map, Screen::Playing, Screen::Ended]
                .into_iter()
                .flat_map(|screen| (0..90).map(move |frame| (screen, frame)));
            let jumps = frames.map(|(screen, frame)| {
                let before = fade.opacity;
                fade.advance(screen, frame == 0 && screen == Screen::Playing, &settings, 1.0 / 60.0);
                (fade.opacity - before).abs()
            });
            jumps.fold(0.0, f32::max)
        };
        assert!(greatest_jump(true) < 0.02 && greatest_jump(false) > 0.9);
    }
}
