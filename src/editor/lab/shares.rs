//! Three sliders for the shares of two totals and their overlap. A total is an amount of enemies or loot that a level
//! spreads over its rooms, and its share is the range of the eligible rooms that get some.

use bevy_egui::egui::{Rect, Sense, Slider, SliderClamping, Ui, vec2};

use crate::content::defs::ContentTotal;
use crate::content::syntax::RonValue;
use crate::editor::form::{SchemaForm, read_share, share_to_ron};
use crate::editor::widgets::{GOLD, RED, VOID, dropdown};

#[derive(Default)]
pub(super) struct ShareSliders {
    /// The names of the two totals. The defaults are the first `Enemies` total and the first `Loot` total.
    total_names: [Option<String>; 2],
}

impl ShareSliders {
    pub fn show(&mut self, ui: &mut Ui, form: &mut SchemaForm, contents: RonValue) {
        let chosen = |side: usize| {
            let is_default =
                |total: RonValue| total.get("of").is_some_and(|of| of.as_str() == ["Enemies", "Loot"][side]);
            let named = contents.entries().find(|(name, _)| Some(name.as_str()) == self.total_names[side].as_deref());
            named.or_else(|| contents.entries().find(|&(_, total)| is_default(total)))
        };
        let [Some(first), Some(second)] = [chosen(0), chosen(1)] else {
            ui.weak("Shares overlap between two totals, such as enemies and loot.");
            return;
        };
        let totals = [first, second];
        let old_shares = totals.map(|(_, total)| total.get("share").and_then(read_share).unwrap_or((0.0, 1.0)));
        let mut sizes = old_shares.map(|(from, to)| to - from);
        let mut overlap = (old_shares[0].1.min(old_shares[1].1) - old_shares[0].0.max(old_shares[1].0)).max(0.0);
        let mut is_moved = false;
        for side in 0..2 {
            ui.horizontal(|ui| {
                is_moved |= percent_slider(ui, &mut sizes[side], "of rooms get");
                let others = contents
                    .entries()
                    .map(|(name, _)| name.as_str())
                    .filter(|name| *name != totals[1 - side].0.as_str());
                let options = others.map(|name| (name.to_owned(), name.to_owned()));
                self.total_names[side] =
                    dropdown(ui, "Content", totals[side].0.as_str(), options).or(self.total_names[side].take());
            });
        }
        let (min_overlap, max_overlap) = ((sizes[0] + sizes[1] - 1.0).max(0.0), sizes[0].min(sizes[1]));
        ui.horizontal(|ui| {
            let can_vary = min_overlap + 0.005 < max_overlap;
            is_moved |= ui.add_enabled_ui(can_vary, |ui| percent_slider(ui, &mut overlap, "overlap")).inner;
            let span = format!("can be {:.0} to {:.0}%", min_overlap * 100.0, max_overlap * 100.0);
            ui.weak(if can_vary { &span } else { "is fixed by a share of all or none" });
        });
        draw_bars(ui, old_shares);
        if is_moved {
            let start = sizes[0] - overlap.max(min_overlap).min(max_overlap);
            for (side, new) in [(0.0, sizes[0]), (start, (start + sizes[1]).min(1.0))].into_iter().enumerate() {
                if share_to_ron(new) != share_to_ron(old_shares[side]) {
                    form.set_field(
                        form.schema.fields_of::<ContentTotal>(),
                        "share",
                        totals[side].1,
                        &share_to_ron(new),
                    );
                }
            }
        }
    }
}

/// A slider for a fraction of the rooms, in whole percent. Returns whether it moved.
fn percent_slider(ui: &mut Ui, fraction: &mut f32, label: &str) -> bool {
    let mut percent = (*fraction * 100.0).round() as i32;
    let before = percent;
    ui.add(
        Slider::new(&mut percent, 0..=100)
            .clamping(SliderClamping::Edits)
            .update_while_editing(false)
            .suffix("%")
            .text(label),
    );
    *fraction = percent as f32 / 100.0;
    percent != before
}

/// Draws the eligible rooms as a bar, with the range that each total covers.
fn draw_bars(ui: &mut Ui, shares: [(f32, f32); 2]) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, VOID);
    for ((from, to), (top, colour)) in shares.into_iter().zip([(0.05, RED), (0.55, GOLD)]) {
        let bar = Rect::from_min_max(rect.lerp_inside([from, top]), rect.lerp_inside([to, top + 0.4]));
        ui.painter().rect_filled(bar, 2.0, colour);
    }
}
