//! Checks the definitions of tiles, so that no change of a tile is unfair or closes a way for good.

use std::collections::BTreeSet;

use crate::content::defs::{Effect, Effects, StructuralTiles, TileChange, TileDef, TileDirection, TileEvent, TileKind};
use crate::content::index::DefIndex;
use crate::content::read_context::Problem;
use crate::content::units::MIN_WARNING;
use crate::content::{Content, Def, did_you_mean};
use crate::grid::Turns;

pub(super) fn errors(content: &Content, index: &DefIndex, problems: &mut Vec<Problem>) {
    let mut glyphs = BTreeSet::new();
    for (id, tile) in content.all::<TileDef>() {
        if let Some(glyph) = tile.glyph.as_ref().filter(|glyph| !glyphs.insert(glyph.value)) {
            problems.push(Problem::new(&glyph.span, format!("another tile is also drawn as `{}`", glyph.value)));
        }
        if let Some(message) = misplaced_field(content, tile) {
            problems.push(Problem::new(&index[TileDef::KIND][id.index()].name_span, message));
        }
        for change in &tile.changes {
            problems.extend(
                bad_change(content.tiles(), tile, change).map(|message| Problem::new(&change.to.span, message)),
            );
        }
        let Some(TileDirection { way, turned, .. }) = &tile.points else { continue };
        let (turned_tile, way) = (&content[turned.value], way.turned(Turns::RIGHT));
        if turned_tile.kind != tile.kind || turned_tile.points.as_ref().is_none_or(|points| points.way != way) {
            problems.push(Problem::new(&turned.span, format!("expected a tile that does the same and points {way}")));
        }
    }
    let StructuralTiles { void, wall, door, secret } = &content.rules().masonry;
    for (tile, kind) in
        [(void, TileKind::Void), (wall, TileKind::Wall), (door, TileKind::Door), (secret, TileKind::Secret)]
    {
        let def = &content[tile.value];
        if def.kind != kind || def.glyph.is_none() || !def.changes.is_empty() {
            let message = format!("expected a tile that does `{kind}`, has a `glyph` and never changes");
            problems.push(Problem::new(&tile.span, message));
        }
    }
}

fn misplaced_field(content: &Content, tile: &TileDef) -> Option<&'static str> {
    match tile.surface.map(|surface| &content[surface]) {
        _ if tile.liquid.is_some() && tile.kind != TileKind::Pit => Some("only a `Pit` can hold a `liquid`"),
        Some(_) if tile.kind != TileKind::Floor => Some("only a `Floor` can have a `surface`"),
        Some(surface)
            if surface.pit
                || surface.element.is_some() && !tile.is_unstable(content.tiles()) && surface.lasts.is_none() =>
        {
            Some("a tile's `surface` cannot be a `pit`, or harm for good")
        }
        _ => None,
    }
}

fn bad_change(tiles: &[TileDef], from: &TileDef, change: &TileChange) -> Option<String> {
    let to = &tiles[change.to.index()];
    let may_change = |tile: &TileDef| matches!(tile.kind, TileKind::Floor | TileKind::Wall | TileKind::Pit);
    let opens_again = || {
        let by_itself = to.states(tiles, |change| change.on == TileEvent::Always);
        by_itself.iter().any(|state| state.kind != TileKind::Wall)
    };
    if !may_change(from) || !may_change(to) {
        Some("only a `Floor`, a `Wall` and a `Pit` can change, and only into each other".into())
    } else if from.kind == TileKind::Floor && change.is_dangerous(tiles) && change.delay.least.0 < MIN_WARNING {
        Some(format!(
            "this change endangers whoever stands on the tile, so it needs a `delay` of at least {MIN_WARNING}"
        ))
    } else if from.kind != TileKind::Wall && to.kind == TileKind::Wall && !opens_again() {
        Some("a wall that appears during play must open again, so it needs a change `on: Always`".into())
    } else {
        None
    }
}

/// Warns of each tile that waits for a switch that no effect throws.
pub(super) fn unknown_switches(content: &Content) -> Vec<Problem> {
    let effects = content.all::<Effects>().flat_map(|(_, effects)| effects);
    let thrown: BTreeSet<_> = effects
        .filter_map(|effect| if let Effect::Switch(name, _) = effect { Some(name.as_str()) } else { None })
        .collect();
    let changes = content.tiles().iter().flat_map(|tile| &tile.changes);
    let problems = changes.filter_map(|change| match &change.on {
        TileEvent::Switch(name) if !thrown.contains(name.as_str()) => {
            let hint = did_you_mean(name, thrown.iter().copied());
            Some(Problem::new(
                &change.to.span,
                format!("this change never happens: no effect is `Switch(\"{name}\", …)`{hint}"),
            ))
        }
        _ => None,
    });
    problems.collect()
}
