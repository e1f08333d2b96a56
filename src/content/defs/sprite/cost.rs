//! Estimates the time and memory that drawing a sprite takes, by traversing it as the renderer would.

use std::collections::BTreeSet;

use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{ClipPath, Group, Image, ImageKind, Mask, Node, Paint, Path, Transform, Tree};

use super::SpriteError;

/// The largest scale that a sprite is drawn at, in pixels per SVG unit.
const SCALE: f32 = 2.5;
/// The limit on work, in pixels filled with a plain colour. This much takes about a second.
const MAX_WORK: f64 = 1e9;
/// The limit on pixels allocated at once, which is 128 MB.
const MAX_MEMORY: f64 = 32.0 * 1024.0 * 1024.0;
/// The limit on the size of an embedded bitmap.
const MAX_PICTURE_PIXELS: f64 = 2048.0 * 2048.0;
/// The fixed work of visiting one node, in the unit of [`MAX_WORK`].
const NODE_WORK: f64 = 1000.0;

/// Refuses a drawing that is too costly. Returns the characters that the font lacks.
pub(super) fn check(drawing: &Tree) -> Result<BTreeSet<char>, SpriteError> {
    let (width, height) = (f64::from(drawing.size().width() * SCALE), f64::from(drawing.size().height() * SCALE));
    let target = RenderLayer { width, height, filter_limit: (5.0 * width, 5.0 * height), allocated_pixels: 0.0 };
    let mut cost = RenderCost::default();
    cost.children(drawing.root(), Transform::from_scale(SCALE, SCALE), target)?;
    Ok(cost.missing_characters)
}

/// The image or intermediate layer that is being drawn on. Sizes are in pixels.
#[derive(Clone, Copy)]
struct RenderLayer {
    width: f64,
    height: f64,
    /// The size to which the renderer crops a filter's layer.
    filter_limit: (f64, f64),
    /// The pixels allocated for this layer and the layers under it.
    allocated_pixels: f64,
}

impl RenderLayer {
    fn area(self) -> f64 {
        self.width * self.height
    }

    /// A new layer over this one, allocated `copies` times.
    fn push_layer(self, (width, height): (f64, f64), copies: f64, cause: &'static str) -> Result<Self, SpriteError> {
        let (width, height) = (width.max(1.0), height.max(1.0));
        let allocated_pixels = self.allocated_pixels + width * height * copies;
        if allocated_pixels > MAX_MEMORY {
            return Err(SpriteError::TooMuchMemory { cause });
        }
        Ok(Self { width, height, allocated_pixels, ..self })
    }

    /// The size of the part of this layer that a shape of the given size could cover.
    fn covered_size(self, (width, height): (f32, f32), transform: Transform) -> (f64, f64) {
        let covered_width = width * transform.sx.abs() + height * transform.kx.abs();
        let covered_height = width * transform.ky.abs() + height * transform.sy.abs();
        ((f64::from(covered_width) + 4.0).min(self.width), (f64::from(covered_height) + 4.0).min(self.height))
    }
}

/// Adds up the work of a drawing. Each method adds the cost of the SVG feature that it is named after.
#[derive(Default)]
struct RenderCost {
    /// The work so far, in pixels filled with a plain colour.
    work: f64,
    /// The characters of the drawing's text that the font lacks.
    missing_characters: BTreeSet<char>,
}

impl RenderCost {
    fn add_work(&mut self, work: f64, cause: &'static str) -> Result<(), SpriteError> {
        self.work += work;
        if self.work.is_nan() || self.work > MAX_WORK {
            return Err(SpriteError::TooSlow { cause });
        }
        Ok(())
    }

