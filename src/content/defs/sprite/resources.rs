//! The font and the embedded images that a sprite may use. A sprite cannot refer to other files.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontData, FontKey, ImageKind, roxmltree};

use super::{SpriteError, SpriteWarning, cost, expansion, parse_xml};

/// How many SVG files may be embedded in a sprite, counting each use.
pub(super) const MAX_EMBEDDED_DRAWINGS: usize = 16;
/// How many embedded pictures of a sprite are decoded to see whether they are damaged.
const MAX_DECODED_PICTURES: usize = 8;

/// One font for every family, so that a sprite looks the same on every machine.
struct EmbeddedFont;

impl usvg::FontResolver for EmbeddedFont {
    fn select_font(&self, _: &usvg::Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(epaint_default_fonts::HACK_REGULAR, 0))
    }
}

/// Converts `document` to a render tree. Bitmaps are not decoded until the tree is drawn.
pub(super) fn convert(document: &roxmltree::Document) -> Result<usvg::Tree, SpriteError> {
    let embedded_count = AtomicUsize::new(0);
    let first_error = OnceLock::new();
    let resolve_data = |_: &str, data: Arc<Vec<u8>>, options: &usvg::Options, resolvers: &usvg::Resolvers| {
        if let Some(bitmap) = bitmap(&data) {
            return Some(bitmap);
        }
        let text = std::str::from_utf8(&data).ok().filter(|text| text.contains("<svg"))?;
        if embedded_count.fetch_add(1, Ordering::Relaxed) >= MAX_EMBEDDED_DRAWINGS {
            _ = first_error.set(SpriteError::TooManyEmbedded);
            return None;
        }
        match parse_xml(text) {
            Ok(inner) => usvg::Tree::from_xmltree(&inner, options, resolvers).ok().map(ImageKind::SVG),
            // An invalid embedded SVG gets only a warning, like any damaged image.
            Err(SpriteError::InvalidXml { .. }) => None,
            Err(error) => {
                _ = first_error.set(SpriteError::InEmbedded(Box::new(error)));
                None
            }
        }
    };
    let converted = {
        let image_href =
            usvg::ImageHrefResolver { resolve_data: Box::new(resolve_data), resolve_string: Box::new(|_, _, _| None) };
        let options = usvg::Options { max_depth: 2 * expansion::MAX_DEPTH, ..usvg::Options::default() };
        usvg::Tree::from_xmltree(document, &options, &usvg::Resolvers { image_href, font: &EmbeddedFont })
    };
    if let Some(error) = first_error.into_inner() {
        return Err(error);
    }
    converted.map_err(|error| match error {
        usvg::Error::ElementsLimitReached | usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => {
            SpriteError::TooManyElements
        }
        error => SpriteError::InvalidSvg(error),
    })
}

/// Detects a bitmap's format from its first bytes, as the declared MIME type is often wrong.
fn bitmap(data: &Arc<Vec<u8>>) -> Option<ImageKind> {
    match data.as_slice() {
        [0x89, b'P', b'N', b'G', ..] => Some(ImageKind::PNG(data.clone())),
        [0xff, 0xd8, ..] => Some(ImageKind::JPEG(data.clone())),
        [b'G', b'I', b'F', b'8', ..] => Some(ImageKind::GIF(data.clone())),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(ImageKind::WEBP(data.clone())),
        _ => None,
    }
}

/// A warning for each element that a drawing program shows and the game does not.
pub(super) fn undrawn_element_warnings(document: &roxmltree::Document) -> Vec<SpriteWarning> {
    let mut warnings = Vec::new();
    let mut pictures_decoded = 0;
    for node in document.descendants() {
        let is_alternative = node.parent().is_some_and(|parent| parent.has_tag_name("switch"));
        let message = match (node.tag_name().name(), expansion::href(node)) {
            ("flowRoot", _) => "flowed text is not drawn; turn it into plain text or paths".into(),
            ("foreignObject", _) if !is_alternative => "HTML in a drawing is not drawn; turn it into paths".into(),
            ("image" | "feImage", Some(link)) if link.trim_start().starts_with("data:") => {
                pictures_decoded += 1;
                if pictures_decoded > MAX_DECODED_PICTURES || has_visible_pixel(link) {
                    continue;
                }
                "this embedded picture is damaged, blank, or not PNG, JPEG, GIF, WebP or SVG, so nothing is drawn"
                    .into()
            }
            ("image" | "feImage" | "use", Some(link)) if !link.trim_start().starts_with('#') => {
                format!("`{link:.100}` is a linked file, which is not drawn; embed it in the drawing")
            }
            _ => continue,
        };
        warnings.push(SpriteWarning { offset: node.range().start, message });
    }
    warnings
}

/// Whether the picture in a `data:` link has a pixel to draw.
fn has_visible_pixel(link: &str) -> bool {
    const SIDE: u16 = 256;
    let link = link.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
    let size = format!(r#"width="{SIDE}" height="{SIDE}""#);
    let text = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{link}"/></svg>"#);
    let Some(drawing) = parse_xml(&text).ok().and_then(|document| convert(&document).ok()) else { return false };
    if cost::check(&drawing).is_err() {
        // The image is too large to test. If the sprite had used it, the sprite would have been refused.
        return true;
    }
    let mut pixmap = Pixmap::new(SIDE.into(), SIDE.into()).expect("the size is not zero");
    resvg::render(&drawing, Transform::identity(), &mut pixmap.as_mut());
    pixmap.pixels().iter().any(|pixel| pixel.alpha() > 0)
}
