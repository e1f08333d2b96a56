//! Names that come up large for a moment: of a new floor, of a boss as its fight begins, and of a relic just taken.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, Rect, vec2};

use super::pen::{GOLD, Pens, RED, TEXT, VOID};
use crate::content::defs::{ItemId, MobDef};
use crate::content::units::TICK_RATE;
use crate::content::{Content, Id};
use crate::sim::state::{
    Active, ActiveDialogue, Ai, AiPhase, Cue, CurrentFloor, Health, InRoom, Kind, Rooms, Run, Score, SimId,
};
use crate::view::screen::Screen;

/// Seconds for which a card stays, for which that of a boss does, and for either to come and go.
const SHOWING: f32 = 2.6;
const ENTRANCE: f32 = 1.9;
const FADING: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Cards>().add_systems(Update, deal.run_if(not(in_state(Screen::Title))));
}

#[derive(Resource, Default)]
pub(super) struct Cards {
    shown: Option<Card>,
    /// The floor and the boss that were last named.
    floor: usize,
    boss: Option<Id<MobDef>>,
}

struct Card {
    name: String,
    line: String,
    colour: Color32,
    /// In seconds.
    age: f32,
    /// Nothing else is happening yet, so it may have the middle of the screen.
    is_an_entrance: bool,
}

impl Cards {
    fn show(&mut self, name: &str, line: &str, colour: Color32) -> &mut Card {
        self.shown.insert(Card { name: name.into(), line: line.into(), colour, age: 0.0, is_an_entrance: false })
    }
}

impl Card {
    fn time_left(&self) -> f32 {
        (if self.is_an_entrance { ENTRANCE } else { SHOWING }) - self.age
    }
}

fn deal(
    time: Res<Time>,
    content: Res<Content>,
    run: Res<Run>,
    rooms: Res<Rooms>,
    score: Res<Score>,
    floor: Res<CurrentFloor>,
    mobs: Query<(&SimId, &Kind, &InRoom, &Ai, &Health), With<Active>>,
    mut cues: MessageReader<Cue>,
    mut cards: ResMut<Cards>,
) {
    cards.shown.take_if(|card| {
        card.age += time.delta_secs();
        card.time_left() < 0.0 || floor.is_changed()
    });
    if std::mem::replace(&mut cards.floor, run.floor) < run.floor
        && score.floors.get(run.floor).is_none_or(|floor| floor.ticks < TICK_RATE)
    {
        cards.show(&content[run.level()].name, &format!("Floor {} of {}", run.floor + 1, run.levels.len()), TEXT);
    }
    for cue in cues.read() {
        if let Cue::Took { item: item @ (ItemId::Relic(_) | ItemId::Scroll(_)), .. } = *cue {
            let label = item.label(&content);
            cards.show(label.name, label.about, GOLD);
        }
    }
    let fighting = mobs.iter().filter(|(_, _, room, _, health)| rooms.is_locked(room.0) && !health.is_dead());
    let waking = fighting.clone().filter(|(.., ai, _)| matches!(ai.phase, AiPhase::Waking(_)));
    let newest = waking.filter(|(_, kind, ..)| kind.is_boss(&content)).max_by_key(|&(&id, ..)| id);
    cards.boss.take_if(|_| !rooms.is_any_locked());
    if let Some((_, &Kind::Mob(mob), ..)) = newest
        && cards.boss.replace(mob) != Some(mob)
    {
        let MobDef { name, title, .. } = &content[mob];
        cards.show(name, title.as_deref().unwrap_or_default(), RED).is_an_entrance = fighting.count() == 1;
    }
}

pub(super) fn draw(mut pens: Pens, cards: Res<Cards>, talks: Query<&ActiveDialogue>) -> Result {
    let Some(card @ Card { name, line, colour, age, .. }) = &cards.shown else { return Ok(()) };
    let (mut pen, presence) = (pens.pen()?, (age.min(card.time_left()) / FADING).min(1.0));
    pen.painter.set_opacity(presence);
    let width = pen.width_of(name, 34.0).max(pen.width_of(line, 17.0)) + 80.0;
    let below_the_top = if talks.iter().any(|talk| talk.0.is_some()) { 190.0 } else { 74.0 };
    // The camera holds a boss and the player to either side of the middle.
    let place =
        if card.is_an_entrance { pen.screen.center() } else { pen.screen.center_top() + vec2(0.0, below_the_top) };
    let band = Rect::from_center_size(place - vec2(0.0, 20.0 * (1.0 - presence)), vec2(width, 88.0));
    pen.rect_filled(band, 10.0, VOID.gamma_multiply(0.72));
    pen.write(band.center() - vec2(0.0, 16.0), Align2::CENTER_CENTER, name, 34.0, *colour);
    pen.hline(band.shrink(40.0).x_range(), band.center().y + 10.0, (2.0, colour.gamma_multiply(0.6)));
    pen.write(band.center() + vec2(0.0, 26.0), Align2::CENTER_CENTER, line, 17.0, TEXT);
    Ok(())
}
