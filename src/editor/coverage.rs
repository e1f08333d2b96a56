//! The Coverage tab. For each collection (a set of room templates that levels draw from) it shows which arrangements of
//! doors have templates, and how many spots those have for enemies, loot and bosses.

use std::collections::BTreeSet;

use bevy_egui::egui::{self, RichText, Ui};

use super::EditorContext;
use super::widgets::{GOLD, RED};
use super::workspace::FileKind;
use crate::content::defs::{Coverage, RoomCollection, RoomSize, Spot};
use crate::grid::DoorLayout;

pub(super) fn show(ui: &mut Ui, context: &mut EditorContext) {
    egui::CentralPanel::default().show(ui, |ui| {
        ui.weak(
            "A level can use a type of room only if each of its door layouts has a room. Each entry shows how many \
             fit, and the most enemy, loot and boss spots that are available. Click an entry to see its rooms.",
        );
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            for (id, collection) in context.content.all::<RoomCollection>() {
                let name = context.content.name(id);
                egui::CollapsingHeader::new(RichText::new(name).color(GOLD))
                    .default_open(true)
                    .show(ui, |ui| table(ui, context, collection));
            }
        });
    });
}

fn table(ui: &mut Ui, context: &mut EditorContext, collection: &RoomCollection) {
    let rooms = collection.members.keys().map(|&room| &context.content[room]);
    let room_types: BTreeSet<_> = rooms.map(|room| (room.designation, room.shape.size)).collect();
    let layouts = || DoorLayout::ALL.map(Some).into_iter().chain([None]);
    ui.spacing_mut().button_padding.x = 0.0;
    egui::Grid::new("table").striped(true).min_col_width(156.0).show(ui, |ui| {
        ui.label("");
        layouts().for_each(|layout| _ = ui.weak(layout.map_or("Several cells".into(), |layout| layout.to_string())));
        ui.end_row();
        for (designation, size) in room_types {
            ui.label(format!("{designation} {}", if size == RoomSize::OneCell { "" } else { size.name() }));
            let row = collection.coverage(context.content, (designation, size));
            for layout in layouts() {
                match row.get(&layout) {
                    Some(coverage) => table_entry(ui, context, coverage),
                    None => _ = ui.label(""),
                }
            }
            ui.end_row();
        }
    });
}

fn table_entry(ui: &mut Ui, context: &mut EditorContext, Coverage { rooms, capacity }: &Coverage) {
    let text = match capacity {
        Some(capacity) => {
            let kinds = [Spot::Enemy, Spot::Loot, Spot::Boss].into_iter().filter(|&spot| capacity[spot as usize] > 0);
            let spots: Vec<_> = kinds.map(|spot| format!("{} {}", capacity[spot as usize], spot.name())).collect();
            RichText::new(format!(
                "{} fit{}{}",
                rooms.len(),
                if spots.is_empty() { "" } else { ": " },
                spots.join(", ")
            ))
        }
        None if rooms.is_empty() => RichText::new("no room").color(RED),
        None => RichText::new(format!("{} fit, but not every way", rooms.len())).color(RED),
    };
    let button = egui::Button::new(text).frame_when_inactive(false);
    egui::containers::menu::MenuButton::from_button(button).ui(ui, |ui| {
        let content = context.content;
        for name in rooms.iter().map(|&room| content.name(room)) {
            if ui.button(name).clicked() {
                context.request_open(FileKind::Room, name);
            }
        }
    });
}
