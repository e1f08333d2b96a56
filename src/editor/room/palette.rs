//! What there is to paint with: tiles, spots, fixed props and areas, and the layer to paint on.

use bevy_egui::egui::{self, Button, Key, Painter, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::brush::{Brush, Ink, Tool};
use super::drawing;
use super::file::{RoomFile, layers};
use super::sheet::{Alphabet, Mark};
use crate::content::defs::{PropDef, Spot, TileDef, TileKind};
use crate::editor::Desk;
use crate::editor::syntax::spelt;
use crate::editor::widgets::{EDGE, GREEN, TEXT, is_pressed, plain};

const SWATCH: f32 = 28.0;
const TILE_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
const SPOT_KEYS: [Key; Spot::ALL.len()] = [Key::E, Key::T, Key::P, Key::X, Key::D];
const SPOT_HELP: [&str; Spot::ALL.len()] = [
    "an enemy may start here",
    "loot may lie here",
    "the player may start here",
    "a boss may start here",
    "a hazard or other set piece may stand here",
];

#[derive(Default)]
pub(super) struct Palette {
    prop_search: String,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, desk: &Desk, file: &RoomFile, brush: &mut Brush) {
        // An area's entry may have been edited since it was taken up.
        if let Ink::Mark(Some(held)) = &mut brush.ink
            && let Some(entry) =
                file.legend().into_iter().find(|entry| entry.glyph == held.glyph && entry.is_area() && held.is_area())
        {
            *held = entry;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            tiles(ui, desk, brush);
            ui.add_space(10.0);
            for spot in Spot::ALL {
                let (mark, name) = (Mark { glyph: spot.glyph(), meaning: None }, format!("{} spot", spot.name()));
                let help = format!("{name}: {}", SPOT_HELP[spot as usize]);
                mark_swatch(
                    ui,
                    desk,
                    brush,
                    mark,
                    Naming { name: &name, help: &help, key: Some(SPOT_KEYS[spot as usize]) },
                );
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let config =
                egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
            let menu = egui::containers::menu::MenuButton::from_button(Button::new("Props…")).config(config);
            menu.ui(ui, |ui| self.props(ui, desk, brush)).0.on_hover_text("A decorator that always stands just there");
            let mut marks = file.legend();
            if let Ink::Mark(Some(held @ Mark { meaning: Some(_), .. })) = &brush.ink
                && marks.iter().all(|mark| mark.meaning != held.meaning)
            {
                marks.push(held.clone());
            }
            for mark in marks {
                let name = mark.meaning.clone().unwrap_or_default();
                mark_swatch(ui, desk, brush, mark, Naming { name: &name, help: &name, key: None });
            }
            ui.add_space(10.0);
            layer_choice(ui, file, brush);
            ui.add_space(10.0);
            let is_everywhere = brush.layer > 0 && matches!(brush.ink, Ink::Mark(_));
            ui.weak(format!(
                "Painting {}{}",
                ink_name(desk, &brush.ink),
                if is_everywhere { " for all layers" } else { "" }
            ));
        });
    }

    fn props(&mut self, ui: &mut Ui, desk: &Desk, brush: &mut Brush) {
        ui.set_width(440.0);
        ui.add(egui::TextEdit::singleline(&mut self.prop_search).hint_text("Search by name or tag")).request_focus();
        let wanted = self.prop_search.to_lowercase();
        egui::ScrollArea::vertical().max_height(330.0).min_scrolled_height(330.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (id, prop) in desk.content.all::<PropDef>() {
                    let name = desk.content.name(id);
                    if prop.tags.iter().map(String::as_str).chain([name]).any(|word| word.contains(&wanted)) {
                        let glyph =
                            name.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('A').to_ascii_uppercase();
                        let mark = Mark { glyph, meaning: Some(format!("Prop({})", spelt(name))) };
                        if mark_swatch(ui, desk, brush, mark, Naming { name, help: name, key: None }) {
                            ui.close();
                        }
                    }
                }
            });
        });
    }
}

