//! Draws labelled nodes with arrows between them.

use bevy_egui::egui::{Button, Pos2, Rect, Sense, Shape, Stroke, TextStyle, Ui, Vec2, vec2};

use super::widgets::{GREEN, MUTED, TEXT};

/// How far an arrow lies to one side, in points, so that the one that goes back does not cover it.
const SIDE_OFFSET: f32 = 4.0;

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<GraphNode>,
    /// The indices of the nodes that each arrow goes from and to.
    pub edges: Vec<(usize, usize)>,
}

pub(super) struct GraphNode {
    pub label: String,
    /// From 0 to 1 across and down.
    pub place: Pos2,
    pub is_lit: bool,
}

impl Graph {
    /// Returns the index of the node that was clicked.
    pub fn show(&self, ui: &mut Ui, size: Vec2) -> Option<usize> {
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        let rect_of = |node: &GraphNode| {
            let text = ui.painter().layout_no_wrap(node.label.clone(), TextStyle::Button.resolve(ui.style()), TEXT);
            Rect::from_center_size(area.lerp_inside(node.place.to_vec2()), text.size() + vec2(18.0, 10.0))
        };
        let rects: Vec<_> = self.nodes.iter().map(rect_of).collect();
        for &(from, to) in self.edges.iter().filter(|(from, to)| from != to) {
            let direction = (rects[to].center() - rects[from].center()).normalized();
            let side = direction.rot90() * SIDE_OFFSET;
            let to_edge =
                |rect: Rect| direction * ((rect.size() / 2.0 + Vec2::splat(3.0)) / direction.abs()).min_elem();
            let (start, tip) =
                (rects[from].center() + to_edge(rects[from]) + side, rects[to].center() - to_edge(rects[to]) + side);
            let colour = if self.nodes[from].is_lit { GREEN } else { MUTED.gamma_multiply(0.7) };
            let base = tip - direction * 9.0;
            ui.painter().line_segment([start, base], Stroke::new(1.5, colour));
            ui.painter().add(Shape::convex_polygon(vec![tip, base + side, base - side], colour, Stroke::NONE));
        }
        let is_clicked = |&index: &usize| {
            let GraphNode { label, is_lit, .. } = &self.nodes[index];
            ui.place(rects[index], Button::selectable(*is_lit, label).frame_when_inactive(true)).clicked()
        };
        (0..rects.len()).filter(is_clicked).last()
    }
}
