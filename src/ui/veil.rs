//! The darkness over the game: behind a menu or the map, and as a floor fades in.

use bevy::prelude::*;

use super::pen::{Pens, VOID};
use crate::settings::Settings;
use crate::sim::state::Run;
use crate::view::screen::Screen;

/// How much of its opacity it gains or loses in a second: for a menu, for a new floor, and with reduced flashes.
const BRISK: f32 = 6.0;
const DAWN: f32 = 1.3;
const GENTLE: f32 = 0.9;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScreenFade>().add_systems(Update, follow);
}

#[derive(Resource, Default)]
pub(super) struct ScreenFade {
    opacity: f32,
    is_dawning: bool,
    /// The floor and the tick of the last frame.
    seen: (usize, u32),
}

impl ScreenFade {
    fn advance(&mut self, screen: Screen, is_new_floor: bool, settings: &Settings, secs: f32) {
        let wanted: f32 = match screen {
            Screen::Playing | Screen::Replay | Screen::Editing => 0.0,
            Screen::Title => 0.74,
            Screen::Paused | Screen::Ended => 0.8,
            Screen::Map => 0.97,
        };
        // A cut to black would be a jump in brightness. One dim floor is much like another.
        if is_new_floor && screen != Screen::Replay && !settings.reduced_flashes {
            (self.opacity, self.is_dawning) = (1.0, true);
        }
        self.is_dawning &= self.opacity > wanted;
        let rate = match (settings.reduced_flashes, self.is_dawning) {
            (true, _) => GENTLE,
            (_, true) => DAWN,
            _ => BRISK,
        };
        self.opacity += (wanted - self.opacity).clamp(-rate * secs, rate * secs);
    }
}

fn follow(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    run: Res<Run>,
    settings: Res<Settings>,
    mut veil: ResMut<ScreenFade>,
) {
    let (floor, tick) = std::mem::replace(&mut veil.seen, (run.floor, run.ticks.0));
    veil.advance(*screen.get(), run.floor != floor || run.ticks.0 < tick, &settings, time.delta_secs().min(0.125));
}

pub(super) fn draw(mut pens: Pens, veil: Res<ScreenFade>) -> Result {
    let pen = pens.pen()?;
    if veil.opacity > 0.0 {
        pen.rect_filled(pen.screen, 0.0, VOID.gamma_multiply(veil.opacity));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_reduced_flashes_no_floor_or_menu_makes_the_screen_jump() {
        let greatest_jump = |reduced_flashes| {
            let (mut veil, settings) = (ScreenFade::default(), Settings { reduced_flashes, ..default() });
            let frames = [Screen::Playing, Screen::Map, Screen::Playing, Screen::Ended]
                .into_iter()
                .flat_map(|screen| (0..90).map(move |frame| (screen, frame)));
            let jumps = frames.map(|(screen, frame)| {
                let before = veil.opacity;
                veil.advance(screen, frame == 0 && screen == Screen::Playing, &settings, 1.0 / 60.0);
                (veil.opacity - before).abs()
            });
            jumps.fold(0.0, f32::max)
        };
        assert!(greatest_jump(true) < 0.02 && greatest_jump(false) > 0.9);
    }
}
