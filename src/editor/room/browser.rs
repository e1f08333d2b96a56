//! Every room as a thumbnail, with a search and filters.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    self, Align2, Button, FontId, Key, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::drawing::tile_colour;
use super::file::RoomFile;
use super::sheet::Alphabet;
use crate::content::Sources;
use crate::content::defs::Designation;
use crate::editor::dialogs::{Dialog, NameFor};
use crate::editor::lens::Lens;
use crate::editor::widgets::{EDGE, GOLD, GREEN, MUTED, RED, TEXT, command, control, pick, scrolling};
use crate::editor::workspace::{Kind, name_of};
use crate::editor::{Desk, Request};
use crate::live::Edits;

const CARD: egui::Vec2 = vec2(100.0, 112.0);
/// What each filter is called while it lets everything through.
const FILTERS: [&str; 3] = ["Any theme", "Any designation", "Any doors"];

#[derive(Default)]
pub(super) struct Browser {
    search: String,
    filters: [Option<String>; FILTERS.len()],
    /// By path. Each is read again when its text changes.
    cards: BTreeMap<String, Card>,
    /// What the cards were last made from.
    seen: Option<(Arc<Sources>, Edits)>,
    /// The room that was last scrolled to, and whether it stood among the user's own then.
    shown: (String, bool),
}

struct Card {
    text: String,
    file: Option<RoomFile>,
    is_own: bool,
    /// For each filter, the choices that let it through.
    modifiers: [BTreeSet<String>; FILTERS.len()],
}

impl Card {
    fn new(path: &str, text: &str, alphabet: Alphabet) -> Self {
        let file = RoomFile::open(text, alphabet);
        let joins = file.iter().filter_map(|file| file.document.root().get("joins")).flat_map(|joins| joins.entries());
        let names = joins.map(|(collection, _)| collection.word()).chain([name_of(path)]);
        let themes = names.filter_map(|name| Some(name.split_once('/')?.0.into())).collect();
        let designation = file.iter().map(|file| format!("{:?}", file.casing.designation)).collect();
        let doors = file.iter().map(|file| &file.casing.doors).map(|doors| {
            match doors.sides().and_then(|sides| sides.layout()) {
                Some((layout, _)) => format!("{layout:?}"),
                None => format!("{doors:?}"),
            }
        });
        Self { text: text.into(), modifiers: [themes, designation, doors.collect()], file, is_own: false }
    }
}

impl Browser {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, open: &str) {
        self.refresh(desk);
        commands(ui, desk, open);
        ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Search").desired_width(f32::INFINITY));
        ui.horizontal_wrapped(|ui| {
            for (index, (any, filter)) in FILTERS.into_iter().zip(&mut self.filters).enumerate() {
                let choices: BTreeSet<_> = self.cards.values().flat_map(|card| &card.modifiers[index]).collect();
                let options = choices.into_iter().map(|choice| (choice.clone(), Some(choice.clone())));
                let options = [(any.to_owned(), None)].into_iter().chain(options);
                let picked =
                    pick(ui, &format!("{} filter", &any["Any ".len()..]), filter.as_deref().unwrap_or(any), options);
                picked.into_iter().for_each(|choice| *filter = choice);
                if index == 1 {
                    ui.end_row();
                }
            }
        });
        let search = self.search.to_lowercase();
        let passes = |(path, card): &(&String, &Card)| {
            let mut filters = self.filters.iter().zip(&card.modifiers);
            search.split_whitespace().all(|word| name_of(path).to_lowercase().contains(word))
                && filters.all(|(filter, modifiers)| filter.as_ref().is_none_or(|wanted| modifiers.contains(wanted)))
        };
        let mut cards: Vec<_> = self.cards.iter().filter(passes).collect();
        cards.sort_by_key(|(_, card)| !card.is_own);
        ui.weak(format!("{} of {} rooms, yours first", cards.len(), self.cards.len()));
        let shown = (open.to_owned(), desk.work.is_own(open));
        let scrolls = std::mem::replace(&mut self.shown, shown.clone()) != shown;
        scrolling().animated(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (path, card) in cards {
                    let response = thumbnail(ui, desk, path, card, path == open);
                    if scrolls && path == open {
                        response.scroll_to_me(
                            (!ui.clip_rect().contains_rect(response.rect)).then_some(egui::Align::Center),
                        );
                    }
                    if response.clicked() {
                        desk.request = Some(Request::Open(path.clone()));
                    }
                }
            });
        });
    }

    fn refresh(&mut self, desk: &Desk) {
        let now = (desk.work.disk.clone(), desk.work.edits());
        if self.seen.as_ref() == Some(&now) {
            return;
        }
        self.seen = Some(now);
        let mut old = std::mem::take(&mut self.cards);
        for path in desk.work.all(Kind::Room) {
            let text = desk.work.text(path).unwrap_or_default();
            let card = old.remove(path).filter(|card| card.text == text);
            let card = card.unwrap_or_else(|| Card::new(path, text, Alphabet(desk.content)));
            self.cards.insert(path.into(), Card { is_own: desk.work.is_own(path), ..card });
        }
    }
}

