//! The entries that were left out of stored lists because they name missing content. They are kept as JSON text, and
//! can be put back into their lists when the content returns.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::content::read_context::Names;

/// An entry that was left out of a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SkippedEntry {
    /// The JSON pointer of the list, within the value that was read.
    list: String,
    index: usize,
    json: String,
    /// The kind and name of each missing definition that the entry refers to.
    needs: Vec<(String, String)>,
}

impl SkippedEntry {
    /// Whether `names` has every definition that the entry needs.
    pub fn is_available(&self, names: &Names) -> bool {
        let exists = |(kind, name): &(String, String)| names.get(kind.as_str()).is_some_and(|all| all.contains(name));
        self.needs.iter().all(exists)
    }

    /// Inserts the entry into its list in `value`, if that list still exists.
    pub fn put_back(&self, value: &mut Value) -> serde_json::Result<()> {
        if let Some(Value::Array(list)) = value.pointer_mut(&self.list) {
            list.insert(self.index.min(list.len()), serde_json::from_str(&self.json)?);
        }
        Ok(())
    }
}

/// The missing definitions of each skipped entry, by the entry's address in memory. Paths are worked out afterwards, so
/// that reading a snapshot with nothing missing does not pay for them.
#[derive(Default)]
pub(super) struct SkippedEntries(BTreeMap<*const Value, Vec<(String, String)>>);

impl SkippedEntries {
    pub fn add(&mut self, entry: &Value, missing: &[(&str, String)]) {
        self.0.insert(entry, missing.iter().map(|(kind, name)| (kind.to_string(), name.clone())).collect());
    }

    /// Finds the entries in `root`, which is the value that was read.
    pub fn locate_in(mut self, root: &Value) -> Vec<SkippedEntry> {
        let mut found = Vec::new();
        self.search(root, "", &mut found);
        found
    }

    fn search(&mut self, value: &Value, pointer: &str, found: &mut Vec<SkippedEntry>) {
        match value {
            _ if self.0.is_empty() => {}
            Value::Array(entries) => {
                for (index, entry) in entries.iter().enumerate() {
                    match self.0.remove(&std::ptr::from_ref(entry)) {
                        Some(needs) => {
                            found.push(SkippedEntry { list: pointer.into(), index, json: entry.to_string(), needs })
                        }
                        None => self.search(entry, &format!("{pointer}/{index}"), found),
                    }
                }
            }
            Value::Object(fields) => {
                for (key, field) in fields {
                    self.search(field, &format!("{pointer}/{key}"), found);
                }
            }
            _ => {}
        }
    }
}
