//! Migrates a snapshot of version 1, which was RON, to the JSON of version 2.

use ron2::ast::{Expr, StructBody, StructField, TupleElement};
use serde::de::{Error, IgnoredAny};
use serde_json::{Map, Value, json};

use super::StoredState;
use super::load::SnapshotError;
use crate::content::Content;
use crate::content::defs::{Effect, Effects, LevelDef};
use crate::content::skip_missing::MaybeMissing;
use crate::content::stored::Reader;
use crate::dungeon::ReplacedLevel;

/// The old and new name of each renamed field. The renames apply at any depth.
const RENAMED: &[(&str, &str)] = &[
    ("dice", "rng"),
    ("ledger", "spawn_log"),
    ("discovery", "visited_rooms"),
    ("secrets", "secret_doors"),
    ("awake", "active"),
    ("will", "move_request"),
    ("mind", "ai"),
    ("loose", "ground_item"),
    ("watch", "prop_state"),
    ("focus", "use_target"),
    ("arms", "weapons"),
    ("purse", "wallet"),
    ("satchel", "inventory"),
    ("conversation", "dialogue"),
    ("later", "delayed"),
];

pub(super) fn is_format_of(text: &str) -> bool {
    text.starts_with('(')
}

pub(super) fn state(text: &str, content: &Content, reader: &Reader) -> Result<StoredState, SnapshotError> {
    let mut resources: Map<String, Value> = serde_json::from_value(to_json(text)?)?;
    let mut entities: Vec<Map<String, Value>> =
        serde_json::from_value(resources.remove("entities").unwrap_or_default())?;
    for entity in &mut entities {
        if let Some(Value::Object(item)) = entity.get_mut("ground_item")
            && let Some(seat) = item.remove("barred").and_then(|seat| seat.as_u64())
        {
            item.insert("picked_by".into(), (1 << seat.min(1)).into());
        }
        if let Some(Value::Object(line)) = entity.get_mut("dialogue")
            && let Some(dialogue) = line.remove("dialogue")
        {
            line.insert("words".into(), json!({ "Dialogue": dialogue }));
        }
    }
    if let Some(Value::Object(queue)) = resources.get_mut("effects") {
        let refer = |queued: &Value| refer_to_definition(queued, content, reader);
        if let Some(Value::Array(due)) = queue.get_mut("due") {
            *due = due.iter().filter_map(refer).collect();
        }
        if let Some(Value::Array(delayed)) = queue.get_mut("delayed") {
            *delayed = delayed.iter().filter_map(|pair| Some(json!([refer(&pair[0])?, pair[1]]))).collect();
        }
    }
    if let Some(Value::Array(notices)) = resources.get_mut("notices") {
        for notice in notices.iter_mut().filter_map(|pair| pair.get_mut(1)) {
            *notice = json!(notice.as_str().and_then(|sentence| replaced_level(sentence, content)));
        }
    }
    reader.take_missing();
    Ok(StoredState { version: 1, hash: String::new(), resources, entities })
}

/// Version 1 stored the English sentence that it showed.
fn replaced_level(sentence: &str, content: &Content) -> Option<ReplacedLevel> {
    let (level, rest) = sentence.strip_prefix("The level `")?.split_once("` cannot be built (")?;
    let (cause, name) = rest.strip_suffix('.')?.rsplit_once("), so this is the built-in ")?;
    let found = content.all::<LevelDef>().find(|(_, level)| level.name.english() == name);
    let substitute = Some(found.map_or(name, |(id, _)| content.name(id)).into());
    Some(ReplacedLevel { level: level.into(), cause: cause.into(), substitute })
}

/// Converts a queued effect, which version 1 stored by value, to a reference. Returns `None` if the content has no
/// equal effect.
fn refer_to_definition(queued: &Value, content: &Content, reader: &Reader) -> Option<Value> {
    let effect = reader.read::<MaybeMissing<Effect>>(&queued["effect"]).ok()?.0?;
    let (list, index) =
        content.all::<Effects>().find_map(|(id, list)| Some((id, list.iter().position(|other| *other == effect)?)))?;
    Some(json!({
        "list": content.name(list), "index": index, "origin": queued["origin"], "follows_source": false, "is_lootless": false,
    }))
}

pub(super) fn to_json(text: &str) -> Result<Value, SnapshotError> {
    // This parser limits the depth of nesting, and the one below does not.
    ron::from_str::<IgnoredAny>(text)?;
    let document = ron2::ast::parse_document(text).map_err(serde_json::Error::custom)?;
    Ok(document.value.as_ref().map_or(Ok(Value::Null), |value| convert(value, text))?)
}

/// Converts a RON value to the JSON that serde would write for it. A map becomes a list of pairs.
fn convert(expr: &Expr, text: &str) -> serde_json::Result<Value> {
    let tuple = |elements: &[TupleElement]| match elements {
        [only] => convert(&only.expr, text),
        several => several.iter().map(|element| convert(&element.expr, text)).collect(),
    };
    let record = |fields: &[StructField]| -> serde_json::Result<Value> {
        let renamed = |name: &str| RENAMED.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new).to_owned();
        let fields = fields.iter().map(|field| Ok((renamed(&field.name.name), convert(&field.value, text)?)));
        fields.collect::<Result<Map<_, _>, _>>().map(Value::Object)
    };
    match expr {
        Expr::Unit(_) => Ok(Value::Null),
        Expr::String(string) => Ok(string.value.to_string().into()),
        Expr::Option(option) => option.value.as_ref().map_or(Ok(Value::Null), |some| convert(&some.expr, text)),
        Expr::Seq(list) => list.items.iter().map(|item| convert(&item.expr, text)).collect(),
        Expr::Map(map) => map
            .entries
            .iter()
            .map(|entry| Ok(json!([convert(&entry.key, text)?, convert(&entry.value, text)?])))
            .collect(),
        Expr::Tuple(body) => tuple(&body.elements),
        Expr::AnonStruct(body) => record(&body.fields),
        Expr::Struct(variant) => {
            let name = variant.name.name.to_string();
            match &variant.body {
                None => Ok(name.into()),
                Some(StructBody::Tuple(body)) => Ok(json!({ name: tuple(&body.elements)? })),
                Some(StructBody::Fields(body)) => Ok(json!({ name: record(&body.fields)? })),
            }
        }
        // Version 1 wrote numbers and booleans in syntax that is also valid JSON.
        _ => serde_json::from_str(&text[expr.span().start_offset..expr.span().end_offset]),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::state::ReplacedLevels;
    use crate::sim::tests::CONTENT;

    #[test]
    fn the_notice_of_a_replaced_level_becomes_ids_and_reads_the_same() {
        let sentence = "The level `maze` cannot be built (step 2 (boss): no room), so this is the built-in Caves.";
        let reader = Reader::new(CONTENT.names());
        let state = state(&format!("(notices:{{1:{sentence:?}}},entities:[])"), &CONTENT, &reader).unwrap();
        let replaced = &reader.read::<ReplacedLevels>(&state.resources["notices"]).unwrap()[&1];
        assert_eq!((replaced.substitute.as_deref(), &*replaced.describe(&CONTENT)), (Some("caves"), sentence));
    }
}
