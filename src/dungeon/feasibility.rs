//! Which templates fit a room of the layout, and how much content the room can therefore take.

use super::floor::Site;
use super::layout::Layout;
use crate::content::defs::{Doors, LevelDef, Spot, Template};
use crate::content::{Content, Id};
use crate::grid::Turns;

/// A number for each kind of [`Spot`].
pub(super) type Capacity = [u32; Spot::ALL.len()];

/// The turns that bring `template` onto `site`.
pub(super) fn fitting_turns(template: &Template, site: &Site) -> impl Iterator<Item = Turns> {
    Turns::ALL.into_iter().filter(|turns| {
        let doors_fit = match template.doors {
            Doors::Drawn(layout) => layout.doors().turned(*turns) == site.door_set(site.block.origin),
            Doors::Cut => true,
        };
        template.designation == site.designation && turns.size(template.cells) == site.block.size && doors_fit
    })
}

/// The templates of the level that fit `site`, with their weights.
pub(super) fn candidates<'a>(
    content: &'a Content,
    level: &'a LevelDef,
    site: &'a Site,
) -> impl Iterator<Item = (Id<Template>, f32)> + 'a {
    let members =
        level.rooms.get(&site.designation).into_iter().flat_map(|collection| &content[collection.value].members);
    members.copied().filter(|&(template, _)| fitting_turns(&content[template], site).next().is_some())
}

/// For each room, the spots of the roomiest template that fits it. Whatever stays within these can be built.
pub(super) fn capacities(content: &Content, level: &LevelDef, layout: &Layout) -> Result<Vec<Capacity>, String> {
    let roomiest = |site: &Site| {
        let all = candidates(content, level, site)
            .map(|(template, _)| Spot::ALL.map(|spot| content[template].capacity(spot)));
        all.max_by_key(|spots| (spots.iter().filter(|&&count| count > 0).count(), spots.iter().sum::<u32>()))
            .ok_or_else(|| {
                format!("the level has no template for a {} with {} doors", site.designation.name(), site.doors.len())
            })
    };
    layout.sites.iter().map(roomiest).collect()
}