fn tiles(ui: &mut Ui, desk: &Desk, brush: &mut Brush) {
    // Doors are drawn by the room's layout of them.
    let paintable =
        desk.content.all::<TileDef>().filter(|(_, tile)| !matches!(tile.does, TileKind::Door | TileKind::Secret));
    let mut tiles: Vec<_> = paintable.collect();
    tiles.sort_by_key(|(_, tile)| {
        (tile.does == TileKind::Void, tile.points.as_ref().map(|points| points.way), !tile.is_plain(), tile.does as u8)
    });
    for (index, (id, tile)) in tiles.into_iter().enumerate() {
        let name = desk.content.name(id).replace('_', " ");
        let naming = Naming { name: &name, help: &name, key: TILE_KEYS.get(index).copied() };
        swatch(ui, brush, Ink::Tile(*tile.glyph), naming, |painter, rect| drawing::tile(painter, rect, Some(tile)));
    }
}

fn layer_choice(ui: &mut Ui, file: &RoomFile, brush: &mut Brush) {
    let count = layers(file.document.root()).count();
    brush.layer = brush.layer.min(count.saturating_sub(1));
    for layer in (0..count).filter(|_| count > 1) {
        let label = if layer == 0 { "Main".into() } else { format!("Layer {layer}") };
        ui.selectable_value(&mut brush.layer, layer, label).on_hover_text("Paint tiles on this layer");
    }
}

fn ink_name(desk: &Desk, ink: &Ink) -> String {
    match ink {
        &Ink::Tile(glyph) => {
            Alphabet(desk.content).id(glyph).map_or(glyph.into(), |id| desk.content.name(id).replace('_', " "))
        }
        Ink::Mark(None) => "nothing".into(),
        Ink::Mark(Some(mark)) => match Spot::ALL.into_iter().find(|spot| spot.glyph() == mark.glyph) {
            Some(spot) if mark.meaning.is_none() => format!("{} spots", spot.name()),
            _ => drawing::prop_of(mark).unwrap_or(format!("area {}", mark.glyph)),
        },
    }
}

pub(super) struct Naming<'a> {
    pub name: &'a str,
    pub help: &'a str,
    pub key: Option<Key>,
}

pub(super) fn mark_swatch(ui: &mut Ui, desk: &Desk, brush: &mut Brush, mark: Mark, naming: Naming) -> bool {
    let alphabet = Alphabet(desk.content);
    swatch(ui, brush, Ink::Mark(Some(mark.clone())), naming, |painter, rect| {
        drawing::tile(painter, rect, alphabet.def(alphabet.floor()));
        drawing::mark(painter, rect, &mark, desk);
    })
}

/// Says whether `ink` was taken up.
fn swatch(ui: &mut Ui, brush: &mut Brush, ink: Ink, naming: Naming, draw: impl FnOnce(&Painter, Rect)) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(SWATCH, SWATCH), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, naming.name));
    let edge = if brush.ink == ink {
        Stroke::new(2.5, GREEN)
    } else {
        Stroke::new(1.0, if response.hovered() { TEXT } else { EDGE })
    };
    if ui.is_rect_visible(rect) {
        draw(ui.painter(), rect.shrink(2.0));
        ui.painter().rect_stroke(rect, 3.0, edge, StrokeKind::Inside);
    }
    let tip = naming.key.map_or(naming.help.into(), |key| format!("{}  ({})", naming.help, key.symbol_or_name()));
    let is_taken = response.on_hover_text(tip).clicked() || naming.key.is_some_and(|key| is_pressed(ui, plain(key)));
    if is_taken {
        brush.ink = ink;
        brush.tool = if matches!(brush.tool, Tool::Picker | Tool::Select) { Tool::Brush } else { brush.tool };
    }
    is_taken
}
