//! Stage 2: decides how much of each content every room gets. Every total is met exactly.

use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

use super::feasibility::Capacity;
use super::layout::Layout;
use crate::content::defs::LevelDef;

/// For each room, its amount of each of the level's contents.
pub(super) type Allotment = Vec<Vec<u32>>;

pub(super) fn distribute(
    level: &LevelDef,
    layout: &Layout,
    mut free: Vec<Capacity>,
    rng: &mut ChaCha8Rng,
) -> Result<Allotment, String> {
    let mut allotment = vec![vec![0; level.contents.0.len()]; layout.sites.len()];
    for (index, (name, supply)) in level.contents.iter().enumerate() {
        let spot = supply.of.spot() as usize;
        let mut hosts: Vec<usize> = (0..layout.sites.len()).collect();
        hosts.retain(|&room| {
            let site = &layout.sites[room];
            supply.rooms.contains(&site.designation) && supply.purpose.is_none_or(|purpose| purpose == site.purpose)
        });
        hosts.shuffle(rng);
        for _ in 0..supply.amount.0 {
            let emptiest =
                hosts.iter().filter(|&&room| free[room][spot] > 0).min_by_key(|&&room| allotment[room][index]);
            let &room = emptiest.ok_or_else(|| format!("there are too few spots for `{name}`"))?;
            allotment[room][index] += 1;
            free[room][spot] -= 1;
        }
    }
    Ok(allotment)
}
