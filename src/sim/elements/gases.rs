//! Gas: releasing, spreading, drifting, reacting and clearing. The only writer of [`Gases`].

use std::collections::BTreeMap;
use std::f32::consts::SQRT_2;

use crate::content::defs::GasDef;
use crate::sim::state::prelude::*;

/// Ticks between the steps in which gas spreads by a tile, and between those in which wind carries it a tile.
const SPREAD_INTERVAL: u32 = 5;
const DRIFT_INTERVAL: u32 = 20;
const NO_GAS: Mask = Mask::BLOCKS_SHOTS;

pub(in crate::sim) fn release(
    In((origin, (gas, radius))): EffectInput<(Id<GasDef>, f32)>,
    content: Res<Content>,
    terrain: Res<Terrain>,
    mut gases: ResMut<Gases>,
) {
    let at = Tile::at(origin.at);
    if !terrain.is(at, NO_GAS) {
        gases.0.insert(at, GasTile { gas, spread: radius, time_left: content[gas].lasts.ticks() });
    }
}

pub(super) fn spread(run: Res<Run>, terrain: Res<Terrain>, mut gases: ResMut<Gases>) {
    gases.0.retain(|_, tile| !tile.time_left.count_down());
    if gases.0.is_empty() || !run.ticks.0.is_multiple_of(SPREAD_INTERVAL) {
        return;
    }
    let spreading: Vec<_> =
        gases.0.iter().filter(|(_, tile)| tile.spread >= 1.0).map(|(&at, &tile)| (at, tile)).collect();
    let mut reached: BTreeMap<Tile, GasTile> = BTreeMap::new();
    for (at, tile) in spreading {
        for next in at.around(1).tiles().filter(|&next| next != at && terrain.sees(at.centre(), next.centre())) {
            let is_diagonal = (next.xy() - at.xy()).abs().element_sum() == 2;
            let spread = tile.spread - if is_diagonal { SQRT_2 } else { 1.0 };
            // Fresh gas passes through older gas, so a second release inside a cloud renews it.
            let is_free = gases.0.get(&next).is_none_or(|other| other.time_left < tile.time_left);
            if spread >= 0.0 && is_free && reached.get(&next).is_none_or(|other| other.spread < spread) {
                reached.insert(next, GasTile { spread, ..tile });
            }
        }
        gases.0.entry(at).and_modify(|tile| tile.spread = 0.0);
    }
    gases.0.extend(reached);
    if run.ticks.0.is_multiple_of(DRIFT_INTERVAL) {
        let winds: Vec<_> = gases.0.keys().map(|&at| (at, terrain.wind(at))).collect();
        blow(&mut gases, &terrain, winds);
    }
}

/// Moves the gas on each of the tiles one tile in the given direction.
fn blow(gases: &mut Gases, terrain: &Terrain, winds: Vec<(Tile, Vec2)>) {
    let mut moved = Vec::new();
    for (at, wind) in winds {
        let next = Tile::at(at.centre() + wind.normalize_or_zero());
        if next != at && terrain.sees(at.centre(), next.centre()) {
            moved.extend(gases.0.remove(&at).map(|tile| (next, tile)));
        }
    }
    gases.0.extend(moved);
}

/// Applies to each tile's gas the elements that touch the tile, and the element of the surface under it.
pub(super) fn react(
    mut touches: MessageReader<TileTouched>,
    content: Res<Content>,
    terrain: Res<Terrain>,
    surfaces: Res<Surfaces>,
    mut gases: ResMut<Gases>,
    mut effects: ResMut<EffectQueue>,
) {
    if gases.0.is_empty() {
        return touches.clear();
    }
    let of_surfaces =
        gases.0.keys().filter_map(|&at| Some(TileTouched::without_direction(content[surfaces.at(at)?].element?, at)));
    let touches: Vec<_> = touches.read().copied().chain(of_surfaces).collect();
    let mut winds = Vec::new();
    for TileTouched { element, at, direction } in touches {
        let Some(&GasTile { gas, .. }) = gases.0.get(&at) else { continue };
        if let Some((reaction, room)) = content[gas].reactions.get(&element).zip(terrain.room_at(at)) {
            gases.0.remove(&at);
            effects.push(reaction, Origin::at(at.centre(), room, Cause::Gas(gas)));
        } else if element == content.rules().wind {
            winds.push((at, direction));
        }
    }
    blow(&mut gases, &terrain, winds);
}
