//! The palette of things to paint with, and the choice of layer. Besides tiles there are spots (where the level may
//! spawn something), fixed props, and areas (which spawn their own mobs or items).

use bevy_egui::egui::{self, Button, Key, Painter, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::brush::{Brush, BrushPaint, Tool};
use super::drawing;
use super::file::{TemplateFile, layers};
use super::grid::{SpotMarker, TileGlyphs};
use crate::content::defs::{PropDef, Spot, TileDef, TileKind};
use crate::content::syntax::to_ron;
use crate::editor::EditorContext;
use crate::editor::widgets::{EDGE, GREEN, TEXT, is_pressed, unmodified};

const SWATCH_SIZE: f32 = 28.0;
const TILE_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
const SPOT_KEYS: [Key; Spot::ALL.len()] = [Key::E, Key::T, Key::P, Key::X, Key::D];
const SPOT_HELP: [&str; Spot::ALL.len()] = [
    "an enemy may start here",
    "loot may lie here",
    "the player may start here",
    "a boss may start here",
    "a hazard or another required prop may stand here",
];

#[derive(Default)]
pub(super) struct RoomPalette {
    prop_search: String,
}

impl RoomPalette {
    pub fn show(&mut self, ui: &mut Ui, context: &EditorContext, file: &TemplateFile, brush: &mut Brush) {
        // The area's legend entry may have been edited since it was selected.
        if let BrushPaint::Marker(Some(selected)) = &mut brush.paint
            && let Some(entry) = file
                .legend()
                .into_iter()
                .find(|entry| entry.glyph == selected.glyph && entry.is_area() && selected.is_area())
        {
            *selected = entry;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            tiles(ui, context, file, brush);
            ui.add_space(10.0);
            for spot in Spot::ALL {
                let marker = SpotMarker { glyph: spot.glyph(), legend_entry: None };
                let name = format!("{} spot", spot.name());
                let help = format!("{name}: {}", SPOT_HELP[spot as usize]);
                marker_swatch(
                    ui,
                    context,
                    brush,
                    marker,
                    SwatchLabel { name: &name, help: &help, key: Some(SPOT_KEYS[spot as usize]) },
                );
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let config =
                egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            let menu = egui::containers::menu::MenuButton::from_button(Button::new("Props…")).config(config);
            menu.ui(ui, |ui| self.props(ui, context, brush))
                .0
                .on_hover_text("A prop that always stands on the painted tile");
            let menu = egui::containers::menu::MenuButton::from_button(Button::new("Tiles…"));
            menu.ui(ui, |ui| more_tiles(ui, context, brush))
                .0
                .on_hover_text("Belts, tracks, tides and other tiles that have no glyph");
            let mut markers = file.legend();
            if let BrushPaint::Marker(Some(selected @ SpotMarker { legend_entry: Some(_), .. })) = &brush.paint
                && markers.iter().all(|marker| marker.legend_entry != selected.legend_entry)
            {
                markers.push(selected.clone());
            }
            for marker in markers {
                let name = marker.legend_entry.clone().unwrap_or_default();
                marker_swatch(ui, context, brush, marker, SwatchLabel { name: &name, help: &name, key: None });
            }
            ui.add_space(10.0);
            layer_choice(ui, file, brush);
            ui.add_space(10.0);
            let is_on_all_layers = brush.layer > 0 && matches!(brush.paint, BrushPaint::Marker(_));
            ui.weak(format!(
                "Painting {}{}",
                paint_name(context, &brush.paint),
                if is_on_all_layers { " for all layers" } else { "" }
            ));
        });
    }

    fn props(&mut self, ui: &mut Ui, context: &EditorContext, brush: &mut Brush) {
        ui.set_width(440.0);
        ui.add(egui::TextEdit::singleline(&mut self.prop_search).hint_text("Search by name or tag")).request_focus();
        let search = self.prop_search.to_lowercase();
        egui::ScrollArea::vertical().max_height(330.0).min_scrolled_height(330.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (id, prop) in context.content.all::<PropDef>() {
                    let name = context.content.name(id);
                    if prop.tags.iter().map(String::as_str).chain([name]).any(|word| word.contains(&search)) {
                        let glyph =
                            name.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('A').to_ascii_uppercase();
                        let marker = SpotMarker { glyph, legend_entry: Some(format!("Prop({})", to_ron(name))) };
                        if marker_swatch(ui, context, brush, marker, SwatchLabel { name, help: name, key: None }) {
                            ui.close();
                        }
                    }
                }
            });
        });
    }
}

