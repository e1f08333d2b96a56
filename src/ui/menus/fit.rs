//! Shrinks the texts of a page until none runs into another, into a control or out of its panel.

use bevy_egui::egui::{Rect, vec2};

use super::widget::{Widget, WidgetLook};
use crate::ui::painter::UiPainter;

/// The least space beside a text, in points.
const GAP: f32 = 10.0;

/// The space that `widget` takes at its full size, and whether it can shrink towards its position.
fn extent(painter: &UiPainter, widget: &Widget) -> (Rect, bool) {
    match &widget.look {
        WidgetLook::Text { text, size, anchor, .. } => {
            (anchor.anchor_size(widget.rect.center(), vec2(painter.text_width(text, *size), *size * 0.9)), true)
        }
        _ => (widget.rect, false),
    }
}

/// The factor on the size of each widget's text. Two texts that meet shrink alike.
pub(super) fn text_scales(painter: &UiPainter, widgets: &[Widget]) -> Vec<f32> {
    let extents: Vec<_> = widgets.iter().map(|widget| extent(painter, widget)).collect();
    let scale_of = |(widget, &(own, shrinks)): (&Widget, &(Rect, bool))| {
        let x = widget.rect.center().x;
        let (left, right) = (x - own.left(), own.right() - x);
        let limits =
            widgets.iter().zip(&extents).filter(|(_, (other, _))| shrinks && other.y_range().intersects(own.y_range()));
        let limits = limits.map(|(other, &(rect, also_shrinks))| {
            let other_x = other.rect.center().x;
            match other.look {
                WidgetLook::Panel => ((x - rect.left() - 2.0 * GAP) / left).min((rect.right() - x - 2.0 * GAP) / right),
                _ if other_x == x => 1.0,
                _ if also_shrinks && other_x > x => (other_x - x - GAP) / (right + other_x - rect.left()),
                _ if also_shrinks => (x - other_x - GAP) / (left + rect.right() - other_x),
                _ if other_x > x => (rect.left() - x - GAP) / right,
                _ => (x - rect.right() - GAP) / left,
            }
        });
        limits.filter(|&limit| limit > 0.0).fold(1.0, f32::min)
    };
    widgets.iter().zip(&extents).map(scale_of).collect()
}
