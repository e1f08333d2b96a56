//! Works out the patch that turns one value into another, and what a patch changes.

use std::collections::BTreeMap;

use super::Directive;
use crate::content::syntax::{RonDocument, RonShape, RonValue};

/// The key and the value of each item. The keys of a list are its indices.
type KeyedItems<'a> = Vec<(String, RonValue<'a>)>;

fn items_by_key(value: RonValue<'_>) -> KeyedItems<'_> {
    let items = value.keyed_items().enumerate();
    items.map(|(index, (key, item))| (key.map_or_else(|| index.to_string(), RonValue::normalized), item)).collect()
}

/// The struct or map that holds the changes of a `Patch`.
fn changes_of(patch: RonValue<'_>) -> RonValue<'_> {
    if patch.shape() == RonShape::Tuple { patch.items().next().unwrap_or(patch) } else { patch }
}

/// The text of a patch that turns `base` into `new`, or `None` if none is needed. `written` is the patch so far, whose
/// text is kept wherever it still holds.
pub(crate) fn patch_between(base: RonValue, new: RonValue, written: Option<RonValue>) -> Option<String> {
    let directive = written.map(|written| Directive::of(written.name()));
    if written.is_some_and(|written| written.source() == new.source()) {
        return Some(new.source().into());
    }
    if base.normalized() == new.normalized() {
        return None;
    }
    let is_alike = base.shape() == new.shape() && base.name() == new.name();
    let (old_items, new_items) = (items_by_key(base), items_by_key(new));
    let written_as = |wanted| if directive == Some(Some(wanted)) { written } else { None };
    let patch = match new.shape() {
        _ if !is_alike || directive == Some(None) => None,
        RonShape::Struct => patch_entries("Patch()", base, new, written_as(Directive::Patch)),
        RonShape::Map if keeps_order(&old_items, &new_items) => {
            patch_entries("Patch({})", base, new, written_as(Directive::Patch))
        }
        RonShape::List if old_items.len() == new_items.len() => {
            patch_entries("Patch({})", base, new, written_as(Directive::Patch))
        }
        RonShape::List => append(&old_items, &new_items, written_as(Directive::Append)),
        _ => None,
    };
    Some(patch.unwrap_or_else(|| new.source().into()))
}

/// Whether the keys that both have are in the same order, and come before the new keys.
fn keeps_order(old: &KeyedItems, new: &KeyedItems) -> bool {
    let kept = old.iter().filter(|(key, _)| new.iter().any(|(other, _)| other == key));
    kept.zip(new).all(|((one, _), (other, _))| one == other)
}

fn patch_entries(empty: &str, base: RonValue, new: RonValue, written: Option<RonValue>) -> Option<String> {
    let mut patch = RonDocument::parse(written.map_or(empty, RonValue::source))?;
    let [old_items, new_items, written_items] = [Some(base), Some(new), written.map(changes_of)]
        .map(|value| value.map(items_by_key).unwrap_or_default().into_iter().collect::<BTreeMap<_, _>>());
    let keys = [new, base].into_iter().chain(written.map(changes_of)).flat_map(items_by_key).map(|(key, _)| key);
    let key_texts: BTreeMap<_, _> =
        base.entries().chain(new.entries()).map(|(key, _)| (key.normalized(), key.source())).collect();
    for key in keys {
        let change = match (old_items.get(&key), new_items.get(&key)) {
            (Some(&old), Some(&new)) => patch_between(old, new, written_items.get(&key).copied()),
            (None, Some(new)) => Some(new.source().into()),
            (Some(_), None) => Some("Remove".into()),
            (None, None) => None,
        };
        patch.edit(|root| {
            let changes = changes_of(root);
            let found = items_by_key(changes).into_iter().enumerate().find(|(_, (other, _))| *other == key);
            Some(match (found, change) {
                (Some((_, (_, old))), Some(change)) => vec![(old.span(), change)],
                (Some((index, _)), None) => changes.remove(index),
                (None, change) => changes.push(&format!("{}: {}", key_texts.get(&key).unwrap_or(&&*key), change?)),
            })
        });
    }
    Some(patch.text().into())
}

/// An `Append`, if the new list starts with the old one.
fn append(old: &KeyedItems, new: &KeyedItems, written: Option<RonValue>) -> Option<String> {
    let (kept, added) = new.split_at_checked(old.len())?;
    if !kept.iter().zip(old).all(|((_, one), (_, other))| one.normalized() == other.normalized()) {
        return None;
    }
    let mut patch = RonDocument::parse(written.map_or("Append([])", RonValue::source))?;
    for (index, (_, item)) in added.iter().enumerate() {
        patch.edit(|root| {
            let list = changes_of(root);
            Some(
                list.items()
                    .nth(index)
                    .map_or_else(|| list.push(item.source()), |old| vec![(old.span(), item.source().into())]),
            )
        });
    }
    while changes_of(patch.root()).items().len() > added.len() {
        patch.edit(|root| Some(changes_of(root).remove(added.len())));
    }
    Some(patch.text().into())
}

/// The path of keys to each value that `patch` sets, and whether it only appends to that value.
pub(in crate::content) fn changed_paths(patch: RonValue) -> Vec<(Vec<String>, bool)> {
    match Directive::of(patch.name()) {
        Some(Directive::Patch) => {
            let within = |(key, value): (String, RonValue)| {
                let paths = changed_paths(value).into_iter();
                paths.map(move |(path, appends)| ([vec![key.clone()], path].concat(), appends))
            };
            items_by_key(changes_of(patch)).into_iter().flat_map(within).collect()
        }
        directive => vec![(Vec::new(), directive == Some(Directive::Append))],
    }
}
