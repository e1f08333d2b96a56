//! Decides what the names in a map stand for: by the user's table, or else by the names in the content.

use std::collections::BTreeMap;
use std::path::Path;

use super::ImportError;
use super::map::{MapError, ReadBudget};
use crate::content::defs::{MobDef, PickupDef, PropDef, Spot, TileDef, WeaponDef};
use crate::content::syntax::to_ron;
use crate::content::{Content, Def, Id, did_you_mean};

const SPOT: &str = "spot";
/// The kinds of thing that a name can stand for, in the order in which they are tried for an object.
const KINDS: [&str; 6] = [SPOT, PropDef::KIND, MobDef::KIND, PickupDef::KIND, WeaponDef::KIND, TileDef::KIND];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum CellMeaning {
    Ignore,
    Tile(Id<TileDef>),
    Spot(Spot),
    /// The RON text of the legend's entry for a prop.
    Prop(String),
    /// The RON text of what spawns in an area.
    Spawn(String),
}

/// What the names in a map stand for.
#[derive(Default)]
pub(crate) struct Mapping {
    /// By the plain form of each name.
    table: BTreeMap<String, CellMeaning>,
}

/// `name` without case, spaces, `_` and `-`, so that `PowderKeg` matches `powder_keg`.
fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-'], "")
}

/// What `name` is called in the content. It may start with its kind, as in `prop:torch`, and be in the plural.
fn look_up(content: &Content, name: &str, is_object: bool) -> Option<CellMeaning> {
    let (kinds, name): (Vec<_>, _) = match name.split_once(':') {
        Some((kind, name)) => (KINDS.into_iter().filter(|other| *other == plain(kind)).collect(), name),
        None if is_object => (KINDS.into(), name),
        None => ([TileDef::KIND].into_iter().chain(KINDS).collect(), name),
    };
    let in_kind = |kind: &str, is_it: &dyn Fn(&str) -> bool| {
        if kind == SPOT {
            return Spot::ALL.into_iter().find(|spot| is_it(spot.name())).map(CellMeaning::Spot);
        }
        let found = content.names()[kind].iter().find(|other| is_it(other))?;
        Some(match kind {
            TileDef::KIND => CellMeaning::Tile(content.id_of(found)?),
            PropDef::KIND => CellMeaning::Prop(format!("Prop({})", to_ron(found))),
            MobDef::KIND => CellMeaning::Spawn(format!("Mob({})", to_ron(found))),
            PickupDef::KIND => CellMeaning::Spawn(format!("Pickup({})", to_ron(found))),
            _ => CellMeaning::Spawn(format!("Weapon({})", to_ron(found))),
        })
    };
    let wanted = plain(name);
    let singular =
        wanted.strip_suffix("ies").map(|stem| format!("{stem}y")).or(wanted.strip_suffix('s').map(String::from));
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|other| other == name, &|other| plain(other) == wanted, &|other| Some(plain(other)) == singular];
    tests.into_iter().find_map(|is_it| kinds.iter().find_map(|kind| in_kind(kind, is_it)))
}

impl Mapping {
    /// Reads a RON or JSON map from names in the map to names in the content, or to `"ignore"`.
    pub fn read(file: &Path, content: &Content) -> Result<Self, ImportError> {
        let failed = |cause| ImportError { file: file.into(), cause };
        let text = ReadBudget::default().read_text(file).map_err(failed)?;
        let written: BTreeMap<String, String> = ron::from_str(&text).map_err(|error| {
            let (line, cause) = (error.span.start.line, error.code);
            failed(MapError::Invalid(format!("line {line}: {cause}; expected a table such as {{\"Solid\": \"wall\"}}")))
        })?;
        Self::new(written, content).map_err(|message| failed(MapError::Invalid(message)))
    }

    pub fn new(written: BTreeMap<String, String>, content: &Content) -> Result<Self, String> {
        let entry = |(name, target): (String, String)| {
            let meaning =
                if plain(&target) == "ignore" { Some(CellMeaning::Ignore) } else { look_up(content, &target, false) };
            meaning.map(|meaning| (plain(&name), meaning)).ok_or_else(|| {
                let known = KINDS[1..].iter().flat_map(|kind| &content.names()[kind]).map(String::as_str);
                let hint = did_you_mean(&target, known.chain(Spot::ALL.map(Spot::name)));
                format!("`{name}` is mapped to `{target}`, which is no tile, spot, prop, mob, pickup or weapon{hint}")
            })
        };
        Ok(Self { table: written.into_iter().map(entry).collect::<Result<_, _>>()? })
    }

    /// Every name that a table can map to.
    pub fn targets(content: &Content) -> Vec<String> {
        let of_kind = |kind: &'static str| content.names()[kind].iter().map(move |name| format!("{kind}:{name}"));
        let spots = Spot::ALL.map(|spot| format!("{SPOT}:{}", spot.name()));
        let others = KINDS[1..].iter().rev().copied().flat_map(of_kind);
        ["ignore".to_owned()].into_iter().chain(spots).chain(others).collect()
    }

    /// The meaning of a cell called `names` in the layer called `layer`. The layer's name counts last, and only for a
    /// cell that has no name of its own, or if it is in the table.
    pub(super) fn meaning(
        &self,
        content: &Content,
        names: &[String],
        layer: &str,
        is_object: bool,
    ) -> Option<CellMeaning> {
        let in_table = |name: &str| self.table.get(&plain(name)).cloned();
        let is_number = |name: &String| name.rsplit_once(':').is_some_and(|(_, id)| id.parse::<u64>().is_ok());
        let layer_meaning = in_table(layer);
        (names.iter().find_map(|name| in_table(name)))
            .or(layer_meaning.clone().filter(|meaning| *meaning == CellMeaning::Ignore))
            .or_else(|| names.iter().find_map(|name| look_up(content, name, is_object)))
            .or(layer_meaning)
            .or_else(|| if names.iter().all(is_number) { look_up(content, layer, is_object) } else { None })
    }
}
