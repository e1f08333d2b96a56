//! Records the order in which a struct declares its fields, which JSON objects do not keep.

use schemars::Schema;
use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};
use serde_json::json;

/// A schemars transform that lists the fields of `T` under `x-order`. Without it, the editor and the reference show
/// the required fields in declaration order, and then the others alphabetically.
pub(crate) fn record_field_order<T: DeserializeOwned>(schema: &mut Schema) {
    let mut names: &[&str] = &[];
    // Deserializing always fails, but only after serde has passed in the names.
    _ = T::deserialize(FieldNameProbe(&mut names));
    schema.insert("x-order".into(), json!(names));
}

/// A deserializer that only stores the field names that a derived `Deserialize` asks for.
struct FieldNameProbe<'a>(&'a mut &'static [&'static str]);

impl<'de> Deserializer<'de> for FieldNameProbe<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("the probe holds no value"))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        *self.0 = fields;
        self.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
