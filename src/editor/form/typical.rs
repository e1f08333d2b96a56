//! The values that the definitions of one kind most often have, from which new values start.

use std::collections::BTreeMap;

use crate::content::schema::{ContentSchema, ValueType};
use crate::content::syntax::{RonDocument, RonShape};
use crate::content::{Content, DefName};

/// How many definitions are looked at.
const SAMPLE_SIZE: usize = 600;

/// By the name of a field or variant: each type of value under it, and how often each text occurs.
pub(in crate::editor) struct TypicalValues(BTreeMap<String, Vec<(ValueType, TextCounts)>>);

type TextCounts = BTreeMap<String, usize>;

impl TypicalValues {
    pub fn of(content: &Content, kind: &'static str) -> Self {
        let (schema, names) = (ContentSchema::get(), &content.names()[kind]);
        let mut values = BTreeMap::<_, Vec<(ValueType, TextCounts)>>::new();
        let sample = names.iter().step_by(names.len().div_ceil(SAMPLE_SIZE).max(1));
        for document in sample.filter_map(|name| RonDocument::parse(content.text_of(&DefName::new(kind, name))?)) {
            for typed in schema.values_in(schema.kind_type(kind), document.root()) {
                let is_general = match typed.value_type {
                    ValueType::Number(_) | ValueType::Range(_) | ValueType::Id(_) | ValueType::Colour => true,
                    ValueType::Enum(_) => typed.value.shape() == RonShape::Scalar,
                    _ => false,
                };
                if is_general {
                    let types = values.entry(typed.label.to_owned()).or_default();
                    let index = types.iter().position(|(other, _)| other == typed.value_type).unwrap_or_else(|| {
                        types.push((typed.value_type.clone(), TextCounts::new()));
                        types.len() - 1
                    });
                    *types[index].1.entry(typed.value.source().into()).or_default() += 1;
                }
            }
        }
        Self(values)
    }

    /// The RON text of the usual value of `value_type` under the field or variant called `label`: the median
    /// of a number, and otherwise the most common.
    pub(super) fn get(&self, schema: &ContentSchema, label: &str, value_type: &ValueType) -> Option<String> {
        let resolved = schema.resolve(value_type);
        if let ValueType::Union(alternatives) = resolved {
            return alternatives.iter().find_map(|alternative| self.get(schema, label, alternative));
        }
        let (_, counts) = self.0.get(label)?.iter().find(|(other, _)| other == resolved)?;
        if let ValueType::Number(_) = resolved {
            let mut numbers: Vec<_> =
                counts.iter().flat_map(|(text, &count)| std::iter::repeat_n(text, count)).collect();
            let value = |text: &str| text.parse::<f64>().unwrap_or_default();
            numbers.sort_by(|one, other| value(one).total_cmp(&value(other)));
            return Some(numbers[(numbers.len() - 1) / 2].clone());
        }
        counts.iter().rev().max_by_key(|(_, count)| **count).map(|(text, _)| text.clone())
    }
}
