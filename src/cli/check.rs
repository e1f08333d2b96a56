//! `microrogue check`.

use std::io::{self, Write};

use annotate_snippets::Level;
use clap::Args;
use serde::Serialize;

use super::{Failure, Folders, Format};
use crate::content::defs::{CharacterDef, LevelDef, MobDef, PropDef, RelicDef, ScrollDef, Template, WeaponDef};
use crate::content::{Content, Diagnostic, Diagnostics};
use crate::dungeon::{self, GenerateError, Seed};

/// Each level must give a floor for one of this many seeds.
const TRIAL_SEEDS: u64 = 2;

#[derive(Args)]
pub(super) struct Check {
    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Findings<'a> {
    errors: &'a [Diagnostic],
    warnings: &'a [Diagnostic],
    counts: Counts,
}

/// All zero if the content does not load.
#[derive(Default, Serialize)]
struct Counts {
    levels: usize,
    rooms: usize,
    decorators: usize,
    enemies: usize,
    bosses: usize,
    weapons: usize,
    relics: usize,
    scrolls: usize,
    characters: usize,
}

impl Counts {
    fn of(content: &Content) -> Self {
        let bosses = content.all::<MobDef>().filter(|(_, mob)| mob.is_boss()).count();
        Self {
            levels: content.all::<LevelDef>().count(),
            rooms: content.all::<Template>().count(),
            decorators: content.all::<PropDef>().count(),
            enemies: content.all::<MobDef>().count() - bosses,
            bosses,
            weapons: content.all::<WeaponDef>().count(),
            characters: content.all::<CharacterDef>().count(),
            relics: content.all::<RelicDef>().count(),
            scrolls: content.all::<ScrollDef>().count(),
        }
    }
}

/// Finds levels whose steps cannot all be placed, which only trying can tell.
fn try_levels(content: Content) -> Result<Content, Diagnostics> {
    let failures = content.levels().into_iter().filter_map(|level| {
        let causes = (1..=TRIAL_SEEDS).map(|seed| match dungeon::generate(&content, level, &Seed::from(seed)) {
            Err(GenerateError::NoLayout { cause }) => Some(*cause),
            _ => None,
        });
        causes.collect::<Option<Vec<_>>>()?.into_iter().next()
    });
    Diagnostics::check(failures.collect())?;
    Ok(content)
}

impl Check {
    pub fn run(self, folders: &Folders) -> Result<(), Failure> {
        let sources = folders.layers().read();
        let loaded = sources.load().and_then(try_levels);
        let findings = match &loaded {
            Ok(content) => Findings { errors: &[], warnings: content.warnings(), counts: Counts::of(content) },
            Err(failure) => {
                Findings { errors: &failure.errors, warnings: sources.skipped(), counts: Counts::default() }
            }
        };
        let printed = self.print(&findings);
        match loaded {
            Ok(_) => Ok(printed?),
            Err(failure) if self.format == Format::Text => Err(failure.into()),
            Err(_) => Err(Failure::Other("the content has errors".into())),
        }
    }

    fn print(&self, findings: &Findings) -> io::Result<()> {
        if self.format == Format::Json {
            return writeln!(io::stdout(), "{}", serde_json::to_string(findings)?);
        }
        for warning in findings.warnings {
            super::tell(warning.render(Level::WARNING) + "\n");
        }
        if !findings.errors.is_empty() {
            return Ok(());
        }
        let Counts { levels, rooms, decorators, enemies, bosses, weapons, relics, scrolls, characters } =
            findings.counts;
        writeln!(
            io::stdout(),
            "No errors. Warnings: {}\nLevels: {levels}, rooms: {rooms}, decorators: {decorators}, enemies: {enemies}, \
             bosses: {bosses}, weapons: {weapons}, relics: {relics}, scrolls: {scrolls}, characters: {characters}",
            findings.warnings.len(),
        )
    }
}
