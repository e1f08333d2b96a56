//! All of a room that is not painted: its designation, doors, turns, collections, layers and areas.

use bevy_egui::egui::{self, Button, Ui};

use super::Open;
use super::brush::{Brush, Ink, Tool};
use super::casing::{Build, Casing, doors_on};
use super::file::{FIELDS, RoomFile};
use super::palette::{Naming, mark_swatch};
use super::sheet::Alphabet;
use crate::content::defs::*;
use crate::content::{Content, Def};
use crate::editor::Desk;
use crate::editor::form::{Form, Shape};
use crate::editor::syntax::{Value, spelt};
use crate::editor::widgets::{GOLD, heading, named, pick};
use crate::grid::Direction;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, open: &mut Open, brush: &mut Brush) {
    let Some(file) = open.file.clone() else { return };
    let (room, mut casing) = (file.document.root(), file.casing.clone());
    let mut form = Form::new(desk.content, &file.document);
    egui::Grid::new("casing").num_columns(2).show(ui, |ui| {
        casing_rows(ui, &mut casing);
        ui.weak("May be");
        ui.horizontal(|ui| {
            for (field, label) in [("rotate", "turned"), ("mirror", "mirrored")] {
                let mut may = room.get(field).and_then(Value::read).unwrap_or(true);
                if ui.checkbox(&mut may, label).on_hover_text("The generator does so to fit it to a place").changed() {
                    form.splices.extend(room.set(field, (!may).then_some("false"), &FIELDS));
                }
            }
        });
    });
    collections(ui, desk.content, &mut form, room);
    spot_counts(ui, open, &file.casing);
    let rewritten = [
        secondary(ui, &mut form, &file, brush),
        areas(ui, desk, &mut form, &file, brush),
        (casing != file.casing).then(|| file.with_casing(casing, Alphabet(desk.content))),
    ];
    form.submit(desk.work, &open.path);
    rewritten.into_iter().flatten().for_each(|text| open.edit(desk, text));
}

/// Only what goes with the rows above is offered.
fn casing_rows(ui: &mut Ui, casing: &mut Casing) {
    fn row<T>(ui: &mut Ui, what: &str, current: &str, value: &mut T, options: impl IntoIterator<Item = (String, T)>) {
        ui.weak(what);
        pick(ui, &format!("{what} choice"), current, options).into_iter().for_each(|picked| *value = picked);
        ui.end_row();
    }
    let old = casing.clone();
    row(ui, "Designation", &format!("{:?}", old.designation), &mut casing.designation, named(Designation::ALL));
    row(
        ui,
        "Size",
        old.build.name(),
        &mut casing.build,
        old.builds().into_iter().map(|build| (build.name().into(), build)),
    );
    row(ui, "Doors", &format!("{:?}", old.doors), &mut casing.doors, named(old.door_choices()));
    if let (Build::Whole(..), Some(sides)) = (old.build, old.doors.sides()) {
        ui.label("");
        ui.horizontal(|ui| {
            for side in Direction::ALL {
                let toggled = Direction::ALL.into_iter().filter(|&other| sides.contains(other) != (other == side));
                let (doors, button) =
                    (doors_on(toggled.collect()), Button::selectable(sides.contains(side), side.name()));
                if ui.add_enabled(old.allows(&doors), button).on_hover_text("A door on this side").clicked() {
                    casing.doors = doors;
                }
            }
        });
        ui.end_row();
    }
    if let Build::Piece(_) = old.build {
        let open_sides = |offset| {
            let sides: Vec<_> = Casing { offset, ..old.clone() }.areas().iter().map(Direction::name).collect();
            format!("{offset}: open {}", sides.join(", "))
        };
        row(
            ui,
            "Offset",
            &open_sides(old.offset),
            &mut casing.offset,
            old.offsets().into_iter().map(|at| (open_sides(at), at)),
        );
        ui.weak("Kit").on_hover_text("Pieces with the same name make a room together");
        ui.text_edit_singleline(&mut casing.kit);
        ui.end_row();
    }
}

fn collections(ui: &mut Ui, content: &Content, form: &mut Form, room: Value) {
    heading(ui, "Collections and weights").on_hover_text("Levels draw rooms from collections, by weight");
    if let Some(joins) = room.get("joins") {
        return form.value(ui, &Shape::map(Shape::id::<RoomCollection>(), Shape::Whole(0..=10_000)), joins);
    }
    let names = content.names()[RoomCollection::KIND].iter().map(|name| (name.clone(), name));
    if let Some(name) = pick(ui, "First collection", "Join one…", names) {
        form.splices.extend(room.set("joins", Some(&format!("{{{}: 1}}", spelt(name))), &FIELDS));
    }
}

