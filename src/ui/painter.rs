//! The interface's colours, and [`UiPainter`], which draws its panels, icons, text and key prompts.

use std::borrow::Cow;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontFamily, FontId, Pos2, Shape, Stroke, StrokeKind, pos2, vec2};
use bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiTextureHandle, EguiUserTextures};

use super::input::Glyphs;
use super::placement::UiPlacement;
use crate::content::defs::Sprite;
use crate::content::units::Colour;
use crate::content::{Content, Id};
use crate::settings::{InputAction, Settings, percent_to_factor};
use crate::view::atlas::Atlas;
use crate::view::co_op_colour;

/// The background colour.
pub(crate) const VOID: Color32 = Color32::from_rgb(0x0b, 0x0d, 0x17);
/// The fill of a panel.
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x10, 0x13, 0x27);
/// The border of a button, and the empty part of a bar.
pub(crate) const EDGE: Color32 = Color32::from_rgb(0x33, 0x3a, 0x5e);
/// The colour of secondary text.
pub(crate) const MUTED: Color32 = Color32::from_rgb(0x9c, 0xa4, 0xcc);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xf4, 0xee, 0xdc);
pub(crate) const GREEN: Color32 = Color32::from_rgb(0x3e, 0xe6, 0xa8);
pub(crate) const RED: Color32 = Color32::from_rgb(0xff, 0x5d, 0x73);
pub(crate) const GOLD: Color32 = Color32::from_rgb(0xff, 0xd1, 0x66);
/// The edge of a panel.
pub(crate) const BRASS: Color32 = Color32::from_rgb(0xc0, 0x98, 0x52);
/// Text of this size or larger is set in the display typeface.
const MIN_DISPLAY_SIZE: f32 = 16.0;
/// A text that does not fit at this size runs over.
const MIN_TEXT_SIZE: f32 = 10.0;
const DISPLAY_FONT: &str = "display";
const LABEL_FONT: &str = "label";
pub(super) const TITLE: &str = "MicroRogue";
/// The gap between the HUD and the edge of the screen, in points.
pub(crate) const MARGIN: f32 = 22.0;
/// At 100% interface scale the screen is at least this many points in each direction, whatever its pixels.
const MIN_SCREEN_SIZE: Vec2 = Vec2::new(1100.0, 720.0);
/// A tiny window shows the corner of a screen of this many points, so that margins never give a negative size.
const MIN_LAYOUT_SIZE: egui::Vec2 = vec2(400.0, 300.0);

/// A colour of the content, as egui takes it.
pub(super) fn ui_colour(Colour([red, green, blue]): Colour) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The interface colour of the player in `seat`, which is their index in the list of players.
pub(super) fn seat_ui_colour(content: &Content, seat: u8) -> Color32 {
    if seat == 0 { GREEN } else { ui_colour(co_op_colour(content.rules().co_op.colour, seat)) }
}

/// `size`, made smaller by `scale`. Sizes are whole numbers, so that the font atlas holds only a few.
pub(super) fn scaled_size(size: f32, scale: f32) -> f32 {
    (size * scale.min(1.0)).floor().max(MIN_TEXT_SIZE)
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<UiPlacement>();
    app.add_systems(PostUpdate, share_atlas.run_if(resource_changed::<Atlas>).before(EguiPostUpdateSet::EndPass));
}

/// Registers the pages of the sprite atlas with egui, in place of the previous ones.
fn share_atlas(atlas: Res<Atlas>, mut textures: ResMut<EguiUserTextures>, mut shared: Local<Vec<AssetId<Image>>>) {
    for image in std::mem::replace(&mut *shared, atlas.pages.iter().map(|page| page.colours.id()).collect()) {
        textures.remove_image(image);
    }
    for page in &atlas.pages {
        textures.add_image(EguiTextureHandle::Strong(page.colours.clone()));
    }
}

/// Adds the game's typefaces, which egui has from the next pass on. Its own fonts supply any characters that they lack.
pub(super) fn add_fonts(mut contexts: EguiContexts) -> Result {
    let mut fonts = egui::FontDefinitions::default();
    for (name, data) in [(DISPLAY_FONT, dejavu::serif_condensed::bold()), (LABEL_FONT, dejavu::sans_condensed::bold())]
    {
        fonts.font_data.insert(name.into(), egui::FontData::from_static(data).into());
        let names = [name.to_owned()].into_iter().chain(fonts.families[&FontFamily::Proportional].clone());
        fonts.families.insert(FontFamily::Name(name.into()), names.collect());
    }
    contexts.ctx_mut()?.set_fonts(fonts);
    Ok(())
}

