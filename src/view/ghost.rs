//! Draws the ghost of the run that the player is racing.

use super::canvas::Lighting;
use super::prelude::*;
use super::screen::Interpolation;
use super::terrain::TileMap;
use crate::content::defs::CharacterDef;
use crate::content::units::{Colour, Ticks};
use crate::records::Session;
use crate::sim::state::Run;

const COLOUR: Colour = Colour([0xb0, 0xd8, 0xff]);

/// Where the raced run has got to. By default there is no race.
#[derive(Resource, Default)]
pub(crate) struct Ghost {
    /// The index of its floor.
    pub floor: Option<usize>,
    /// Its length, once it is over.
    pub end: Option<Ticks>,
    pub pose: Option<GhostPose>,
}

/// Its first player. Content is named, because a recording may have other content than the run on screen.
pub(crate) struct GhostPose {
    pub character: String,
    pub level: String,
    pub body: Body,
    pub aim: Vec2,
}

pub(super) fn draw(
    time: Res<Time>,
    content: Res<Content>,
    run: Res<Run>,
    session: Res<Session>,
    ghost: Res<Ghost>,
    tiles: Res<TileMap>,
    interpolation: Res<Interpolation>,
    mut canvas: WorldCanvas,
) {
    if !session.counts_in_profile() {
        return;
    }
    let is_here = |pose: &&GhostPose| {
        ghost.floor == Some(run.floor) && pose.level == content.name(run.level()) && tiles.contains(pose.body.tile())
    };
    let Some(pose) = ghost.pose.as_ref().filter(is_here) else { return };
    let character = content.find::<CharacterDef>(&pose.character).unwrap_or(content.rules().character);
    let mut body = Billboard::standing(content[character].sprite, interpolation.position(&pose.body));
    body.at.y += 0.15 + 0.06 * (time.elapsed_secs_wrapped() * 4.0).sin();
    // It shows through roofs, so that the player sees which way it has gone.
    canvas.billboard(
        DrawLayer::Effects,
        Billboard {
            scale: Vec2::new(pose.aim.x.signum(), 1.0),
            paint: Paint::of(COLOUR).faded(0.3),
            flash: 0.6,
            lighting: Lighting::Unlit,
            ..body
        },
    );
}