/// Every tile that has no glyph, by name.
fn more_tiles(ui: &mut Ui, context: &EditorContext, brush: &mut Brush) {
    egui::ScrollArea::vertical().max_height(330.0).show(ui, |ui| {
        for (id, tile) in context.content.all::<TileDef>().filter(|(_, tile)| tile.glyph.is_none()) {
            let name = context.content.name(id).replace('_', " ");
            ui.horizontal(|ui| {
                let label = SwatchLabel { name: &name, help: &name, key: None };
                let paint = BrushPaint::Tile(TileGlyphs(context.content).glyph(id));
                swatch(ui, brush, paint, label, |painter, rect| drawing::draw_tile(painter, rect, Some(tile)));
                ui.weak(&name);
            });
        }
    });
}

/// The tiles that have a glyph, and the others that the room or the brush has.
fn tiles(ui: &mut Ui, context: &EditorContext, file: &TemplateFile, brush: &mut Brush) {
    let glyphs = TileGlyphs(context.content);
    let is_in_use = |glyph| {
        brush.paint == BrushPaint::Tile(glyph)
            || file.grid.iter().any(|(_, grid_tile)| grid_tile.tiles.contains(&glyph))
    };
    // Doors cannot be painted, as the template's `doors` field places them.
    let paintable =
        context.content.all::<TileDef>().filter(|(_, tile)| !matches!(tile.kind, TileKind::Door | TileKind::Secret));
    let mut tiles: Vec<_> =
        paintable.filter(|&(id, tile)| tile.glyph.is_some() || is_in_use(glyphs.glyph(id))).collect();
    tiles.sort_by_key(|(_, tile)| {
        (
            tile.glyph.is_none(),
            tile.kind == TileKind::Void,
            tile.points.as_ref().map(|points| points.way),
            !tile.is_plain(),
            tile.kind as u8,
        )
    });
    for (index, (id, tile)) in tiles.into_iter().enumerate() {
        let name = context.content.name(id).replace('_', " ");
        let label = SwatchLabel { name: &name, help: &name, key: TILE_KEYS.get(index).copied() };
        swatch(ui, brush, BrushPaint::Tile(glyphs.glyph(id)), label, |painter, rect| {
            drawing::draw_tile(painter, rect, Some(tile))
        });
    }
}

fn layer_choice(ui: &mut Ui, file: &TemplateFile, brush: &mut Brush) {
    let count = layers(file.document.root()).count();
    brush.layer = brush.layer.min(count.saturating_sub(1));
    if count < 2 {
        return;
    }
    for layer in 0..count {
        let label = if layer == 0 { "Main".into() } else { format!("Layer {layer}") };
        ui.selectable_value(&mut brush.layer, layer, label).on_hover_text("Paint tiles on this layer");
    }
}

fn paint_name(context: &EditorContext, paint: &BrushPaint) -> String {
    match paint {
        &BrushPaint::Tile(glyph) => {
            TileGlyphs(context.content).id(glyph).map_or(glyph.into(), |id| context.content.name(id).replace('_', " "))
        }
        BrushPaint::Marker(None) => "nothing".into(),
        BrushPaint::Marker(Some(marker)) => match marker.spot() {
            Some(spot) => format!("{} spots", spot.name()),
            None => marker.prop_name().unwrap_or(format!("area {}", marker.glyph)),
        },
    }
}

/// A swatch's accessibility label, tooltip and shortcut.
pub(super) struct SwatchLabel<'a> {
    pub name: &'a str,
    pub help: &'a str,
    pub key: Option<Key>,
}

pub(super) fn marker_swatch(
    ui: &mut Ui,
    context: &EditorContext,
    brush: &mut Brush,
    marker: SpotMarker,
    label: SwatchLabel,
) -> bool {
    let glyphs = TileGlyphs(context.content);
    swatch(ui, brush, BrushPaint::Marker(Some(marker.clone())), label, |painter, rect| {
        drawing::draw_tile(painter, rect, glyphs.def(glyphs.floor()));
        drawing::draw_marker(painter, rect, &marker, context);
    })
}

/// A button that selects `paint` for the brush. Returns whether it was selected.
fn swatch(
    ui: &mut Ui,
    brush: &mut Brush,
    paint: BrushPaint,
    label: SwatchLabel,
    draw: impl FnOnce(&Painter, Rect),
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(SWATCH_SIZE, SWATCH_SIZE), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label.name));
    let edge = if brush.paint == paint {
        Stroke::new(2.5, GREEN)
    } else {
        Stroke::new(1.0, if response.hovered() { TEXT } else { EDGE })
    };
    if ui.is_rect_visible(rect) {
        draw(ui.painter(), rect.shrink(2.0));
        ui.painter().rect_stroke(rect, 3.0, edge, StrokeKind::Inside);
    }
    let tip = label.key.map_or(label.help.into(), |key| format!("{}  ({})", label.help, key.symbol_or_name()));
    let is_selected =
        response.on_hover_text(tip).clicked() || label.key.is_some_and(|key| is_pressed(ui, unmodified(key)));
    if is_selected {
        brush.paint = paint;
        brush.tool = if matches!(brush.tool, Tool::Picker | Tool::Select) { Tool::Brush } else { brush.tool };
    }
    is_selected
}
