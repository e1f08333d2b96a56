//! The page of feats, and the words for a feat that other pages use.

use bevy_egui::egui::{Align2, vec2};

use super::widget::{PageLayout, WidgetLook, centred_rect};
use super::{MenuCommand, MenuPage};
use crate::content::defs::{Condition, Sprite, Unlock};
use crate::content::{Content, Id};
use crate::language::tr;
use crate::records::feats::FeatProgress;
use crate::records::profile::Profile;
use crate::ui::painter::{GOLD, MUTED, TEXT};

const ROWS: usize = 8;
const ROW_HEIGHT: f32 = 44.0;
const MAX_REWARD_ICONS: usize = 3;

/// Lists the feats: first those that are under way, the nearest at the top, and last those that have been earned.
pub(super) fn page(layout: &mut PageLayout, content: &Content, profile: &Profile, first: usize) {
    let nearest = profile.nearest_feats(content);
    let mut feats: Vec<_> = content.all::<Unlock>().collect();
    feats.sort_by_key(|&(id, _)| {
        (profile.has_unlocked(content, id), nearest.iter().position(|near| near.0 == id).unwrap_or(usize::MAX))
    });
    let earned = feats.iter().filter(|&&(id, _)| profile.has_unlocked(content, id)).count();
    let top = layout.panel(vec2(860.0, 520.0), tr!("feats-heading", earned = earned, total = feats.len()), None) - 8.0;
    layout.row(top + 388.0, 160.0, PageLayout::pager(feats.len(), ROWS, first, |first| MenuPage::Feats { first }));
    for (row, &(id, unlock)) in feats.iter().skip(first).take(ROWS).enumerate() {
        let y = top + row as f32 * ROW_HEIGHT;
        let is_earned = profile.has_unlocked(content, id);
        layout.text(
            (-400.0, y - 9.0),
            Align2::LEFT_CENTER,
            name(content, id),
            17.0,
            if is_earned { GOLD } else { TEXT },
        );
        layout.text((-400.0, y + 11.0), Align2::LEFT_CENTER, task(unlock), 14.0, MUTED);
        let progress = profile.progress(content, &unlock.feat.0).map(describe_progress).unwrap_or_default();
        let (progress, colour) = if is_earned { (tr!("feats-done"), GOLD) } else { (progress, MUTED) };
        layout.text((250.0, y - 9.0), Align2::RIGHT_CENTER, progress, 15.0, colour);
        for (index, (sprite, hint)) in rewards(content, unlock).take(MAX_REWARD_ICONS).enumerate() {
            let look = if is_earned { WidgetLook::Icon(sprite) } else { WidgetLook::Silhouette(sprite) };
            layout
                .add(centred_rect(290.0 + index as f32 * 46.0, y, vec2(42.0, 42.0)), look, MenuCommand::Nothing)
                .hint = hint;
        }
    }
}

/// A picture and a description of each thing that `unlock` opens.
fn rewards<'a>(content: &'a Content, unlock: &'a Unlock) -> impl Iterator<Item = (Id<Sprite>, String)> {
    let characters = unlock.characters.iter().map(|&id| &content[id]);
    let characters = characters.map(|character| (character.sprite, format!("{}: {}", character.name, character.about)));
    let residents = unlock.residents.iter().map(|&id| &content[id]);
    let residents = residents.map(|who| (content[who.prop].sprite, tr!("feats-resident-reward", name = who.name)));
    let challenges = unlock.challenges.iter().map(|&id| &content[id]);
    let challenges =
        challenges.map(|rules| (content.rules().sprites.arena_icon, format!("{}: {}", rules.name, rules.about)));
    let items = unlock.items.iter().map(|item| item.label(content));
    let items = items.map(|label| (label.sprite, format!("{}: {}", label.name, label.about)));
    characters.chain(residents).chain(challenges).chain(items)
}

pub(super) fn name(content: &Content, id: Id<Unlock>) -> String {
    if content[id].name.is_empty() { content.label(id) } else { content[id].name.to_string() }
}

pub(super) fn describe_progress(FeatProgress { done, goal }: FeatProgress) -> String {
    tr!("feat-progress", done = done, goal = goal)
}

/// What the player has to do to earn `unlock`.
pub(super) fn task(unlock: &Unlock) -> String {
    if unlock.about.is_empty() { describe(&unlock.feat.0) } else { unlock.about.to_string() }
}

fn describe(feat: &Condition) -> String {
    let join = |parts: &[Condition], word| parts.iter().map(describe).collect::<Vec<_>>().join(word);
    match feat {
        Condition::Floor(floor) => tr!("feat-floor", floor = floor.0),
        Condition::Runs(runs) => tr!("feat-runs", count = runs.0),
        Condition::Wins(wins) => tr!("feat-wins", count = wins.0),
        Condition::Kills(kills) => tr!("feat-kills", count = kills.0),
        Condition::RoomKills(kills) => tr!("feat-room-kills", count = kills.0),
        Condition::Not(inner) => tr!("feat-not", feat = describe(inner)),
        Condition::All(parts) => join(parts, " + "),
        Condition::Any(parts) => join(parts, " / "),
        _ => tr!("feats-a-secret"),
    }
}
