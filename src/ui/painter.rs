//! The interface's colours, and [`UiPainter`], which draws its panels, icons, text and key prompts.

use std::borrow::Cow;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Stroke, StrokeKind, pos2, vec2};
use bevy_egui::{EguiContexts, EguiPostUpdateSet, EguiTextureHandle, EguiUserTextures};

use super::input::Glyphs;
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
/// The border of a panel, and the empty part of a bar.
pub(crate) const EDGE: Color32 = Color32::from_rgb(0x33, 0x3a, 0x5e);
/// The colour of secondary text.
pub(crate) const MUTED: Color32 = Color32::from_rgb(0x8d, 0x98, 0xcc);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xe8, 0xec, 0xff);
pub(crate) const GREEN: Color32 = Color32::from_rgb(0x3e, 0xe6, 0xa8);
pub(crate) const RED: Color32 = Color32::from_rgb(0xff, 0x5d, 0x73);
pub(crate) const GOLD: Color32 = Color32::from_rgb(0xff, 0xd1, 0x66);
pub(super) const TITLE: &str = "MicroRogue";
/// The gap between the HUD and the edge of the screen, in points.
pub(crate) const MARGIN: f32 = 22.0;
/// At 100% interface scale the screen is at least this many points in each direction, whatever its pixels.
const MIN_SCREEN_SIZE: Vec2 = Vec2::new(1100.0, 720.0);
/// A tiny window shows the corner of a screen of this many points, so that margins never give a negative size.
const MIN_LAYOUT_SIZE: egui::Vec2 = vec2(400.0, 300.0);

/// The interface colour of the player in `seat`, which is their index in the list of players.
pub(super) fn seat_ui_colour(content: &Content, seat: u8) -> Color32 {
    let Colour([red, green, blue]) = co_op_colour(content.rules().co_op.colour, seat);
    if seat == 0 { GREEN } else { Color32::from_rgb(red, green, blue) }
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, share_atlas.run_if(resource_changed::<Atlas>).before(EguiPostUpdateSet::EndPass));
}

/// Registers the sprite atlas with egui, in place of the previous atlas.
fn share_atlas(atlas: Res<Atlas>, mut textures: ResMut<EguiUserTextures>, mut shared_image: Local<AssetId<Image>>) {
    textures.remove_image(std::mem::replace(&mut *shared_image, atlas.image.id()));
    textures.add_image(EguiTextureHandle::Strong(atlas.image.clone()));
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
}

impl UiPainterParam<'_, '_> {
    pub fn get(&mut self) -> Result<UiPainter<'_>> {
        let texture = self.contexts.image_id(&self.atlas.image).unwrap_or_default();
        let context = self.contexts.ctx_mut()?;
        Ok(UiPainter {
            inner: context.layer_painter(egui::LayerId::background()),
            screen: context.viewport_rect().union(egui::Rect::from_min_size(Pos2::ZERO, MIN_LAYOUT_SIZE)),
            settings: &self.settings,
            glyphs: Cow::Borrowed(&self.glyphs),
            atlas: &self.atlas,
            texture,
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
    /// egui's id for the atlas.
    texture: egui::TextureId,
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

    pub fn panel(&self, rect: egui::Rect) {
        self.rect(rect, 10.0, PANEL, Stroke::new(2.0, EDGE), StrokeKind::Inside);
    }

    /// Draws `sprite` as large as fits in `rect`.
    pub fn icon(&self, sprite: Id<Sprite>, rect: egui::Rect, tint: Color32) {
        let slot = self.atlas.slot(sprite);
        let size = vec2(slot.size.x, slot.size.y);
        let fitted = egui::Rect::from_center_size(rect.center(), size * (rect.size() / size).min_elem());
        self.image(
            self.texture,
            fitted,
            egui::Rect::from_min_max(slot.uv.min.to_array().into(), slot.uv.max.to_array().into()),
            tint,
        );
    }

    /// Draws bold text with a shadow. The built-in font is light, so the text is drawn several times with small
    /// offsets.
    pub fn bold_text(
        &self,
        position: Pos2,
        anchor: Align2,
        text: impl ToString,
        size: f32,
        colour: Color32,
    ) -> egui::Rect {
        let galley = self.layout_no_wrap(text.to_string(), FontId::proportional(size), Color32::PLACEHOLDER);
        let rect = anchor.anchor_size(position, galley.size());
        let pixel = 1.0 / self.pixels_per_point();
        let weight = (size * self.pixels_per_point() / 22.0).round().max(1.0) as u32;
        for (shadow_offset, colour) in [(1.5, VOID.gamma_multiply(f32::from(colour.a()) / 255.0)), (0.0, colour)] {
            for step in (0..=weight).flat_map(|x| (0..weight).map(move |y| vec2(x as f32, y as f32))) {
                self.galley(rect.min + step * pixel + vec2(0.0, shadow_offset), galley.clone(), colour);
            }
        }
        rect
    }

    pub fn text_width(&self, text: &str, size: f32) -> f32 {
        self.layout_no_wrap(text.into(), FontId::proportional(size), TEXT).size().x
    }

    /// Draws a key cap at `left`, followed by the label `action`. Returns the right end.
    pub fn key_prompt(&self, left: Pos2, key: &str, action: &str) -> Pos2 {
        let cap = Align2::LEFT_CENTER.anchor_size(left, vec2(self.cap_width(key), 22.0));
        self.rect(cap, 5.0, EDGE, Stroke::new(1.0, MUTED), StrokeKind::Inside);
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
