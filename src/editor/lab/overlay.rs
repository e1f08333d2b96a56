//! Map overlays, which give each room a colour and a caption.

use std::collections::BTreeMap;

use bevy_egui::egui::Color32;

use crate::content::defs::{Designation, LevelDef, RoomScore};
use crate::dungeon::export::palette::{purpose_colour, tint};
use crate::dungeon::floor::{Site, Spawn, SpawnKind};
use crate::dungeon::scores::scores;
use crate::editor::widgets::{EDGE, colour};

const SCORES: [RoomScore; 5] =
    [RoomScore::FromStart, RoomScore::Connections, RoomScore::Beyond, RoomScore::FromGoal, RoomScore::FromBoss];
/// The colours of the lowest and the highest value.
const HEAT_COLOURS: [&str; 2] = ["#2b4170", "#c9553d"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Overlay {
    /// What each room is for, such as `Boss` or `Shop`.
    #[default]
    Designation,
    /// The region of the floor that each room belongs to.
    Purpose,
    /// The enemies and loot in each room.
    Content,
    /// A number by which the generator ranks rooms, such as the distance from the start.
    Score(RoomScore),
}

impl Overlay {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Designation, Self::Purpose, Self::Content].into_iter().chain(SCORES.map(Self::Score))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Designation => "Designation",
            Self::Purpose => "Purpose",
            Self::Content => "Content",
            Self::Score(RoomScore::FromStart) => "Distance",
            Self::Score(RoomScore::Connections) => "Score: Connections",
            Self::Score(RoomScore::Beyond) => "Score: Beyond",
            Self::Score(RoomScore::FromGoal) => "Score: FromGoal",
            Self::Score(RoomScore::FromBoss) => "Score: FromBoss",
        }
    }

    /// A colour and a caption for each of `sites`. `spawns` is empty until the floor is finished.
    pub fn style_rooms(self, level: &LevelDef, sites: &[Site], spawns: &[Spawn]) -> Vec<(Color32, String)> {
        match self {
            Self::Designation => {
                let needs_no_caption =
                    |designation: Designation| designation.is_hall() || designation == Designation::Hub;
                let caption = |designation| {
                    if needs_no_caption(designation) { String::new() } else { designation.to_string() }
                };
                sites.iter().map(|site| (colour(tint(site.designation)), caption(site.designation))).collect()
            }
            Self::Purpose => {
                let shade = |hex| colour(hex).lerp_to_gamma(EDGE, 0.55);
                let far = colour(tint(Designation::Hub));
                sites
                    .iter()
                    .map(|site| (purpose_colour(level, &site.purpose).map_or(far, shade), site.purpose.name().into()))
                    .collect()
            }
            Self::Score(score) => {
                let scores = scores(sites, score);
                heat(&scores)
                    .zip(scores.iter().map(|score| score.map(|score| score.to_string()).unwrap_or_default()))
                    .collect()
            }
            Self::Content => {
                let mut enemies = vec![Some(0); sites.len()];
                let mut counts = vec![BTreeMap::<_, u32>::new(); sites.len()];
                for spawn in spawns {
                    let room = spawn.room.index();
                    enemies[room] =
                        enemies[room].map(|count| count + u32::from(matches!(spawn.kind, SpawnKind::Mob(_))));
                    if let Some(name) = &spawn.contents_entry {
                        *counts[room].entry(name).or_default() += 1;
                    }
                }
                let lines = |counts: BTreeMap<_, _>| {
                    counts.iter().map(|(name, count)| format!("{count} {name}")).collect::<Vec<_>>().join("\n")
                };
                heat(&enemies).zip(counts.into_iter().map(lines)).collect()
            }
        }
    }
}

/// A colour for each of `values`, from cold for 0 to hot for the highest.
fn heat(values: &[Option<u32>]) -> impl Iterator<Item = Color32> {
    let highest = values.iter().flatten().copied().fold(1, u32::max) as f32;
    values.iter().map(move |value| {
        value.map_or(EDGE, |value| {
            colour(HEAT_COLOURS[0]).lerp_to_gamma(colour(HEAT_COLOURS[1]), value as f32 / highest)
        })
    })
}
