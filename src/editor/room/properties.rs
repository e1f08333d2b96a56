//! The panel for a room template's properties: its designation (what the room is for), doors and rotation, the
//! collections that levels draw it from, its optional layers of tiles, and its areas of fixed enemies and loot.

use bevy_egui::egui::{self, Button, Ui};

use super::OpenTemplate;
use super::brush::{Brush, BrushPaint, Tool};
use super::file::{FIELDS, TemplateFile};
use super::grid::TileGlyphs;
use super::palette::{SwatchLabel, marker_swatch};
use super::spec::{TemplateSize, TemplateSpec};
use crate::content::defs::*;
use crate::content::schema::{ContentSchema, ValueType};
use crate::content::syntax::{RonValue, to_ron};
use crate::content::units::Fraction;
use crate::content::{Content, Def};
use crate::editor::EditorContext;
use crate::editor::form::SchemaForm;
use crate::editor::widgets::{GOLD, dropdown, heading, ron_labels};
use crate::grid::Direction;

pub(super) fn show(ui: &mut Ui, context: &mut EditorContext, template: &mut OpenTemplate, brush: &mut Brush) {
    let Some(file) = template.file.clone() else { return };
    let room = file.document.root();
    let mut spec = file.spec.clone();
    let mut form = SchemaForm::new(ContentSchema::get(), context.content, &file.document);
    egui::Grid::new("spec").num_columns(2).show(ui, |ui| {
        spec_rows(ui, &mut spec);
        ui.weak("May be");
        ui.horizontal(|ui| {
            for (field, label) in [("rotate", "turned"), ("mirror", "mirrored")] {
                let mut is_allowed = room.get(field).and_then(RonValue::read).unwrap_or(true);
                if ui
                    .checkbox(&mut is_allowed, label)
                    .on_hover_text("Lets the generator do this to make the room fit")
                    .changed()
                {
                    form.text_edits.extend(room.set(field, if is_allowed { None } else { Some("false") }, &FIELDS));
                }
            }
        });
    });
    collections(ui, context.content, &mut form, room);
    spot_counts(ui, template, &file.spec);
    let rewritten = [
        secondary(ui, &mut form, &file, brush),
        areas(ui, context, &mut form, &file, brush),
        if spec == file.spec { None } else { Some(file.with_spec(spec, TileGlyphs(context.content))) },
    ];
    if let Some(text) = form.edited_text() {
        context.workspace.edit_patched(&template.path, text);
    }
    rewritten.into_iter().flatten().for_each(|text| template.edit(context, text));
}

/// The rows for designation, size and doors. Each offers only what is valid with the rows above it.
fn spec_rows(ui: &mut Ui, spec: &mut TemplateSpec) {
    fn row<T>(ui: &mut Ui, label: &str, current: &str, value: &mut T, options: impl IntoIterator<Item = (String, T)>) {
        ui.weak(label);
        if let Some(picked) = dropdown(ui, &format!("{label} choice"), current, options) {
            *value = picked;
        }
        ui.end_row();
    }
    let old = spec.clone();
    row(ui, "Designation", &to_ron(&old.designation), &mut spec.designation, ron_labels(Designation::ALL));
    row(
        ui,
        "Size",
        old.size.name(),
        &mut spec.size,
        old.size_choices().into_iter().map(|size| (size.name().into(), size)),
    );
    row(ui, "Doors", &to_ron(&old.doors), &mut spec.doors, ron_labels(old.door_choices()));
    if let (TemplateSize::Whole(..), Some(sides)) = (old.size, old.doors.sides()) {
        ui.label("");
        ui.horizontal(|ui| {
            for side in Direction::ALL {
                let toggled = Direction::ALL.into_iter().filter(|&other| sides.contains(other) != (other == side));
                let doors = RawDoors::on(toggled.collect());
                let button = Button::selectable(sides.contains(side), side.name());
                if ui.add_enabled(old.allows(&doors), button).on_hover_text("A door on this side").clicked() {
                    spec.doors = doors;
                }
            }
        });
        ui.end_row();
    }
    if let TemplateSize::KitPiece(_) = old.size {
        let open_sides = |offset| {
            let sides: Vec<_> =
                TemplateSpec { offset, ..old.clone() }.open_sides().iter().map(Direction::name).collect();
            format!("{offset}: open {}", sides.join(", "))
        };
        row(
            ui,
            "Offset",
            &open_sides(old.offset),
            &mut spec.offset,
            old.offsets().into_iter().map(|offset| (open_sides(offset), offset)),
        );
        ui.weak("Kit").on_hover_text("Pieces with the same name make a room together");
        ui.text_edit_singleline(&mut spec.kit);
        ui.end_row();
    }
}

