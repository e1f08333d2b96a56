//! The options shared by the commands that start a run.

use clap::Args;

use crate::content::Content;
use crate::dungeon::Seed;
use crate::sim::RunConfig;

/// Which floors a run is on, and who plays them.
#[derive(Args, Default)]
pub(super) struct RunOptions {
    /// Play this level alone [default: one level of each depth, in order]
    #[arg(long, value_name = "L")]
    level: Option<String>,
    /// Take the stairs to these levels [default: the player chooses, or the bot by the seed]
    #[arg(long, value_name = "L1,L2,...", value_delimiter = ',', conflicts_with = "level")]
    route: Vec<String>,
    /// Start in this room of the level: a template such as prison/chapel, or a designation such as boss
    #[arg(long, value_name = "ROOM", requires = "level")]
    room: Option<String>,
    /// Play this character, such as gunner, pyromancer, knight or porter [default: gunner]
    #[arg(long, value_name = "C")]
    character: Option<String>,
    /// How many play; a third and a fourth play the first one's character
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// The second player's character; it makes two players [default: the same as the first]
    #[arg(long, value_name = "C")]
    partner: Option<String>,
    /// Play by a challenge's rules, such as bare_rooms; may be repeated
    #[arg(long, value_name = "NAME")]
    rules: Vec<String>,
    /// Play with the Repairs up to this rung
    #[arg(long, value_name = "N", default_value_t = 0)]
    repairs: u32,
    /// Start with this weapon, relic or scroll; may be repeated
    #[arg(long = "with", value_name = "ITEM")]
    items: Vec<String>,
}

impl RunOptions {
    /// The config with only the players that the options name, and the number of players on all machines.
    #[cfg(feature = "online")]
    pub fn local_config(&self, content: &Content, seed: Seed) -> (RunConfig, usize) {
        let config =
            RunConfig { partner: self.partner.clone(), more_partners: Vec::new(), ..self.config(content, seed) };
        (config, self.players.into())
    }

    pub fn config(&self, content: &Content, seed: Seed) -> RunConfig {
        let first_player_character =
            || self.character.clone().unwrap_or_else(|| content.name(content.rules().character).into());
        let partner = self.partner.clone().or((self.players > 1).then(first_player_character));
        let more_partners = (2..self.players).map(|_| first_player_character()).collect();
        RunConfig {
            more_partners,
            rules: self.rules.clone(),
            repairs: self.repairs,
            items: self.items.clone(),
            level: self.level.clone(),
            route: self.route.clone(),
            room: self.room.clone(),
            character: self.character.clone(),
            partner,
            ..RunConfig::new(seed)
        }
    }
}
