//! The codex: the enemies, items and pairs that the player has met, the tags, and what is still unknown.

use bevy_egui::egui::vec2;

use super::widget::{PageLayout, WidgetLook, centred_rect};
use super::{MenuCommand, MenuPage};
use crate::content::defs::{ItemId, MobDef, PairDef, RelicClass, Sprite, TagDef};
use crate::content::{Content, Id};
use crate::language::tr;
use crate::records::profile::Profile;
use crate::sim::state::Kind;

const COLUMNS: usize = 12;
const ROWS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CodexTab {
    Enemies,
    Weapons,
    Relics,
    Scrolls,
    Pairs,
    Tags,
}

struct CodexEntry {
    sprite: Id<Sprite>,
    is_known: bool,
    description: String,
}

pub(super) fn page(layout: &mut PageLayout, content: &Content, profile: &Profile, tab: CodexTab, first: usize) {
    let entries = entries(content, profile, tab);
    let known = entries.iter().filter(|entry| entry.is_known).count();
    let tab_labels = [
        (CodexTab::Enemies, tr!("codex-enemies")),
        (CodexTab::Weapons, tr!("codex-weapons")),
        (CodexTab::Relics, tr!("codex-relics")),
        (CodexTab::Scrolls, tr!("codex-scrolls")),
        (CodexTab::Pairs, tr!("codex-pairs")),
        (CodexTab::Tags, tr!("codex-tags")),
    ];
    let name = &tab_labels[tab as usize].1;
    let top =
        layout.panel(vec2(880.0, 510.0), tr!("codex-heading", tab = name, known = known, total = entries.len()), None);
    let tabs =
        tab_labels.map(|(tab, label)| (label, String::new(), MenuCommand::Replace(MenuPage::Codex { tab, first: 0 })));
    let pager = PageLayout::pager(entries.len(), COLUMNS * ROWS, first, |first| MenuPage::Codex { tab, first });
    layout.row(top + 366.0, 98.0, tabs.into_iter().chain(pager));
    for (index, entry) in entries.into_iter().skip(first).take(COLUMNS * ROWS).enumerate() {
        let look = if entry.is_known { WidgetLook::Icon(entry.sprite) } else { WidgetLook::Silhouette(entry.sprite) };
        let (column, row) = ((index % COLUMNS) as f32, (index / COLUMNS) as f32);
        let rect = centred_rect((column - 5.5) * 68.0, top + 14.0 + row * 68.0, vec2(64.0, 64.0));
        layout.add(rect, look, MenuCommand::Nothing).hint = entry.description;
    }
}

fn entries(content: &Content, profile: &Profile, tab: CodexTab) -> Vec<CodexEntry> {
    let weapons = content.all().map(|(id, _)| ItemId::Weapon(id));
    let relics = content.all().map(|(id, _)| ItemId::Relic(id));
    let scrolls = content.all().map(|(id, _)| ItemId::Scroll(id));
    let of_item = |item| item_entry(content, profile, item);
    match tab {
        CodexTab::Enemies => content.all().map(|(id, _)| mob_entry(content, profile, id)).collect(),
        CodexTab::Weapons => weapons.map(of_item).collect(),
        CodexTab::Relics => relics.map(of_item).collect(),
        CodexTab::Scrolls => scrolls.map(of_item).collect(),
        CodexTab::Pairs => content.all().map(|(id, _)| pair_entry(content, profile, id)).collect(),
        CodexTab::Tags => {
            let items: Vec<_> = relics.chain(weapons).chain(scrolls).collect();
            content.all().filter_map(|(id, _)| tag_entry(content, profile, id, &items)).collect()
        }
    }
}

fn mob_entry(content: &Content, profile: &Profile, mob: Id<MobDef>) -> CodexEntry {
    let MobDef { name, title, about, health, sprite, .. } = &content[mob];
    let is_known = profile.has_met(content, Kind::Mob(mob));
    let description = tr!("codex-enemy", name = name, health = health.0, about = title.as_ref().unwrap_or(about));
    CodexEntry { sprite: *sprite, is_known, description: if is_known { description } else { tr!("codex-not-yet-met") } }
}

fn item_entry(content: &Content, profile: &Profile, item: ItemId) -> CodexEntry {
    let (label, is_known) = (item.label(content), profile.has_met(content, Kind::Item(item)));
    let tags: String = item.tags(content).iter().map(|&tag| format!(" · {}", content[tag].name)).collect();
    let description = if is_known { format!("{}: {}", label.name, label.about) } else { tr!("codex-not-yet-met") };
    CodexEntry { sprite: label.sprite, is_known, description: description + &tags }
}

fn pair_entry(content: &Content, profile: &Profile, pair: Id<PairDef>) -> CodexEntry {
    let PairDef { name, about, items: (first, second), .. } = &content[pair];
    let is_known = profile.knows_pair(content, pair);
    let met_half = [first, second].into_iter().find(|&&item| profile.has_met(content, Kind::Item(item)));
    let description = match met_half {
        _ if is_known => format!("{name} ({} + {}): {about}", first.label(content).name, second.label(content).name),
        Some(half) => tr!("codex-half-of-pair", name = half.label(content).name),
        None => tr!("codex-not-yet-found"),
    };
    CodexEntry { sprite: met_half.unwrap_or(first).label(content).sprite, is_known, description }
}

/// A tag is shown by its capstone. `None` if none of `items` has the tag.
fn tag_entry(content: &Content, profile: &Profile, tag: Id<TagDef>, items: &[ItemId]) -> Option<CodexEntry> {
    let tagged: Vec<_> = items.iter().copied().filter(|item| item.tags(content).contains(&tag)).collect();
    let shown = tagged.iter().min_by_key(|item| !item.is(content, RelicClass::Capstone))?;
    let met = tagged.iter().filter(|&&item| profile.has_met(content, Kind::Item(item))).count();
    let description =
        tr!("codex-tag", name = content[tag].name, about = content[tag].about, met = met, total = tagged.len());
    Some(CodexEntry { sprite: shown.label(content).sprite, is_known: met > 0, description })
}