fn collections(ui: &mut Ui, content: &Content, form: &mut SchemaForm, room: RonValue) {
    heading(ui, "Collections and weights").on_hover_text("Levels draw rooms from collections, by weight");
    if let Some(joins) = room.get("joins") {
        return form.labelled_value(ui, "joins", &ValueType::of::<Joins<RoomCollection>>(), joins);
    }
    let names = content.names()[RoomCollection::KIND].iter().map(|name| (name.clone(), name));
    if let Some(name) = dropdown(ui, "First collection", "Join one…", names) {
        form.text_edits.extend(room.set("joins", Some(&format!("{{{}: 1}}", to_ron(name))), &FIELDS));
    }
}

fn spot_counts(ui: &mut Ui, template: &OpenTemplate, spec: &TemplateSpec) {
    let Some((capacity, is_handmade)) = template.spots else { return };
    heading(ui, "Spots");
    let counts = Spot::ALL.into_iter().zip(capacity).filter(|&(_, count)| count > 0);
    let counts: Vec<_> = counts.map(|(spot, count)| format!("{count} {}", spot.name())).collect();
    ui.label(if counts.is_empty() { "none".into() } else { counts.join(", ") });
    let is_for_fights = matches!(spec.designation, Designation::Hub | Designation::Arena)
        && matches!(spec.size, TemplateSize::Whole(..))
        && !is_handmade;
    if is_for_fights && (capacity[Spot::Enemy as usize] < 8 || capacity[Spot::Loot as usize] < 2) {
        ui.colored_label(GOLD, "A room is used only where it has spots for everything that spawns there. Most have 8 enemy and 2 loot spots, or more.");
    }
}

/// The controls for the optional layers of tiles. Returns the file's new text if a layer was added.
fn secondary(ui: &mut Ui, form: &mut SchemaForm, file: &TemplateFile, brush: &mut Brush) -> Option<String> {
    heading(ui, "Secondary layers")
        .on_hover_text("Optional tiles, which appear together with the chance of their layer");
    let room = file.document.root();
    let mut count = 0;
    for (layers, layer) in
        room.get("secondary").into_iter().flat_map(|layers| layers.items().map(move |layer| (layers, layer)))
    {
        count += 1;
        ui.horizontal(|ui| {
            ui.weak(format!("Layer {count}, with chance"));
            if let Some(chance) = layer.get("chance") {
                form.labelled_value(ui, "chance", &ValueType::of::<Fraction>(), chance);
            }
            if ui.small_button("Remove layer").clicked() {
                form.text_edits.extend(if layers.items().len() == 1 {
                    room.set("secondary", None, &[])
                } else {
                    layers.remove(count - 1)
                });
            }
        });
    }
    if !ui.add_enabled(count < MAX_LAYERS, Button::new("Add a layer")).clicked() {
        return None;
    }
    brush.layer = count + 1;
    Some(file.with_new_layer())
}

/// The controls for the areas. Returns the file's new text if an area was added or removed.
fn areas(
    ui: &mut Ui,
    context: &EditorContext,
    form: &mut SchemaForm,
    file: &TemplateFile,
    brush: &mut Brush,
) -> Option<String> {
    heading(ui, "Areas").on_hover_text("A room with areas is handmade: it brings its own enemies and loot");
    let room = file.document.root();
    let glyphs = TileGlyphs(context.content);
    let mut rewritten = None;
    for marker in file.legend().into_iter().filter(|marker| marker.is_area()) {
        let Some(entry) = room.get("legend").and_then(|legend| legend.get(&marker.glyph.to_string())) else { continue };
        ui.horizontal_wrapped(|ui| {
            let name = format!("area {}", marker.glyph);
            marker_swatch(
                ui,
                context,
                brush,
                marker.clone(),
                SwatchLabel { name: &name, help: "Paint this area", key: None },
            );
            let parts = [("Amount", ValueType::of::<Quantity>()), ("Area content", ValueType::of::<AreaContent>())];
            for ((label, value_type), value) in parts.iter().zip(entry.items()) {
                form.labelled_value(ui, label, value_type, value);
            }
            if ui.small_button("✖").on_hover_text("Remove this area").clicked() {
                rewritten = Some(file.without_entry(marker.glyph, glyphs));
            }
        });
    }
    if ui.add_enabled(matches!(file.spec.size, TemplateSize::Whole(..)), Button::new("Add an area")).clicked() {
        let area_content = form.new_values().initial(&ValueType::of::<AreaContent>());
        let (text, marker) = file.with_entry(&format!("Area(1, {area_content})"), glyphs);
        brush.paint = BrushPaint::Marker(Some(marker));
        brush.tool = Tool::Brush;
        rewritten = Some(text);
    }
    rewritten
}
