//! Turns state into JSON with a name for each id.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::ID_VARIANT;
use crate::content::read_context::Names;
use crate::content::units::shorten_float;

pub(in crate::content) fn serialize_id<S: Serializer>(
    kind: &str,
    index: u32,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_newtype_variant(ID_VARIANT, 0, ID_VARIANT, &(kind, index))
}

pub(crate) fn to_value(names: &Names, state: &impl Serialize) -> Value {
    let mut value = serde_json::to_value(state).expect("every map of the state is stored as a list of pairs");
    resolve_ids_and_floats(names, &mut value);
    value
}

/// Replaces each id with its name, and gives each float no more digits than an `f32` has.
fn resolve_ids_and_floats(names: &Names, value: &mut Value) {
    if let Some(id) = value.get(ID_VARIANT) {
        let (kind, index) = id[0].as_str().zip(id[1].as_u64()).expect("an id is a kind and an index");
        *value = names[kind][index as usize].as_str().into();
        return;
    }
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| resolve_ids_and_floats(names, item)),
        Value::Object(fields) => fields.values_mut().for_each(|field| resolve_ids_and_floats(names, field)),
        _ => shorten_float(value),
    }
}
