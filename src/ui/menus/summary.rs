//! The page after a run: its route, its build, what hurt, what it unlocked, and what someone has to say about it.

use bevy_egui::egui::{Align2, vec2};

use super::run::{CurrentRun, shorten_seed};
use super::widget::{ButtonSpec, PageLayout, WidgetLook, button, centred_rect};
use super::{MenuCommand, RunRequest, feats};
use crate::content::defs::{LineDef, Unlock};
use crate::language::tr;
use crate::records::run_summary::{RunEnd, RunSummary};
use crate::sim::Outcome;
use crate::sim::state::Cause;
use crate::ui::painter::{GOLD, MUTED, RED, TEXT};

/// The three columns under the route have this width, and this many rows.
const COLUMN_WIDTH: f32 = 254.0;
const COLUMN_ROWS: usize = 4;
const MAX_LEVELS_SHOWN: usize = 7;
const MAX_UNLOCKS_SHOWN: usize = 4;

pub(super) fn page(layout: &mut PageLayout, current_run: &CurrentRun, new_run: ButtonSpec, has_copied: bool) {
    let CurrentRun { content, run, score, store, session, .. } = current_run;
    let summary = RunSummary::of(content, run, score, None);
    let (heading, colour, description) = match &summary.end {
        RunEnd::KilledBy(_) if score.killed_by == Some(Cause::Pit) => {
            (tr!("summary-you-died"), RED, tr!("summary-pit"))
        }
        RunEnd::KilledBy(_) => {
            let killer = score.killed_by.map(|cause| cause.name(content)).unwrap_or_default();
            (tr!("summary-you-died"), RED, tr!("summary-killed-by", killer = killer))
        }
        _ => (
            tr!("summary-you-got-out"),
            GOLD,
            content[run.level()].ending.as_ref().unwrap_or(&content.rules().ending).to_string(),
        ),
    };
    let top = layout.panel(vec2(880.0, 530.0), heading, colour);
    add_buttons(layout, current_run, new_run, top + 352.0, has_copied);
    layout.add(centred_rect(0.0, top - 16.0, vec2(820.0, 44.0)), WidgetLook::Paragraph(description), None);
    let route = run.levels[..=run.floor].iter().map(|&level| content[level].name.to_string());
    layout.text((0.0, top + 20.0), Align2::CENTER_CENTER, describe_route(route.collect()), 16.0, GOLD);

    let figures = [
        (tr!("time"), run.ticks.to_string()),
        (tr!("kills"), tr!("summary-kill-counts", kills = score.kills, room = score.room_kills)),
        (tr!("summary-best-chain"), score.best_chain.to_string()),
        (tr!("assists"), summary.assists.describe().unwrap_or(tr!("none"))),
    ];
    add_column(layout, (-1.0, top + 50.0), summary.character_names(content), figures);
    let mut wounds: Vec<_> = score.damage_by_cause.iter().collect();
    wounds.sort_by_key(|&(_, points)| std::cmp::Reverse(points));
    let wounds = wounds.into_iter().map(|(cause, &points)| (cause.name(content), describe_hearts(points)));
    add_column(layout, (0.0, top + 50.0), tr!("summary-hurt-by"), wounds);
    let nearest = store.profile.nearest_feats(content).into_iter();
    let nearest = nearest.map(|(id, progress)| (feats::name(content, id), feats::describe_progress(progress)));
    add_column(layout, (1.0, top + 50.0), tr!("summary-nearest-feats"), nearest);

    current_run.add_item_icons(layout, (0.0, top + 178.0), 820.0, 1);
    layout.text((0.0, top + 214.0), Align2::CENTER_CENTER, current_run.describe_tags(), 14.0, MUTED);
    let footnote = if session.is_practice() { tr!("summary-practice") } else { unlocked(current_run) };
    layout.text((0.0, top + 240.0), Align2::CENTER_CENTER, footnote, 16.0, GOLD);
    if let Some(line) = store.remark.as_ref().and_then(|name| content.find::<LineDef>(name).ok()) {
        let (resident, text) = (&content[content[line].by], &content[line].text);
        layout.add(
            centred_rect(-376.0, top + 290.0, vec2(64.0, 68.0)),
            WidgetLook::Icon(content[resident.prop].sprite),
            None,
        );
        let remark = WidgetLook::Paragraph(tr!("summary-remark", speaker = resident.name, text = text));
        layout.add(centred_rect(36.0, top + 290.0, vec2(740.0, 70.0)), remark, None);
    }
}

