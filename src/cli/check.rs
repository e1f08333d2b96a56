//! `microrogue check`: loads all content, generates a trial floor of each level, and prints every error and warning.

use std::io::{self, Write};

use annotate_snippets::Level;
use clap::Args;
use serde::Serialize;

use super::{CliError, FolderOptions, OutputFormat};
use crate::content::defs::{
    ChallengeDef, CharacterDef, EliteDef, Faction, MobDef, PairDef, PropDef, RelicClass, RelicDef, ScrollDef, Template,
    Unlock, WeaponDef,
};
use crate::content::{Content, Diagnostic};
use crate::dungeon;

#[derive(Args)]
pub(super) struct CheckArgs {
    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    format: OutputFormat,
}

/// The result of a check, in the form that `--format json` prints.
#[derive(Serialize)]
struct CheckReport<'a> {
    errors: &'a [Diagnostic],
    warnings: &'a [Diagnostic],
    counts: ContentCounts,
}

/// How many definitions of each kind there are. All zero if the content does not load.
#[derive(Default, Serialize)]
struct ContentCounts {
    levels: usize,
    /// Templates.
    rooms: usize,
    /// Props.
    decorators: usize,
    enemies: usize,
    bosses: usize,
    weapons: usize,
    relics: usize,
    scrolls: usize,
    characters: usize,
    pairs: usize,
    curses: usize,
    elites: usize,
    set_pieces: usize,
    feats: usize,
    challenges: usize,
}

impl ContentCounts {
    fn of(content: &Content) -> Self {
        let bosses = content.all::<MobDef>().filter(|(_, mob)| mob.is_boss()).count();
        let count_relics = |class| content.all::<RelicDef>().filter(|(_, relic)| relic.class == class).count();
        Self {
            levels: content.levels().len(),
            rooms: content.all::<Template>().count(),
            decorators: content.all::<PropDef>().count(),
            enemies: content
                .all::<MobDef>()
                .filter(|(_, mob)| !mob.is_boss() && mob.faction == Faction::Enemies)
                .count(),
            bosses,
            weapons: content.all::<WeaponDef>().count(),
            characters: content.all::<CharacterDef>().count(),
            relics: count_relics(RelicClass::Ordinary) + count_relics(RelicClass::Capstone),
            curses: count_relics(RelicClass::Curse),
            pairs: content.all::<PairDef>().count(),
            elites: content.all::<EliteDef>().count(),
            set_pieces: content.all::<Template>().filter(|(_, room)| room.is_handmade()).count(),
            feats: content.all::<Unlock>().count(),
            challenges: content.all::<ChallengeDef>().count(),
            scrolls: content.all::<ScrollDef>().count(),
        }
    }
}

impl CheckArgs {
    pub fn run(self, folders: &FolderOptions) -> Result<(), CliError> {
        let sources = folders.layers().read();
        let loaded = sources.load().and_then(dungeon::check_levels);
        let warnings = loaded.iter().flat_map(|content| [content.warnings().to_vec(), content.language_warnings()]);
        let warnings: Vec<_> = warnings.flatten().collect();
        let report = match &loaded {
            Ok(content) => CheckReport { errors: &[], warnings: &warnings, counts: ContentCounts::of(content) },
            Err(error) => {
                CheckReport { errors: &error.errors, warnings: sources.skipped(), counts: ContentCounts::default() }
            }
        };
        let printed = self.print(&report);
        match loaded {
            Ok(_) => Ok(printed?),
            Err(error) if self.format == OutputFormat::Text => Err(error.into()),
            Err(_) => Err(CliError::ContentAlreadyReported),
        }
    }

    fn print(&self, report: &CheckReport) -> io::Result<()> {
        if self.format == OutputFormat::Json {
            return writeln!(io::stdout(), "{}", serde_json::to_string(report)?);
        }
        for warning in report.warnings {
            super::print_to_stderr(warning.render(Level::WARNING) + "\n");
        }
        if !report.errors.is_empty() {
            return Ok(());
        }
        let ContentCounts {
            levels,
            rooms,
            decorators,
            enemies,
            bosses,
            weapons,
            relics,
            scrolls,
            characters,
            pairs,
            curses,
            elites,
            set_pieces,
            feats,
            challenges,
        } = report.counts;
        writeln!(
            io::stdout(),
            "No errors. Warnings: {}\nLevels: {levels}, rooms: {rooms}, decorators: {decorators}, enemies: {enemies}, \
             bosses: {bosses}, weapons: {weapons}, relics: {relics}, scrolls: {scrolls}, characters: {characters}, \
             pairs: {pairs}, curses: {curses}, elites: {elites}, set pieces: {set_pieces}, feats: {feats}, \
             challenges: {challenges}",
            report.warnings.len(),
        )
    }
}