/// Logical pixels per UI point, in a window of `size`.
pub(super) fn zoom(size: Vec2, settings: &Settings) -> f32 {
    (size / MIN_SCREEN_SIZE).min_element().max(0.2) * percent_to_factor(settings.interface_scale)
}

pub(super) fn set_zoom(mut contexts: EguiContexts, camera: Single<&Camera>, settings: Res<Settings>) -> Result {
    let context = contexts.ctx_mut()?;
    if let Some(size) = camera.logical_viewport_size() {
        context.set_zoom_factor(zoom(size, &settings));
    }
    Ok(())
}

/// Gives a system a [`UiPainter`].
#[derive(SystemParam)]
pub(crate) struct UiPainterParam<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    atlas: Res<'w, Atlas>,
    settings: Res<'w, Settings>,
    glyphs: Res<'w, Glyphs>,
    placement: Res<'w, UiPlacement>,
}

impl UiPainterParam<'_, '_> {
    pub fn get(&mut self) -> Result<UiPainter<'_>> {
        let pages =
            self.atlas.pages.iter().map(|page| self.contexts.image_id(&page.colours).unwrap_or_default()).collect();
        let context = self.contexts.ctx_mut()?;
        Ok(UiPainter {
            inner: context.layer_painter(egui::LayerId::background()),
            screen: context.viewport_rect().union(egui::Rect::from_min_size(Pos2::ZERO, MIN_LAYOUT_SIZE)),
            settings: &self.settings,
            glyphs: Cow::Borrowed(&self.glyphs),
            atlas: &self.atlas,
            pages,
            placement: &self.placement,
        })
    }
}

/// An egui painter, with the sprite atlas and the names of the bound keys.
#[derive(Clone, Deref)]
pub(crate) struct UiPainter<'a> {
    #[deref]
    pub inner: egui::Painter,
    /// The whole screen, in points.
    pub screen: egui::Rect,
    pub settings: &'a Settings,
    /// The names of keys and buttons, for prompts.
    pub glyphs: Cow<'a, Glyphs>,
    atlas: &'a Atlas,
    /// egui's id for each page of the atlas.
    pages: Vec<egui::TextureId>,
    pub placement: &'a UiPlacement,
}

