//! The passes of a load: list every definition, read each one, then check them together.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::conflicts::{self, Replaced};
use super::defs::*;
use super::scope::{self, Mention, Names, Notes, Place, Problem, Unread};
use super::source::SourceFile;
use super::tables::{HOMES, Home, Loaded, Tables};
use super::text::nfc;
use super::{Content, Def, Diagnostic, Diagnostics, Entries, Sources, check};

/// Where a definition is written.
#[derive(Clone)]
pub(super) struct Entry {
    /// Its name or, in a file of its own, the start of the file.
    pub title: Place,
    body: Place,
    /// The definitions that it names.
    pub mentions: Vec<Mention>,
}

/// Every definition by kind, in order of name.
pub(super) type Index = BTreeMap<&'static str, Vec<Entry>>;

pub(super) fn load(sources: &Sources) -> Result<Content, Diagnostics> {
    let files = &sources.files;
    let mut errors = sources.unreadable.clone();
    let mut listing = Listing { files, broken: !errors.is_empty(), ..Listing::default() };
    (0..files.len()).for_each(|file| listing.list(file));
    let Listing { mut found, replaced, problems, broken, .. } = listing;
    if broken {
        // The names in a broken file are unknown, so reading on would blame the files that use them.
        errors.extend(Diagnostic::all(&problems, files));
        return Err(Diagnostics::check(errors).expect_err("a broken file has an error"));
    }

    let (mut names, mut index) = (Names::new(), Index::new());
    for &(kind, _) in HOMES {
        let (named, entries) = found.remove(kind).unwrap_or_default().into_iter().unzip();
        names.insert(kind, named);
        index.insert(kind, entries);
    }
    let mut reader = Reader { files, names: Arc::new(names), index, problems };
    let tables = Tables::read(&mut reader);
    let Reader { names, index, mut problems, .. } = reader;
    let diagnose = |problems: &[Problem]| Diagnostic::all(problems, files);

    problems.extend(check::cycles(&names, &index));
    problems.extend(check::second_rules(&index, files));
    Diagnostics::check(check::essentials(&index))?;
    // An unknown name stands as index 0, so the checks below would speak of the wrong definition.
    Diagnostics::check(diagnose(&problems))?;
    let mut tables = tables.expect("a definition that cannot be read has a problem");
    RoomCollection::gather(unshared(&mut tables.room_collections), &tables.templates);
    EnemyCollection::gather(unshared(&mut tables.enemy_collections), &tables.mobs);
    let loot = unshared(&mut tables.loot);
    LootTable::gather(loot, &tables.weapons, Loot::Weapon, |weapon| &weapon.joins);
    LootTable::gather(loot, &tables.relics, Loot::Relic, |relic| &relic.joins);
    LootTable::gather(loot, &tables.scrolls, Loot::Scroll, |scroll| &scroll.joins);
    LootTable::gather(loot, &tables.pickups, Loot::Pickup, |pickup| &pickup.joins);
    let mut content = Content(Arc::new(Loaded {
        files: files.as_slice().into(),
        names,
        tags: gather_tags(&tables.props),
        tables,
        effect_lists: Vec::new(),
        warnings: Vec::new(),
    }));
    let (list_names, lists) = number_effects(&content);
    let loaded = unshared(&mut content.0);
    Arc::make_mut(&mut loaded.names).insert(Effects::KIND, list_names);
    loaded.effect_lists = lists;
    let mut problems = check::errors(&content, &index);
    problems.extend(conflicts::errors(&content, &index));
    let catalogues: Vec<_> =
        content.all::<LevelDef>().map(|(_, level)| level.prepare(&content, &mut problems)).collect();
    Diagnostics::check(diagnose(&problems))?;
    for (level, catalogue) in unshared(&mut unshared(&mut content.0).tables.levels).iter_mut().zip(catalogues) {
        level.catalogue = catalogue;
    }
    let mut warnings = conflicts::clashes(&content, &index, &replaced);
    warnings.extend(content.all::<Sprite>().flat_map(|(_, sprite)| sprite.warnings.iter().cloned()));
    warnings.extend(check::warnings(&content, &index));
    unshared(&mut content.0).warnings = sources.skipped().iter().cloned().chain(diagnose(&warnings)).collect();
    Ok(content)
}

fn unshared<T: ?Sized>(part: &mut Arc<T>) -> &mut T {
    Arc::get_mut(part).expect("the content is not shared yet")
}

