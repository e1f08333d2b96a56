//! Title cards, which briefly show the name of a new floor, of a boss as its fight begins, or of a relic just taken.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::painter::{GOLD, RED, TEXT, UiPainterParam};
use crate::content::defs::ContentText;
use crate::content::defs::{ItemId, MobDef};
use crate::content::units::TICK_RATE;
use crate::content::{Content, Id};
use crate::language::tr;
use crate::sim::state::{Active, Ai, AiPhase, Cue, Health, InRoom, Kind, Rooms, Run, Score, SimId, TimedCue};
use crate::view::reset::needs_reset;
use crate::view::screen::Screen;

/// Seconds for which a card is shown.
const SHOW_TIME: f32 = 2.6;
/// Seconds for which the card of a boss's entrance is shown.
const ENTRANCE_TIME: f32 = 1.9;
/// Seconds for a card to fade in or out.
const FADE_TIME: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<TitleCards>();
    app.add_systems(Update, (reset.run_if(needs_reset), update_cards.run_if(not(in_state(Screen::Title)))).chain());
}

#[derive(Resource, Default)]
pub(super) struct TitleCards {
    shown: Option<TitleCard>,
    /// The index of the floor on the last frame.
    floor: usize,
    /// The last boss that had a card in this fight.
    boss: Option<Id<MobDef>>,
}

struct TitleCard {
    name: String,
    subtitle: String,
    colour: Color32,
    age_secs: f32,
    /// Whether this is a boss's entrance with no other enemy about, so the card may cover the middle of the screen.
    is_boss_entrance: bool,
}

impl TitleCards {
    fn show(&mut self, name: &ContentText, subtitle: impl ToString, colour: Color32) -> &mut TitleCard {
        self.shown.insert(TitleCard {
            name: name.into(),
            subtitle: subtitle.to_string(),
            colour,
            age_secs: 0.0,
            is_boss_entrance: false,
        })
    }
}

impl TitleCard {
    fn time_left(&self) -> f32 {
        (if self.is_boss_entrance { ENTRANCE_TIME } else { SHOW_TIME }) - self.age_secs
    }
}

fn reset(mut cards: ResMut<TitleCards>) {
    cards.shown = None;
    cards.boss = None;
}

fn update_cards(
    time: Res<Time>,
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    score: Res<Score>,
    mobs: Query<(&SimId, &Kind, &InRoom, &Ai, &Health), With<Active>>,
    mut cues: MessageReader<TimedCue>,
    mut cards: ResMut<TitleCards>,
) {
    if let Some(card) = &mut cards.shown {
        card.age_secs += time.delta_secs();
        if card.time_left() < 0.0 {
            cards.shown = None;
        }
    }
    if std::mem::replace(&mut cards.floor, run.floor) < run.floor
        && score.floors.get(run.floor).is_none_or(|floor| floor.ticks < TICK_RATE)
    {
        cards.show(
            &content[run.level()].name,
            tr!("card-floor", floor = run.floor + 1, floors = run.levels.len()),
            TEXT,
        );
    }
    for TimedCue { cue, .. } in cues.read() {
        if let Cue::Took { item: item @ (ItemId::Relic(_) | ItemId::Scroll(_)), .. } = *cue {
            let label = item.label(&content);
            cards.show(label.name, label.about, GOLD);
        }
    }
    let fighting = mobs.iter().filter(|(_, _, room, _, health)| rooms.is_locked(room.0) && !health.is_dead());
    let waking = fighting.clone().filter(|(.., ai, _)| matches!(ai.phase, AiPhase::Waking(_)));
    let newest = waking.filter(|(_, kind, ..)| kind.is_boss(&content)).max_by_key(|&(&id, ..)| id);
    if !rooms.is_any_locked() {
        cards.boss = None;
    }
    if let Some((_, &Kind::Mob(mob), ..)) = newest
        && cards.boss.replace(mob) != Some(mob)
    {
        let MobDef { name, title, .. } = &content[mob];
        cards.show(name, title.clone().unwrap_or_default(), RED).is_boss_entrance = fighting.count() == 1;
    }
}

pub(super) fn draw(mut painter_param: UiPainterParam, cards: Res<TitleCards>) -> Result {
    let Some(card @ TitleCard { name, subtitle, colour, age_secs, .. }) = &cards.shown else { return Ok(()) };
    let mut painter = painter_param.get()?;
    let opacity = (age_secs.min(card.time_left()) / FADE_TIME).min(1.0);
    painter.inner.set_opacity(opacity);
    let subtitle_size = painter.size_to_fit(subtitle, 17.0, painter.screen.width() - 140.0);
    let width = painter.text_width(name, 34.0).max(painter.text_width(subtitle, subtitle_size)) + 80.0;
    let size = vec2(width, 92.0);
    // The camera keeps a boss and the player on either side of the middle.
    let placed = if card.is_boss_entrance {
        painter.place(("title card", 0), &[Rect::from_center_size(painter.screen.center(), size)])
    } else {
        painter.place_at_edge(("title card", 0), size, Align2::CENTER_TOP)
    };
    let Some((band, painter)) = placed else { return Ok(()) };
    painter.panel(band);
    painter.bold_text(band.center() - vec2(0.0, 16.0), Align2::CENTER_CENTER, name, 34.0, *colour);
    painter.hline(band.shrink(40.0).x_range(), band.center().y + 10.0, (2.0, colour.gamma_multiply(0.6)));
    painter.bold_text(band.center() + vec2(0.0, 26.0), Align2::CENTER_CENTER, subtitle, subtitle_size, TEXT);
    Ok(())
}
