//! The schemas of the types that cannot derive one.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::json;

use crate::content::defs::{BoundedList, Effect, Effects};
use crate::content::read_context::Spanned;
use crate::content::units::{Between, Colour, Count, Weight};
use crate::content::{Def, Entries, Id, Weighted};
use crate::grid::{Direction, DoorLayout};

/// Implements `JsonSchema` for types whose schema is repeated at each use instead of getting a name.
macro_rules! inline_schemas {
    ($([$($generics:tt)*] $type:ty => |$generator:pat_param| $schema:expr;)*) => {$(
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

inline_schemas! {
    [T: Def] Id<T> => |_| json_schema!({"type": "string", "x-kind": T::KIND});
    [T: JsonSchema] Spanned<T> => |generator| generator.subschema_for::<T>();
    // A key need not be a string, so `propertyNames` cannot describe it.
    [K: JsonSchema, V: JsonSchema] Entries<K, V> => |generator| json_schema!({
        "type": "object",
        "x-keys": generator.subschema_for::<K>(),
        "additionalProperties": generator.subschema_for::<V>(),
    });
    [T: JsonSchema] Weighted<T> => |generator| generator.subschema_for::<Entries<T, Weight>>();
    [T: JsonSchema] Between<T> => |generator| json_schema!({
        "x-format": "range",
        "anyOf": [generator.subschema_for::<T>(), generator.subschema_for::<(T, T)>()],
    });
    [const MIN: u32, const MAX: u32] Count<MIN, MAX> => |_| json_schema!({
        "type": "integer",
        "minimum": MIN,
        "maximum": MAX,
        "x-quantity": "a whole number",
    });
    [T: JsonSchema, const MAX: usize] BoundedList<T, MAX> => |generator| json_schema!({
        "type": "array",
        "items": generator.subschema_for::<T>(),
        "minItems": 1,
        "maxItems": MAX,
    });
    [] Effects => |generator| generator.subschema_for::<Vec<Effect>>();
    [] Colour => |_| json_schema!({"type": "string", "pattern": "^#[0-9a-fA-F]{6}$", "x-format": "colour"});
}

impl JsonSchema for Direction {
    fn schema_name() -> Cow<'static, str> {
        "Direction".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let variants = Self::ALL.map(|side| json!({"const": side, "description": format!("Facing {}.", side.name())}));
        json_schema!({"description": "A direction in a room's picture, before it is rotated.", "oneOf": variants})
    }
}

impl JsonSchema for DoorLayout {
    fn schema_name() -> Cow<'static, str> {
        "DoorLayout".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        let variants = Self::ALL.map(|layout| {
            let sides: Vec<_> = layout.doors().iter().map(Direction::name).collect();
            json!({"const": layout, "description": format!("Open sides: {}.", sides.join(", "))})
        });
        json_schema!({"description": "Which sides of a cell are open, before it is rotated.", "oneOf": variants})
    }
}
