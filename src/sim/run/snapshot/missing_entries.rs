//! Sets aside the surfaces and list entries (statuses, shots, queued effects, counters, statistics) whose definitions
//! are missing, and restores them when the definitions are back.

use std::sync::Arc;

use serde_json::Value;

use super::StoredState;
use crate::content::defs::SurfaceDef;
use crate::content::stored::Reader;
use crate::grid::Grid;
use crate::sim::state::prelude::*;

/// Records the entries that `reader` has just left out of `value`, which is stored under `key`.
pub(super) fn set_aside(
    missing: &mut Missing,
    reader: &Reader,
    entity: Option<SimId>,
    key: &str,
    value: &Value,
    now: Ticks,
) {
    let expiry = match key {
        "inventory" | "counters" | "cooldowns" | "score" | "spawn_log" => Expiry::Never,
        // A shot that reappeared in a later fight could not be dodged.
        "shots" | "emitters" => Expiry::AfterTick(now),
        _ => Expiry::EndOfFloor,
    };
    for entry in reader.take_skipped(value) {
        missing.entries.push(MissingEntry { entity, key: key.into(), expiry, entry });
    }
}

/// Puts the entries whose definitions are back into `state`, before it is read.
pub(super) fn put_back(
    missing: &mut Missing,
    state: &mut StoredState,
    content: &Content,
    now: Ticks,
) -> serde_json::Result<()> {
    missing.entries.retain(|entry| !matches!(entry.expiry, Expiry::AfterTick(tick) if tick != now));
    for returned in missing.entries.extract_if(.., |missing| missing.entry.is_available(content.names())) {
        let holder = match returned.entity {
            None => Some(&mut state.resources),
            Some(id) => state.entities.iter_mut().find(|entity| entity.get("id").is_some_and(|other| *other == id.0)),
        };
        if let Some(value) = holder.and_then(|holder| holder.get_mut(&returned.key)) {
            returned.entry.put_back(value)?;
        }
    }
    Ok(())
}

/// Records the tiles of the `stored` surfaces whose definitions are missing.
pub(super) fn set_aside_surfaces(missing: &mut Missing, stored: &Value, content: &Content) -> serde_json::Result<()> {
    let names = Grid::<Option<&str>>::deserialize(&stored["tiles"])?;
    for (tile, name) in names.iter() {
        if let Some(name) = name.filter(|name| content.find::<SurfaceDef>(name).is_err()) {
            missing.surfaces.push((tile, name.into()));
        }
    }
    Ok(())
}

/// Restores the surfaces that `content` defines again, on the tiles that have not been covered in the meantime.
pub(super) fn restore_surfaces(missing: &mut Missing, surfaces: &mut Surfaces, content: &Content) {
    missing.surfaces.retain(|(tile, name)| {
        let Ok(surface) = content.find(name) else { return true };
        if let Some(slot) = Arc::make_mut(&mut surfaces.tiles).get_mut(*tile) {
            slot.get_or_insert(surface);
        }
        false
    });
}
