//! Chooses the clips that a creature plays, from what it is doing.

use super::{CreatureDrawer, CreatureItem};
use crate::content::defs::{ClipName, RigDef};
use crate::sim::state::{AiPhase, Poise, waking_time};
use crate::view::prelude::*;
use crate::view::rig::{self, ClipTime, PlayingClip};

/// The speed at which a walk cycle takes its clip's `time`, in tiles a second.
const WALK_CYCLE_SPEED: f32 = 4.0;
/// From this speed on, the walk has fully replaced the idle.
const FULL_WALK_SPEED: f32 = 1.5;

impl CreatureDrawer<'_> {
    /// Sets the sprite and the pose of its parts.
    pub(super) fn apply_rig(&mut self) {
        let rig = RigDef::of_sprite(self.content, self.sprite).or(match *self.creature.kind {
            Kind::Player(character) => self.content[character].rig,
            kind => kind.mob(self.content).and_then(|mob| mob.rig),
        });
        if let Some(rig) = rig {
            (self.sprite, self.rig_pose) =
                rig::pose(self.content, &self.content[rig], self.sprite, &self.playing_clips());
        }
    }

    fn playing_clips(&self) -> Vec<PlayingClip> {
        use {ClipName::*, ClipTime::*};
        let CreatureItem { kind, ai, motion, health, modifiers, weapons, flung, poise, is_summoned, .. } =
            self.creature;
        let animation = &self.animation;
        let playing = |name, time| PlayingClip { name, time, weight: 1.0 };
        let looping = Elapsed(self.animation_secs);
        if flung.is_some() || animation.fall > 0.0 && !health.is_alive() {
            return vec![playing(Fall, looping)];
        }
        if !health.is_alive() {
            return vec![playing(Die, Elapsed(animation.secs_dead))];
        }
        if modifiers.is_stunned || poise.is_some_and(Poise::is_staggered) {
            return vec![playing(Stagger, looping)];
        }
        let walking = (animation.velocity.length() / FULL_WALK_SPEED).min(1.0) * f32::from(motion.dash.is_none());
        // Wings beat on however slowly a flier moves.
        let cycle = if modifiers.flies() { looping } else { Elapsed(animation.distance_walked / WALK_CYCLE_SPEED) };
        let mut clips = vec![
            PlayingClip { weight: 1.0 - walking, ..playing(Idle, looping) },
            PlayingClip { weight: walking, ..playing(Walk, cycle) },
        ];
        let of_mob = kind.mob(self.content).zip(ai).and_then(|(mob, ai)| match ai.phase {
            AiPhase::Asleep => Some((Entrance, 0.0)),
            AiPhase::Waking(left) => {
                Some((Entrance, 1.0 - left.secs() / waking_time(self.content, mob, is_summoned).secs().max(0.01)))
            }
            _ => ai.winding_up(mob).map(|(attack, left)| (WindUp, 1.0 - left.secs() / attack.windup.0)),
        });
        let stretched = [
            of_mob,
            weapons.filter(|weapons| weapons.charge > 0.0).map(|weapons| (WindUp, weapons.charge)),
            (weapons.is_some() && animation.recoil > 0.0).then_some((Attack, 1.0 - animation.recoil)),
            motion.dash.map(|dash| (Roll, dash.progress())),
            (animation.kick > 0.0).then_some((Kick, 1.0 - animation.kick)),
        ];
        clips.extend(stretched.into_iter().flatten().map(|(name, progress)| playing(name, Progress(progress))));
        let timed = [
            (Hurt, animation.since_hurt),
            (Attack, animation.since_attack),
            (PhaseChange, animation.since_phase_change),
        ];
        clips.extend(timed.into_iter().filter_map(|(name, secs)| Some(playing(name, Elapsed(secs?)))));
        clips
    }
}