impl UiPainter<'_> {
    /// A copy that draws with `painter`.
    pub fn with_inner(&self, painter: &egui::Painter) -> Self {
        Self { inner: painter.clone(), ..self.clone() }
    }

    /// A copy that names the keys or buttons of the player in `seat`.
    pub fn for_seat(&self, seat: u8) -> Self {
        Self { glyphs: Cow::Owned(self.glyphs.for_seat(seat.into())), ..self.clone() }
    }

    /// The name of the key or button that is now bound to `action`.
    pub fn binding_name(&self, action: InputAction) -> String {
        self.glyphs.of(self.settings, action)
    }

    /// Converts logical pixels of the window to a UI position.
    pub fn ui_position(&self, pixels: Vec2) -> Pos2 {
        pos2(pixels.x, pixels.y) / self.ctx().zoom_factor()
    }

    /// The UI position at which `camera` shows the world position `position`.
    pub fn project(&self, camera: &Camera, camera_transform: &GlobalTransform, position: Vec3) -> Option<Pos2> {
        camera.world_to_viewport(camera_transform, position).ok().map(|pixels| self.ui_position(pixels))
    }

    /// A plate with cut corners, a brass edge and a shadow.
    pub fn panel(&self, rect: egui::Rect) {
        let cut = (rect.size().min_elem() * 0.22).min(13.0);
        self.plate(rect.translate(vec2(0.0, 3.0)).expand(1.5), cut, VOID.gamma_multiply(0.5), Stroke::NONE);
        self.plate(rect.shrink(1.0), cut, PANEL.gamma_multiply(0.95), Stroke::new(2.0, BRASS));
        self.plate(rect.shrink(4.5), cut - 2.0, Color32::TRANSPARENT, Stroke::new(1.0, BRASS.gamma_multiply(0.28)));
    }

    /// A rectangle with `cut` points taken off each corner.
    pub fn plate(&self, rect: egui::Rect, cut: f32, fill: Color32, stroke: Stroke) {
        let (wide, tall) = (rect.shrink2(vec2(0.0, cut)), rect.shrink2(vec2(cut, 0.0)));
        let corners = vec![
            tall.left_top(),
            tall.right_top(),
            wide.right_top(),
            wide.right_bottom(),
            tall.right_bottom(),
            tall.left_bottom(),
            wide.left_bottom(),
            wide.left_top(),
        ];
        self.add(Shape::convex_polygon(corners, fill, stroke));
    }

    /// Draws `sprite` as large as fits in `rect`.
    pub fn icon(&self, sprite: Id<Sprite>, rect: egui::Rect, tint: Color32) {
        let slot = self.atlas.slot(sprite);
        let size = vec2(slot.size.x, slot.size.y);
        let fitted = egui::Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem());
        self.image(
            self.pages[slot.page],
            fitted,
            egui::Rect::from_min_max(slot.uv.min.to_array().into(), slot.uv.max.to_array().into()),
            tint,
        );
    }

    /// Draws bold text with a dark outline.
    pub fn bold_text(
        &self,
        position: Pos2,
        anchor: Align2,
        text: impl ToString,
        size: f32,
        colour: Color32,
    ) -> egui::Rect {
        let galley = self.layout_no_wrap(text.to_string(), self.bold_font(size), Color32::PLACEHOLDER);
        let rect = anchor.anchor_size(position, galley.size());
        let (outline, width) = (VOID.gamma_multiply(f32::from(colour.a()) / 255.0), (size / 18.0).clamp(1.0, 3.0));
        for offset in [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(-0.7, 1.4), vec2(0.7, 1.4)] {
            self.galley(rect.min + offset * width, galley.clone(), outline);
        }
        self.galley(rect.min, galley, colour);
        rect
    }

    /// The largest size up to `size` at which `text` is at most `width` wide.
    pub fn size_to_fit(&self, text: &str, size: f32, width: f32) -> f32 {
        scaled_size(size, width / self.text_width(text, size))
    }

    /// Like [`Self::bold_text`], in a smaller size if the text would be wider than `width`.
    pub fn fitted_text(
        &self,
        position: Pos2,
        anchor: Align2,
        text: impl ToString,
        size: f32,
        width: f32,
        colour: Color32,
    ) -> egui::Rect {
        let text = text.to_string();
        self.bold_text(position, anchor, &text, self.size_to_fit(&text, size, width), colour)
    }

    fn bold_font(&self, size: f32) -> FontId {
        let family = FontFamily::Name(if size >= MIN_DISPLAY_SIZE { DISPLAY_FONT } else { LABEL_FONT }.into());
        let is_loaded = self.fonts(|fonts| fonts.definitions().families.contains_key(&family));
        // These typefaces are wider than egui's for their size.
        FontId::new(size * 0.93, if is_loaded { family } else { FontFamily::Proportional })
    }

    /// The width in points of what [`Self::bold_text`] draws.
    pub fn text_width(&self, text: &str, size: f32) -> f32 {
        self.layout_no_wrap(text.into(), self.bold_font(size), TEXT).size().x
    }

    /// Draws a key cap at `left`, followed by the label `action`. Returns the right end.
    pub fn key_prompt(&self, left: Pos2, key: &str, action: &str) -> Pos2 {
        let cap = Align2::LEFT_CENTER.anchor_size(left, vec2(self.cap_width(key), 22.0));
        self.rect(cap, 5.0, EDGE, Stroke::new(1.0, BRASS), StrokeKind::Inside);
        self.bold_text(cap.center(), Align2::CENTER_CENTER, key, 13.0, TEXT);
        self.bold_text(cap.right_center() + vec2(7.0, 0.0), Align2::LEFT_CENTER, action, 15.0, TEXT);
        left + vec2(self.key_prompt_width(key, action), 0.0)
    }

    /// The width in points of what [`Self::key_prompt`] draws.
    pub fn key_prompt_width(&self, key: &str, action: &str) -> f32 {
        self.cap_width(key) + 7.0 + self.text_width(action, 15.0)
    }

    fn cap_width(&self, key: &str) -> f32 {
        (self.text_width(key, 13.0) + 12.0).max(22.0)
    }
}