    fn children(&mut self, group: &Group, transform: Transform, target: RenderLayer) -> Result<(), SpriteError> {
        for node in group.children() {
            self.add_work(NODE_WORK, "shapes")?;
            match node {
                Node::Group(group) => self.group(group, transform, target)?,
                Node::Path(path) => self.path(path, transform, target)?,
                Node::Image(image) => self.image(image, transform, target)?,
                Node::Text(text) => {
                    let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                    self.missing_characters
                        .extend(glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()));
                    self.group(text.flattened(), transform, target)?;
                }
            }
        }
        Ok(())
    }

    fn group(&mut self, group: &Group, transform: Transform, target: RenderLayer) -> Result<(), SpriteError> {
        let transform = transform.pre_concat(group.transform());
        if !group.should_isolate() {
            return self.children(group, transform, target);
        }
        // Without a bounding box the group is not drawn, unless it is in a clip path.
        let size = group.layer_bounding_box().map_or((0.0, 0.0), |bounds| (bounds.width(), bounds.height()));
        let layer = if group.filters().is_empty() {
            target.push_layer(
                target.covered_size(size, transform),
                1.0,
                "the nesting of translucent, clipped or masked groups",
            )?
        } else {
            self.filters(group, size, transform, target)?
        };
        self.add_work(8.0 * layer.area(), "translucent, clipped or masked groups")?;
        self.children(group, transform, layer)?;
        if let Some(clip) = group.clip_path() {
            self.clip(clip, transform, layer)?;
        }
        if let Some(mask) = group.mask() {
            self.mask(mask, transform, layer)?;
        }
        Ok(())
    }

    /// Adds the cost of a group's filters, and returns the layer that they work on.
    fn filters(
        &mut self,
        group: &Group,
        size: (f32, f32),
        transform: Transform,
        target: RenderLayer,
    ) -> Result<RenderLayer, SpriteError> {
        let Transform { sx, kx, ky, sy, .. } = transform;
        let (width, height) = (f64::from(size.0) * length(sx, ky), f64::from(size.1) * length(kx, sy));
        // The limit is rotated and skewed with the group, so it can grow to any size.
        let filter_limit = if kx == 0.0 && ky == 0.0 { target.filter_limit } else { (f64::INFINITY, f64::INFINITY) };
        let steps = || group.filters().iter().flat_map(|filter| filter.nodes());
        let size = (width.min(filter_limit.0), height.min(filter_limit.1));
        let layer = RenderLayer { filter_limit, ..target }.push_layer(
            size,
            1.0 + steps().count() as f64,
            "a filter or blur",
        )?;
        for step in steps() {
            let per_pixel = match &step.primitive {
                Primitive::ConvolveMatrix(matrix) => 10.0 + 2.0 * matrix.kernel.len() as f64,
                Primitive::Turbulence(noise) => 20.0 * f64::from(noise.num_octaves.clamp(1, 24)),
                Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 50.0,
                Primitive::Image(root) => {
                    self.children(root, transform, layer)?;
                    10.0
                }
                _ => 10.0 + 4.0 * step.inputs.len() as f64,
            };
            self.add_work(NODE_WORK + per_pixel * layer.area(), "filters and blurs")?;
        }
        Ok(layer)
    }

    fn clip(&mut self, clip: &ClipPath, transform: Transform, target: RenderLayer) -> Result<(), SpriteError> {
        let layer = target.push_layer((target.width, target.height), 1.25, "the nesting of clip paths")?;
        // A child with a clip path of its own takes a whole layer.
        let clipped = clip.root().children().iter().filter(|child| matches!(child, Node::Group(_))).count();
        self.add_work(NODE_WORK + 4.0 * layer.area() * (1 + clipped) as f64, "clip paths")?;
        self.children(clip.root(), transform.pre_concat(clip.transform()), layer)?;
        clip.clip_path().map_or(Ok(()), |outer| self.clip(outer, transform, layer))
    }

    fn mask(&mut self, mask: &Mask, transform: Transform, target: RenderLayer) -> Result<(), SpriteError> {
        let layer = target.push_layer((target.width, target.height), 1.25, "the nesting of masks")?;
        self.add_work(NODE_WORK + 10.0 * layer.area(), "masks")?;
        self.children(mask.root(), transform, layer)?;
        mask.mask().map_or(Ok(()), |outer| self.mask(outer, transform, layer))
    }

    fn path(&mut self, path: &Path, transform: Transform, target: RenderLayer) -> Result<(), SpriteError> {
        let points = path.data().points();
        let bounds = path.data().bounds();
        let count = points.len() as f64;
        if let Some(fill) = path.fill() {
            let size = target.covered_size((bounds.width(), bounds.height()), transform);
            self.add_work(edge_work(count, size.1), "shapes and their points")?;
            self.paint(fill.paint(), size, transform, target)?;
        }
        let Some(stroke) = path.stroke() else { return Ok(()) };
        let thickness = stroke.width().get();
        let size = target.covered_size((bounds.width() + thickness, bounds.height() + thickness), transform);
        self.add_work(edge_work(2.0 * count, size.1), "shapes and their points")?;
        if let Some(dashes) = stroke.dasharray() {
            // The polyline through the control points is no shorter than the curve, and closing it at most doubles it.
            let path_length: f64 =
                points.windows(2).map(|pair| length(pair[1].x - pair[0].x, pair[1].y - pair[0].y)).sum();
            let period: f64 = dashes.iter().copied().map(f64::from).sum();
            let dash_ends = 2.0 * path_length / period * dashes.len() as f64;
            let rows = target.covered_size((thickness, thickness), transform).1;
            self.add_work(edge_work(2.0 * dash_ends, rows), "dashes")?;
        }
        self.paint(stroke.paint(), size, transform, target)
    }

    fn paint(
        &mut self,
        paint: &Paint,
        size: (f64, f64),
        transform: Transform,
        target: RenderLayer,
    ) -> Result<(), SpriteError> {
        let area = size.0 * size.1;
        let stops = match paint {
            Paint::Color(_) => return self.add_work(area, "shapes"),
            Paint::LinearGradient(gradient) => gradient.stops().len(),
            Paint::RadialGradient(gradient) => gradient.stops().len(),
            Paint::Pattern(pattern) => {
                // One tile is drawn whole for every use, however little of it shows.
                let (x, y) = transform.pre_concat(pattern.transform()).get_scale();
                let size = (f64::from(pattern.rect().width() * x), f64::from(pattern.rect().height() * y));
                let tile = target.push_layer(size, 1.0, "the width and height of a pattern")?;
                self.add_work(16.0 * area + tile.area(), "patterns")?;
                return self.children(pattern.root(), Transform::from_scale(x, y), tile);
            }
        };
        self.add_work((area + 100.0) * (4.0 + stops as f64), "gradients")
    }

    fn image(&mut self, image: &Image, transform: Transform, target: RenderLayer) -> Result<(), SpriteError> {
        if let ImageKind::SVG(drawing) = image.kind() {
            let filter_limit = (5.0 * target.width, 5.0 * target.height);
            let layer = target.push_layer((target.width, target.height), 1.0, "the nesting of embedded drawings")?;
            self.add_work(8.0 * layer.area(), "embedded drawings")?;
            return self.children(drawing.root(), transform, RenderLayer { filter_limit, ..layer });
        }
        let (width, height) = (image.size().width(), image.size().height());
        let pixels = f64::from(width) * f64::from(height);
        if pixels > MAX_PICTURE_PIXELS {
            return Err(SpriteError::PictureTooLarge { width, height });
        }
        let covered_size = target.covered_size((width, height), transform);
        self.add_work(100.0 * NODE_WORK + 30.0 * pixels + 16.0 * covered_size.0 * covered_size.1, "embedded pictures")
    }
}

fn length(x: f32, y: f32) -> f64 {
    let (x, y) = (f64::from(x), f64::from(y));
    (x * x + y * y).sqrt()
}

/// The work of filling an outline of `count` edges across `rows` of pixels. The renderer keeps edges sorted, and any
/// two may cross.
fn edge_work(count: f64, rows: f64) -> f64 {
    count * (50.0 + 4.0 * rows) + count * count / 20.0
}
