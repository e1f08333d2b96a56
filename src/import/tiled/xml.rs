//! Gives a document of Tiled's XML formats the form that it has in JSON. Numbers stay text.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value};

use crate::import::map::MapError;

const MAX_NODES: u32 = 1_000_000;
const MAX_DEPTH: usize = 64;

pub(super) fn to_json(text: &str) -> Result<Value, MapError> {
    // Old maps name a DTD, but none has entities, which could expand to a huge text.
    let options =
        ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), nodes_limit: MAX_NODES, ..Default::default() };
    element(Document::parse_with_options(text, options)?.root_element(), 0).map(Value::Object)
}

fn element(node: Node, depth: usize) -> Result<Map<String, Value>, MapError> {
    if depth > MAX_DEPTH {
        return Err(MapError::Invalid(format!("this file's groups are nested over {MAX_DEPTH} deep")));
    }
    let mut object: Map<_, _> = node.attributes().map(|pair| (pair.name().into(), pair.value().into())).collect();
    let tag = node.tag_name().name();
    let holds_data = matches!(tag, "data" | "chunk");
    if let Some(text) = node.text().filter(|text| !text.trim().is_empty()) {
        object.entry(if holds_data { "data" } else { "value" }).or_insert(text.into());
    }
    for child in node.children().filter(Node::is_element) {
        let mut inner = element(child, depth + 1)?;
        let (list, item) = match child.tag_name().name() {
            "tile" if holds_data => ("data", inner.remove("gid").unwrap_or_default()),
            layer @ ("layer" | "objectgroup" | "group" | "imagelayer") => {
                inner.insert("type".into(), if layer == "layer" { "tilelayer" } else { layer }.into());
                ("layers", inner.into())
            }
            "tileset" => ("tilesets", inner.into()),
            "tile" => ("tiles", inner.into()),
            "object" => ("objects", inner.into()),
            "chunk" => ("chunks", inner.into()),
            "property" => ("properties", inner.into()),
            "data" | "properties" => {
                object.extend(inner);
                continue;
            }
            other => {
                object.insert(other.into(), inner.remove("source").unwrap_or(true.into()));
                continue;
            }
        };
        if let Value::Array(items) = object.entry(list).or_insert(Value::Array(Vec::new())) {
            items.push(item);
        }
    }
    Ok(object)
}