/// The display names of the last levels of a route, in order.
pub(super) fn describe_route(levels: Vec<String>) -> String {
    let skipped = levels.len().saturating_sub(MAX_LEVELS_SHOWN);
    let shown = levels[skipped..].join(" › ");
    if skipped > 0 { format!("… › {shown}") } else { shown }
}

fn describe_hearts(points: u32) -> String {
    match (points / 2, points % 2) {
        (hearts, 0) => tr!("summary-hearts", count = hearts),
        (hearts, _) => tr!("summary-hearts-and-a-half", count = hearts),
    }
}

/// `place` is -1, 0 or 1 for the left, middle and right column.
fn add_column(
    layout: &mut PageLayout,
    (place, top): (f32, f32),
    heading: String,
    rows: impl IntoIterator<Item = (String, String)>,
) {
    let left = place * (COLUMN_WIDTH + 30.0) - COLUMN_WIDTH / 2.0;
    layout.text((left, top), Align2::LEFT_CENTER, heading, 16.0, TEXT);
    for ((label, value), row) in rows.into_iter().take(COLUMN_ROWS).zip(1_u8..) {
        let y = top + 22.0 * f32::from(row);
        layout.text((left, y), Align2::LEFT_CENTER, label, 14.0, MUTED);
        layout.text((left + COLUMN_WIDTH, y), Align2::RIGHT_CENTER, value, 14.0, TEXT);
    }
}

/// What the run unlocked. A feat that unlocks nothing is named itself.
fn unlocked(CurrentRun { content, store, .. }: &CurrentRun) -> String {
    let earned = || store.new_unlocks.iter().filter_map(|name| content.find::<Unlock>(name).ok());
    let rewards = earned().flat_map(|id| content[id].rewards(content));
    let others =
        earned().filter(|&id| content[id].rewards(content).next().is_none()).map(|id| feats::name(content, id));
    let names: Vec<_> = rewards.chain(others).collect();
    match names.len() {
        0 => String::new(),
        1..=MAX_UNLOCKS_SHOWN => tr!("summary-new", names = names.join(", ")),
        count => {
            tr!("summary-new-and-more", names = names[..MAX_UNLOCKS_SHOWN].join(", "), more = count - MAX_UNLOCKS_SHOWN)
        }
    }
}

/// "New run" is added first, so that it has the focus.
fn add_buttons(layout: &mut PageLayout, current_run: &CurrentRun, new_run: ButtonSpec, top: f32, has_copied: bool) {
    let CurrentRun { content, run, score, session, .. } = current_run;
    let seed_hint = tr!("summary-seed-hint", seed = shorten_seed(&run.config.full_seed()));
    let (label, hint, copy) = match session.daily_date() {
        Some(_) => button("summary-copy-your-best", MenuCommand::CopyDailyBest),
        None => (tr!("copy-the-seed"), seed_hint, MenuCommand::CopySeed(None)),
    };
    let mut buttons = vec![new_run];
    if session.counts_in_profile() && !session.is_online() && content.rules().gatehouse.is_some() {
        buttons.push(button("summary-gatehouse", MenuCommand::Request(RunRequest::Gatehouse)));
    }
    buttons.push((if has_copied { tr!("copied") } else { label }, hint, copy));
    buttons.push(if session.has_title() {
        button("title", MenuCommand::Title)
    } else {
        button("quit", MenuCommand::Quit)
    });
    layout.row(top + 44.0, 200.0, buttons);
    let mut replay_buttons = Vec::new();
    if run.outcome == Some(Outcome::Died) {
        replay_buttons.extend([
            button("summary-watch-the-end", MenuCommand::Request(RunRequest::WatchLastSeconds)),
            button("summary-retry-the-end", MenuCommand::Request(RunRequest::RetryLastSeconds)),
        ]);
    }
    if score.best_chain >= 2 {
        replay_buttons.push(button("summary-watch-the-best-chain", MenuCommand::Request(RunRequest::WatchBestChain)));
    }
    // These would leave an online game.
    if session.has_title() && !session.is_online() {
        layout.row(top, 208.0, replay_buttons);
    }
}
