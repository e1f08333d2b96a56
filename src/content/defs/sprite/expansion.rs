//! Measures how large an SVG file becomes when its references are expanded, without expanding them.

use std::collections::BTreeMap;

use resvg::usvg::roxmltree::{Document, Node};

use super::SpriteError;

/// The limit on XML nodes, including the whitespace between elements.
pub(super) const MAX_NODES: u32 = 200_000;
/// The limit on nesting, through both children and references.
pub(super) const MAX_DEPTH: u32 = 100;
/// The limit on elements once every reference has been expanded.
pub(super) const MAX_ELEMENTS: f64 = 100_000.0;
/// The limit on style rules times elements, as each rule is tried on each element.
const MAX_RULE_TRIES: f64 = 10_000_000.0;
/// The limit on the expanded text of XML entities, in bytes.
const MAX_ENTITY_TEXT: usize = 16 * 1024 * 1024;

/// Refuses XML entities that could expand to a huge text.
pub(super) fn check_entities(text: &str) -> Result<(), SpriteError> {
    let sizes = text.match_indices("<!ENTITY").take(1000).filter_map(|(offset, _)| {
        let (_, rest) = text[offset..].split_at(text[offset..].find(['"', '\''])?);
        let value = rest[1..].split(&rest[..1]).next()?;
        Some((value.len(), value.contains('&')))
    });
    let sizes: Vec<(usize, bool)> = sizes.collect();
    let Some(longest) = sizes.iter().map(|(length, _)| *length).max() else { return Ok(()) };
    // The XML parser lets one entity reference expand to this many nested ones.
    let nesting = if sizes.iter().any(|(_, is_nested)| *is_nested) { 256 } else { 1 };
    if sizes.len() == 1000
        || longest.saturating_mul(nesting).saturating_mul(text.matches('&').count()) > MAX_ENTITY_TEXT
    {
        return Err(SpriteError::EntitiesTooLarge);
    }
    Ok(())
}

/// Refuses a document that would be too large or too deep once expanded, or that has too many style rules.
pub(super) fn check(document: &Document) -> Result<(), SpriteError> {
    let mut counter = SizeCounter::default();
    let mut rule_count = 0.0;
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            counter.ids.entry(id).or_insert(node);
        }
        if node.is_text() && node.parent().is_some_and(|parent| parent.has_tag_name("style")) {
            for (selectors, body) in node.text().unwrap_or_default().split('}').filter_map(|rule| rule.rsplit_once('{'))
            {
                let count = selectors.split(',').count() as f64;
                rule_count += count * (1 + urls(body).count()) as f64;
                if rule_count > MAX_ELEMENTS {
                    return Err(SpriteError::TooManyRules);
                }
                counter
                    .rules
                    .extend(urls(body).flat_map(|id| selectors.split(',').map(move |selector| (selector, id))));
            }
        }
    }
    if rule_count * document.descendants().count() as f64 > MAX_RULE_TRIES {
        return Err(SpriteError::TooManyRules);
    }
    let size = counter.measure(document.root_element(), 0)?;
    if rule_count * size.elements > MAX_RULE_TRIES { Err(SpriteError::TooManyRules) } else { Ok(()) }
}

/// The link of an element, with or without `xlink:`.
pub(super) fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == "href").map(|attribute| attribute.value())
}

/// The id in each `url(#id)`.
fn urls(text: &str) -> impl Iterator<Item = &str> {
    let links = text.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
    links.filter_map(|link| link.trim().trim_matches(['"', '\'']).strip_prefix('#'))
}

/// Whether a CSS selector may match `node`. Only its last name is looked at.
fn may_match(selector: &str, node: Node) -> bool {
    let last = selector.trim().rsplit([' ', '>', '+', '\n', '\t']).next().unwrap_or_default();
    if last.contains(['*', '[', ':']) {
        true
    } else if let Some(offset) = last.rfind(['.', '#']) {
        let names = node.attribute(if last[offset..].starts_with('.') { "class" } else { "id" });
        names.is_some_and(|names| names.split_whitespace().any(|name| name == &last[offset + 1..]))
    } else {
        node.tag_name().name() == last
    }
}

