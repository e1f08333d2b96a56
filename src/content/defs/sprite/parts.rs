//! The parts of a sprite: groups of its SVG that have an `id` and a `data-pivot`, and what lies between them.

use std::ops::Range;

use glam::Vec2;
use resvg::tiny_skia::{PixmapMut, Point, Transform};
use resvg::usvg::{self, roxmltree};

use super::{Sprite, SpriteWarning, UNITS_PER_TILE};

const PIVOT_ATTRIBUTE: &str = "data-pivot";
/// A sprite with more named parts than this is drawn as one picture.
const MAX_PARTS: usize = 24;

/// Positions are in tiles from the top left of the sprite.
#[derive(Debug)]
pub(crate) struct SpritePart {
    /// Empty for what lies between the named parts.
    pub name: String,
    pub pivot: Vec2,
    /// The top-left corner and the size of the part's picture.
    pub corner: Vec2,
    pub size: Vec2,
    /// Which children of the outermost group it draws.
    nodes: Range<usize>,
}

impl SpritePart {
    /// Draws this part of `sprite` from its corner on, at `resolution` pixels to a tile.
    pub fn render(&self, sprite: &Sprite, resolution: f32, pixmap: &mut PixmapMut) {
        let group = outermost_group(&sprite.drawing);
        let scale = resolution / UNITS_PER_TILE;
        let corner = self.corner * UNITS_PER_TILE;
        let transform =
            Transform::from_scale(scale, scale).pre_translate(-corner.x, -corner.y).pre_concat(group.abs_transform());
        for node in &group.children()[self.nodes.clone()] {
            // `render_node` moves a node's bounding box to the origin, and this moves it back.
            if let Some(bounds) = node.abs_layer_bounding_box() {
                resvg::render_node(node, transform.pre_translate(bounds.x(), bounds.y()), pixmap);
            }
        }
    }
}

/// The group whose children can be parts: the root, or a group that wraps everything, such as a view box or a layer.
fn outermost_group(drawing: &usvg::Tree) -> &usvg::Group {
    let mut group = drawing.root();
    while let [usvg::Node::Group(only)] = group.children()
        && !only.should_isolate()
    {
        group = only;
    }
    group
}

pub(super) fn find(
    document: &roxmltree::Document,
    drawing: &usvg::Tree,
    warnings: &mut Vec<SpriteWarning>,
) -> Vec<SpritePart> {
    let group = outermost_group(drawing);
    let mut named = Vec::new();
    for element in document.descendants().filter(|element| element.has_attribute(PIVOT_ATTRIBUTE)) {
        let name = element.attribute("id").unwrap_or_default();
        let index = group.children().iter().position(|node| !name.is_empty() && node.id() == name);
        let pivot = element.attribute(PIVOT_ATTRIBUTE).and_then(parse_pivot);
        let message = match (index, pivot) {
            _ if named.len() == MAX_PARTS => format!("a sprite has at most {MAX_PARTS} parts, so none of them moves"),
            (Some(index), Some(mut pivot)) => {
                group.abs_transform().map_point(&mut pivot);
                named.push((index, name, Vec2::new(pivot.x, pivot.y) / UNITS_PER_TILE));
                continue;
            }
            (_, None) => {
                format!("`{PIVOT_ATTRIBUTE}` takes two numbers, such as \"30 42\", so this part does not move")
            }
            (None, _) => "a part needs an `id`, and must lie beside the other parts and not inside one".into(),
        };
        warnings.push(SpriteWarning { offset: element.range().start, message });
        if named.len() == MAX_PARTS {
            return Vec::new();
        }
    }
    if named.is_empty() {
        return Vec::new();
    }
    let page = Vec2::new(drawing.size().width(), drawing.size().height());
    let mut runs = Vec::new();
    let mut next = 0;
    for (index, name, pivot) in named {
        runs.extend([(next..index, "", Vec2::ZERO), (index..index + 1, name, pivot)]);
        next = index + 1;
    }
    runs.push((next..group.children().len(), "", Vec2::ZERO));
    let parts = runs.into_iter().filter_map(|(nodes, name, pivot)| {
        let bounds = group.children().get(nodes.clone())?.iter().filter_map(|node| match node {
            usvg::Node::Group(group) => group.abs_layer_bounding_box().map(|bounds| bounds.to_rect()),
            node => node.abs_stroke_bounding_box(),
        });
        let (min, max) = bounds.fold((page, Vec2::ZERO), |(min, max), rect| {
            (min.min(Vec2::new(rect.left(), rect.top())), max.max(Vec2::new(rect.right(), rect.bottom())))
        });
        let (min, max) = ((min - 1.0).max(Vec2::ZERO), (max + 1.0).min(page));
        let [corner, size] = [min, max - min].map(|units| units / UNITS_PER_TILE);
        (!nodes.is_empty() && size.min_element() > 0.0).then(|| SpritePart {
            name: name.into(),
            pivot,
            corner,
            size,
            nodes,
        })
    });
    parts.collect()
}

fn parse_pivot(text: &str) -> Option<Point> {
    let (x, y) = text.trim().split_once([' ', ','])?;
    let number = |text: &str| text.trim().parse::<f32>().ok().filter(|number| number.abs() <= 1e4);
    Some(Point::from_xy(number(x)?, number(y)?))
}