fn spot_counts(ui: &mut Ui, open: &Open, casing: &Casing) {
    let Some((capacity, is_handmade)) = open.spots else { return };
    heading(ui, "Spots");
    let counts = Spot::ALL.into_iter().zip(capacity).filter(|&(_, count)| count > 0);
    let counts: Vec<_> = counts.map(|(spot, count)| format!("{count} {}", spot.name())).collect();
    ui.label(if counts.is_empty() { "none".into() } else { counts.join(", ") });
    let is_for_fights = matches!(casing.designation, Designation::Hub | Designation::Arena)
        && matches!(casing.build, Build::Whole(..))
        && !is_handmade;
    if is_for_fights && (capacity[Spot::Enemy as usize] < 8 || capacity[Spot::Loot as usize] < 2) {
        ui.colored_label(GOLD, "A room is laid only where it has spots for all that goes there. Most have 8 enemy and 2 loot spots, or more.");
    }
}

fn secondary(ui: &mut Ui, form: &mut Form, file: &RoomFile, brush: &mut Brush) -> Option<String> {
    heading(ui, "Secondary layers").on_hover_text("Tiles that switch in together, by chance");
    let (room, mut count) = (file.document.root(), 0);
    for (all, layer) in room.get("secondary").into_iter().flat_map(|all| all.items().map(move |layer| (all, layer))) {
        count += 1;
        ui.horizontal(|ui| {
            ui.weak(format!("Layer {count}, with chance"));
            layer.get("chance").into_iter().for_each(|chance| form.value(ui, &Shape::Real(0.0..=1.0), chance));
            if ui.small_button("Remove layer").clicked() {
                form.splices.extend(if all.items().len() == 1 {
                    room.set("secondary", None, &[])
                } else {
                    all.remove(count - 1)
                });
            }
        });
    }
    ui.add_enabled(count < MAX_LAYERS, Button::new("Add a layer")).clicked().then(|| {
        brush.layer = count + 1;
        file.with_new_layer()
    })
}

fn areas(ui: &mut Ui, desk: &Desk, form: &mut Form, file: &RoomFile, brush: &mut Brush) -> Option<String> {
    heading(ui, "Areas").on_hover_text("A room with areas is handmade: it brings its own enemies and loot");
    let (room, alphabet, mut rewritten) = (file.document.root(), Alphabet(desk.content), None);
    for mark in file.legend().into_iter().filter(|mark| mark.is_area()) {
        let Some(entry) = room.get("legend").and_then(|legend| legend.get(&mark.glyph.to_string())) else { continue };
        ui.horizontal_wrapped(|ui| {
            let name = format!("area {}", mark.glyph);
            mark_swatch(ui, desk, brush, mark.clone(), Naming { name: &name, help: "Paint this area", key: None });
            entry.items().take(1).for_each(|amount| amount_choice(ui, desk.content, form, amount));
            entry.items().skip(1).for_each(|what| form.value(ui, &asked(), what));
            if ui.small_button("✖").on_hover_text("Remove this area").clicked() {
                rewritten = Some(file.without_entry(mark.glyph, alphabet));
            }
        });
    }
    if ui.add_enabled(matches!(file.casing.build, Build::Whole(..)), Button::new("Add an area")).clicked() {
        let (text, mark) = file.with_entry(&format!("Area(1, {})", asked().fresh(desk.content, room)), alphabet);
        (brush.ink, brush.tool, rewritten) = (Ink::Mark(Some(mark)), Tool::Brush, Some(text));
    }
    rewritten
}

fn amount_choice(ui: &mut Ui, content: &Content, form: &mut Form, amount: Value) {
    let is_named = !amount.word().is_empty();
    let names = content.names()[Amount::KIND].iter().map(|name| (name.clone(), spelt(name)));
    let options = names.chain([("number".into(), if is_named { "1" } else { amount.source() }.into())]);
    if let Some(new) = pick(ui, "Amount", if is_named { amount.word() } else { "number" }, options) {
        form.splices.extend(amount.replace(&new));
    }
    if !is_named {
        form.value(ui, &Shape::Range(0..=100), amount);
    }
}

fn asked() -> Shape {
    let groups = Shape::Name(|content, _| {
        let groups = content.all::<LevelDef>().flat_map(|(_, level)| level.groups.iter().map(|(name, _)| name.clone()));
        groups.collect::<std::collections::BTreeSet<_>>().into_iter().rev().collect()
    });
    let variants = [
        ("Group", groups),
        ("Mob", Shape::id::<MobDef>()),
        ("Pickup", Shape::id::<PickupDef>()),
        ("Weapon", Shape::id::<WeaponDef>()),
        ("Prop", Shape::id::<PropDef>()),
        ("Table", Shape::id::<LootTable>()),
    ];
    Shape::Choice(variants.map(|(name, shape)| (name.into(), Some(shape))).into())
}