fn commands(ui: &mut Ui, desk: &mut Desk, open: &str) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let name = |wanted, name: String| Some(Request::Ask(Dialog::Name { wanted, name }));
        if command(ui, Button::new("New"), true, control(Key::N), "Start a new room") {
            desk.request = name(NameFor::new_room(desk.content, Designation::Hub), String::new());
        }
        if command(ui, Button::new("Duplicate"), true, control(Key::D), "Start a new room from this one") {
            desk.request = name(NameFor::Duplicate(open.into()), format!("{}_copy", name_of(open)));
        }
        if command(ui, Button::new("Rename"), true, control(Key::R), "Give this room another name") {
            desk.request = name(NameFor::Rename(open.into()), name_of(open).into());
        }
        if ui.button("Delete").on_hover_text("Delete this room").clicked() {
            desk.request = Some(Request::Ask(Dialog::Delete(open.into())));
        }
    });
}

fn thumbnail(ui: &mut Ui, desk: &Desk, path: &str, card: &Card, is_open: bool) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(CARD, Sense::click());
    let name = name_of(path);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("room {name}")));
    if !ui.is_rect_visible(rect) {
        return response;
    }
    let (painter, alphabet) = (ui.painter_at(rect), Alphabet(desk.content));
    let picture = Rect::from_min_max(rect.min, rect.max - vec2(0.0, 26.0)).shrink(5.0);
    match &card.file {
        Some(RoomFile { sheet, .. }) => {
            let lens = Lens::fitting(sheet.bounds(), picture);
            painter.add(lens.mosaic(sheet.bounds(), |at| tile_colour(alphabet.def(sheet[at].tiles[0]))));
        }
        None => _ = painter.text(picture.center(), Align2::CENTER_CENTER, "broken", FontId::proportional(13.0), RED),
    }
    let tint = if desk.errors(path).next().is_some() {
        RED
    } else if desk.work.is_unsaved(path) {
        GOLD
    } else if card.is_own {
        GREEN
    } else {
        TEXT
    };
    let (folder, own) = name.rsplit_once('/').unwrap_or(("", name));
    for (text, colour, drop) in [(folder, MUTED, 29.0), (own, tint, 17.0)] {
        let mut job = LayoutJob::simple_singleline(text.into(), FontId::proportional(11.0), colour);
        job.wrap = TextWrapping::truncate_at_width(rect.width() - 8.0);
        let galley = painter.layout_job(job);
        painter.galley(rect.center_bottom() - vec2(galley.size().x / 2.0, drop), galley, colour);
    }
    let edge =
        if is_open { Stroke::new(2.0, GREEN) } else { Stroke::new(1.0, if response.hovered() { TEXT } else { EDGE }) };
    painter.rect_stroke(rect, 4.0, edge, StrokeKind::Inside);
    response.on_hover_text(name)
}