/// The first pass, which checks syntax and finds the name of every definition.
#[derive(Default)]
struct Listing<'a> {
    files: &'a [SourceFile],
    found: BTreeMap<&'static str, BTreeMap<String, Entry>>,
    replaced: Vec<Replaced>,
    problems: Vec<Problem>,
    broken: bool,
}

impl Listing<'_> {
    fn list(&mut self, index: usize) {
        let file = &self.files[index];
        let whole = Place::whole(index, &file.text);
        let start = Place { file: index, bytes: 0..0 };
        match Home::of(&file.path) {
            Some((kind, None)) => {
                for (name, Unread(body)) in self.syntax::<Entries<String, Unread>>(&whole).unwrap_or_default().0 {
                    self.define(kind, nfc(&name.value).into_owned(), name.place, body);
                }
            }
            Some((kind, Some(name))) => {
                if file.path.ends_with(".ron") {
                    self.syntax::<serde::de::IgnoredAny>(&whole);
                }
                self.define(kind, name.into(), start, whole);
            }
            None => self.problems.push(Problem::new(&start, Home::none_for(&file.path))),
        }
    }

    fn syntax<T: DeserializeOwned>(&mut self, place: &Place) -> Option<T> {
        let (value, notes) = scope::read(&Arc::default(), &self.files[place.file].text, place);
        self.broken |= value.is_none();
        self.problems.extend(notes.problems);
        value
    }

    fn define(&mut self, kind: &'static str, name: String, title: Place, body: Place) {
        let entry = Entry { title: title.clone(), body, mentions: Vec::new() };
        let Some(earlier) = self.found.entry(kind).or_default().insert(name.clone(), entry) else { return };
        if earlier.title.file == title.file {
            return;
        }
        let (file, other) = (&self.files[title.file], &self.files[earlier.title.file]);
        if other.layer == file.layer && other.is_misplaced == file.is_misplaced {
            self.problems.push(Problem::new(&title, format!("the {kind} `{name}` is also defined in {}", other.shown)));
        } else {
            self.replaced.push(Replaced { kind, name, title: earlier.title });
        }
    }
}

/// The second pass, which reads definitions now that every name is known.
pub(super) struct Reader<'a> {
    files: &'a [SourceFile],
    names: Arc<Names>,
    index: Index,
    problems: Vec<Problem>,
}

impl Reader<'_> {
    pub fn ron<T: Def + DeserializeOwned>(&mut self) -> Option<Vec<T>> {
        let names = self.names.clone();
        self.each(|text, place| scope::read(&names, text, place))
    }

    pub fn svg<T: Def + From<Sprite>>(&mut self) -> Option<Vec<T>> {
        self.each(|text, place| match Sprite::parse(text, place) {
            Ok(sprite) => (Some(sprite.into()), Notes::default()),
            Err(problem) => (None, Notes { problems: vec![problem], ..Notes::default() }),
        })
    }

    /// A room's picture is written in the glyphs of tiles, so it is read against them.
    pub fn rooms<T: Def + From<Template>>(&mut self) -> Option<Vec<T>> {
        let names = self.names.clone();
        let tiles = self.index[TileDef::KIND]
            .iter()
            .map(|Entry { body, .. }| scope::read(&names, &self.files[body.file].text, body).0);
        let tiles: Option<Vec<TileDef>> = tiles.collect();
        self.each(|text, place| {
            let (raw, mut notes) = scope::read::<RawTemplate>(&names, text, place);
            let template = raw
                .zip(tiles.as_deref())
                .and_then(|(raw, tiles)| raw.build(tiles, ReportLevel::FirstOfEachKind, &mut notes.problems));
            (template.map(T::from), notes)
        })
    }

    fn each<T: Def>(&mut self, read: impl Fn(&str, &Place) -> (Option<T>, Notes)) -> Option<Vec<T>> {
        let entries = self.index.get_mut(T::KIND).expect("every kind is listed");
        let values = entries.iter_mut().map(|entry| {
            let (value, notes) = read(&self.files[entry.body.file].text, &entry.body);
            self.problems.extend(notes.problems);
            entry.mentions = notes.mentions;
            value
        });
        // Collected twice, so that one failure does not keep the rest from being read.
        values.collect::<Vec<_>>().into_iter().collect()
    }
}
