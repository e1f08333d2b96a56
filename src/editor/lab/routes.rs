//! The Routes page: a graph of the levels by depth, with an arrow for each stair.

use bevy_egui::egui::{Ui, pos2};

use crate::content::Id;
use crate::content::defs::LevelDef;
use crate::editor::EditorContext;
use crate::editor::graph::{Graph, GraphNode};
use crate::editor::workspace::FileKind;
use crate::sim::state::{levels_below, levels_by_depth};

pub(super) fn show(ui: &mut Ui, context: &mut EditorContext, open: Option<Id<LevelDef>>) {
    let content = context.content;
    ui.weak(
        "A floor has a stair for each level of the next depth. A locked level can be passed by. Click one to open it.",
    );
    let depths = levels_by_depth(content);
    let mut graph = Graph::default();
    for (row, levels) in depths.iter().enumerate() {
        for (column, &id) in levels.iter().enumerate() {
            let level = &content[id];
            let middle = |index: usize, count: usize| (index as f32 + 0.5) / count as f32;
            graph.nodes.push(GraphNode {
                label: format!("{}{}  {}", if level.needs.is_some() { "🔒 " } else { "" }, level.depth.0, level.name),
                place: pos2(middle(column, levels.len()), middle(row, depths.len())),
                is_lit: open == Some(id),
            });
        }
    }
    let levels = depths.concat();
    for (from, &level) in levels.iter().enumerate() {
        let below = levels_below(content, level, &[]).into_iter();
        graph.edges.extend(below.filter_map(|to| Some((from, levels.iter().position(|&other| other == to)?))));
    }
    if let Some(clicked) = graph.show(ui, ui.available_size()) {
        context.request_open(FileKind::Level, content.name(levels[clicked]));
    }
}