/// The size of an element, including its children and everything that it refers to.
#[derive(Clone, Copy, Default)]
struct ExpandedSize {
    /// The number of elements. An element with long attributes or text counts as several.
    elements: f64,
    /// An upper bound on the vertices at which a marker could be drawn.
    vertices: f64,
    /// The number of elements that could each be painted with a pattern.
    shapes: f64,
    /// The deepest nesting below the element.
    depth: u32,
}

#[derive(Default)]
struct SizeCounter<'a, 'input> {
    /// The elements that have an `id` attribute, by that id.
    ids: BTreeMap<&'a str, Node<'a, 'input>>,
    /// A selector, and an id that its rule refers to.
    rules: Vec<(&'a str, &'a str)>,
    /// The size of each visited node. A node that is still being measured counts as zero, which ends reference cycles.
    sizes: BTreeMap<u32, ExpandedSize>,
}

impl<'a, 'input> SizeCounter<'a, 'input> {
    fn measure(&mut self, node: Node<'a, 'input>, depth: u32) -> Result<ExpandedSize, SpriteError> {
        if let Some(size) = self.sizes.get(&node.id().get()) {
            return Ok(*size);
        }
        if depth > MAX_DEPTH {
            return Err(SpriteError::TooDeep);
        }
        self.sizes.insert(node.id().get(), ExpandedSize::default());
        let mut size = own_size(node);
        let linked = href(node).and_then(|link| self.ids.get(link.trim().strip_prefix('#')?)).copied();
        for part in node.children().filter(Node::is_element).chain(linked) {
            let part = self.measure(part, depth + 1)?;
            size.elements += part.elements;
            size.vertices += part.vertices;
            size.shapes += part.shapes;
            size.depth = size.depth.max(part.depth + 1);
        }
        for target in self.references(node) {
            let uses = match target.tag_name().name() {
                "linearGradient" | "radialGradient" => continue,
                "marker" => size.vertices,
                "pattern" => size.shapes,
                _ => 1.0,
            };
            let target = self.measure(target, depth + 1)?;
            size.elements += uses * target.elements;
            size.depth = size.depth.max(target.depth + 1);
        }
        if size.depth > MAX_DEPTH {
            return Err(SpriteError::TooDeep);
        }
        if size.elements > MAX_ELEMENTS {
            return Err(SpriteError::TooManyElements);
        }
        self.sizes.insert(node.id().get(), size);
        Ok(size)
    }

    /// What the attributes and styles of `node` refer to.
    fn references(&self, node: Node<'a, 'input>) -> Vec<Node<'a, 'input>> {
        // These elements are drawn by reference, with the styles that they inherit where they are defined.
        let inherits = matches!(node.tag_name().name(), "marker" | "pattern" | "mask");
        let mut ids: Vec<&'a str> = Vec::new();
        for styled in node.ancestors().take(if inherits { MAX_DEPTH as usize } else { 1 }) {
            for attribute in styled.attributes() {
                ids.extend(urls(attribute.value()));
            }
            ids.extend(self.rules.iter().filter(|(selector, _)| may_match(selector, styled)).map(|(_, id)| *id));
        }
        ids.into_iter().filter_map(|id| self.ids.get(id).copied()).collect()
    }
}

/// The size of `node` alone, without its children and references.
fn own_size(node: Node) -> ExpandedSize {
    // An embedded picture is only decoded from base64, which is quicker than parsing a path.
    let link_bytes = href(node).map_or(0, str::len);
    let bytes =
        node.attributes().map(|attribute| attribute.value().len()).sum::<usize>() - link_bytes + link_bytes / 10;
    let outline_bytes = node.attribute("d").or(node.attribute("points")).map_or(0, str::len);
    let is_text = matches!(node.tag_name().name(), "text" | "tspan" | "textPath");
    let texts = node.children().filter(|child| is_text && child.is_text());
    let text_bytes: usize = texts.filter_map(|child| child.text()).map(|text| text.trim().len()).sum();
    let elements = 1.0 + bytes as f64 / 100.0 + 10.0 * text_bytes as f64;
    ExpandedSize { elements, vertices: 4.0 + outline_bytes as f64 / 2.0, shapes: 1.0, depth: 0 }
}
