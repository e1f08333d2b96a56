//! The count of the current chain, with a word for each of its latest links, and a notice for each new pair.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Rect, vec2};

use super::painter::{GOLD, RED, TEXT, UiPainterParam};
use super::toasts::Toasts;
use crate::content::Content;
use crate::language::tr;
use crate::sim::state::{Chain, Cue, Link, Run, TimedCue};
use crate::view::screen::Screen;

/// The count stays on screen for this many seconds after its chain has ended, and fades out.
const LINGER_TIME: f32 = 0.9;
/// The count swells for this many seconds after each link.
const SWELL_TIME: f32 = 0.18;
const MAX_WORDS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownChain>().add_systems(Update, announce_pairs.run_if(in_state(Screen::Playing)));
}

/// The latest chain of two or more links. It outlasts the simulation's chain, so that it can be read.
#[derive(Resource, Default)]
pub(super) struct ShownChain {
    words: Vec<String>,
    /// The run's time when the chain last grew, and when it was last alive, in seconds.
    grew_at: f32,
    alive_at: f32,
}

fn word_for(content: &Content, link: Link) -> String {
    match link {
        Link::Kick => tr!("chain-kick"),
        Link::Slam(_) => tr!("chain-slam"),
        Link::Blast(_) => tr!("chain-blast"),
        Link::Fall(_) => tr!("chain-fall"),
        Link::Crush => tr!("chain-crush"),
        Link::Beam => tr!("chain-beam"),
        Link::Status(status) => content.label(status),
    }
}

pub(super) fn draw(
    mut painter_param: UiPainterParam,
    content: Res<Content>,
    run: Res<Run>,
    chain: Res<Chain>,
    mut shown: ResMut<ShownChain>,
) -> Result {
    let now = run.ticks.secs();
    if chain.length() >= 2 {
        if chain.links.len() != shown.words.len() || now - shown.alive_at > SWELL_TIME {
            shown.grew_at = now;
        }
        shown.words = chain.links.iter().map(|&link| word_for(&content, link)).collect();
        shown.alive_at = now;
    }
    let since_end = now - shown.alive_at;
    if shown.words.is_empty() || !(0.0..LINGER_TIME).contains(&since_end) {
        return Ok(());
    }
    let painter = painter_param.get()?;
    let opacity = 1.0 - (since_end / LINGER_TIME).powi(3);
    let length = shown.words.len();
    let colour = GOLD.lerp_to_gamma(RED, (length as f32 / 12.0 - 0.3).clamp(0.0, 1.0)).gamma_multiply(opacity);
    // Sizes are whole multiples of 4, so that the font atlas holds only a few.
    let swell = ((1.0 - (now - shown.grew_at) / SWELL_TIME).clamp(0.0, 1.0) * 3.0).round();
    let words = shown.words[length.saturating_sub(MAX_WORDS)..].join(" · ");
    let size = vec2(painter.text_width(&words, 16.0).max(110.0), 76.0);
    let Some((area, painter)) = painter.place_at_edge(("chain", 0), size, Align2::RIGHT_CENTER) else { return Ok(()) };
    let centre = area.center_top() + vec2(0.0, 25.0);
    painter.bold_text(centre, Align2::CENTER_CENTER, format!("×{length}"), 48.0 + 4.0 * swell, colour);
    let time_left = (chain.time_left.secs() / content.rules().chain.time.0.max(0.01)).min(1.0);
    if since_end == 0.0 {
        painter.rect_filled(Rect::from_center_size(centre + vec2(0.0, 25.0), vec2(80.0 * time_left, 3.0)), 2.0, colour);
    }
    painter.bold_text(centre + vec2(0.0, 42.0), Align2::CENTER_CENTER, words, 16.0, TEXT.gamma_multiply(opacity));
    Ok(())
}

fn announce_pairs(mut cues: MessageReader<TimedCue>, content: Res<Content>, mut toasts: ResMut<Toasts>) {
    for TimedCue { cue, .. } in cues.read() {
        if let Cue::Paired(pair) = *cue {
            toasts.post(format!("{}: {}", content[pair].name, content[pair].about));
        }
    }
}
