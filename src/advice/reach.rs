//! Works out which definitions a run can meet, and how one that it cannot could be met.

use std::collections::{BTreeMap, BTreeSet};

use super::{Adviser, Fault, Finding, Suggestion};
use crate::content::defs::*;
use crate::content::schema::{ContentSchema, ValueType};
use crate::content::syntax::{RonDocument, to_ron};
use crate::content::{Content, Def, DefName, Id};

/// The kinds that are reported if they are never met.
const REPORTED: [&str; 8] = [
    MobDef::KIND,
    WeaponDef::KIND,
    RelicDef::KIND,
    ScrollDef::KIND,
    PickupDef::KIND,
    PropDef::KIND,
    Template::KIND,
    LevelDef::KIND,
];

pub(super) struct ReachMap {
    anywhere: BTreeSet<DefName>,
    /// What each level of the campaign leads to, in order of depth.
    by_level: Vec<(Id<LevelDef>, BTreeSet<DefName>)>,
}

impl ReachMap {
    pub fn of(content: &Content) -> Self {
        let edges: BTreeMap<_, _> = content.def_names().map(|def| (def.clone(), leads_to(content, &def))).collect();
        let reached_from = |mut pending: Vec<DefName>| {
            let mut reached = BTreeSet::new();
            while let Some(def) = pending.pop() {
                if !reached.contains(&def) {
                    pending.extend(edges[&def].iter().cloned());
                    reached.insert(def);
                }
            }
            reached
        };
        let kinds = [Rules::KIND, CharacterDef::KIND, ChallengeDef::KIND, EliteDef::KIND, ResidentDef::KIND];
        let capstones = content.all::<RelicDef>().filter(|(_, relic)| relic.class == RelicClass::Capstone);
        let tagged = prop_choices(content)
            .filter(|choice| matches!(choice, PropChoice::Tag(_)))
            .flat_map(|choice| choice.props(content));
        let mut roots: Vec<_> = content.def_names().filter(|def| kinds.contains(&def.kind)).collect();
        roots.extend(content.campaign_levels().map(|(id, _)| content.def_name(id)));
        roots.extend(capstones.map(|(id, _)| content.def_name(id)).chain(tagged.map(|&id| content.def_name(id))));
        let by_level = content.campaign_levels().map(|(id, _)| (id, reached_from(vec![content.def_name(id)])));
        Self { by_level: by_level.collect(), anywhere: reached_from(roots) }
    }

    pub fn first_level_with(&self, def: &DefName) -> Option<Id<LevelDef>> {
        self.by_level.iter().find(|(_, reached)| reached.contains(def)).map(|&(level, _)| level)
    }

    pub fn has(&self, level: Id<LevelDef>, def: &DefName) -> bool {
        self.by_level.iter().any(|(other, reached)| *other == level && reached.contains(def))
    }
}

/// The collections or tables that `def` joins, each with its weight.
fn joins_of(content: &Content, def: &DefName) -> Vec<(DefName, u32)> {
    fn list<T: Def>(content: &Content, joins: &Joins<T>) -> Vec<(DefName, u32)> {
        joins.iter().map(|(&id, weight)| (content.def_name(id), weight.0)).collect()
    }
    let name = def.name.as_str();
    let item = match def.kind {
        MobDef::KIND => {
            return content.id_of::<MobDef>(name).map(|id| list(content, &content[id].joins)).unwrap_or_default();
        }
        Template::KIND => {
            return content.id_of::<Template>(name).map(|id| list(content, &content[id].joins)).unwrap_or_default();
        }
        WeaponDef::KIND => content.id_of(name).map(ItemId::Weapon),
        RelicDef::KIND => content.id_of(name).map(ItemId::Relic),
        ScrollDef::KIND => content.id_of(name).map(ItemId::Scroll),
        PickupDef::KIND => content.id_of(name).map(ItemId::Pickup),
        _ => None,
    };
    item.map(|item| list(content, item.label(content).joins)).unwrap_or_default()
}

/// What a run that meets `def` may meet next.
fn leads_to(content: &Content, def: &DefName) -> Vec<DefName> {
    let name = def.name.as_str();
    let joins = joins_of(content, def);
    let named = content.references_of(def).map(|(to, _)| to).filter(|to| joins.iter().all(|(joined, _)| joined != to));
    match def.kind {
        EnemyCollection::KIND if let Some(id) = content.id_of::<EnemyCollection>(name) => {
            content[id].members().map(|(mob, _)| content.def_name(mob)).collect()
        }
        LootTable::KIND if let Some(id) = content.id_of::<LootTable>(name) => {
            let def_of = |loot| match loot {
                Loot::Weapon(id) => Some(content.def_name(id)),
                Loot::Pickup(id) => Some(content.def_name(id)),
                Loot::Relic(id) => Some(content.def_name(id)),
                Loot::Scroll(id) => Some(content.def_name(id)),
                Loot::Prop(id) => Some(content.def_name(id)),
                Loot::Table(id) => Some(content.def_name(id)),
                Loot::Nothing => None,
            };
            content[id].0.iter().filter(|(_, weight)| weight.0 > 0).filter_map(|(&loot, _)| def_of(loot)).collect()
        }
        // A room is met if some level could place it, and not merely because a collection lists it.
        LevelDef::KIND if let Some(id) = content.id_of::<LevelDef>(name) => {
            named.chain(content[id].catalogue.templates().map(|room| content.def_name(room))).collect()
        }
        RoomCollection::KIND => Vec::new(),
        // A room only says which boss it is made for.
        Template::KIND => named.filter(|to| to.kind != EnemyCollection::KIND).collect(),
        _ => named.collect(),
    }
}

impl Adviser {
    pub(super) fn never_met(&self, def: &DefName) -> Option<Finding> {
        if !REPORTED.contains(&def.kind) || self.reach.anywhere.contains(def) {
            return None;
        }
        let joins = joins_of(&self.content, def);
        let cause = match (joins.iter().find(|(_, weight)| *weight > 0), self.content.users_of(def).first()) {
            (Some((collection, _)), _) if def.kind == Template::KIND && self.reach.anywhere.contains(collection) => {
                format!(
                    "no step of a level that draws from \"{}\" places a room of its designation and size",
                    collection.name
                )
            }
            (Some((collection, _)), _) => format!("no level draws the {collection}"),
            (None, _) if !joins.is_empty() => "its weight in `joins` is 0".into(),
            _ if def.kind == LevelDef::KIND => "its depth is 0, so it is on no route".into(),
            (None, Some(user)) => format!("it is named by the {user}, but no run gets it from there"),
            (None, None) => "nothing names it, and it joins nothing".into(),
        };
        Some(self.finding(def, Fault::NeverMet, format!("is never met: {cause}"), self.suggest_join(def)))
    }

    /// Has `def` also join what the game's own of its kind are in.
    fn suggest_join(&self, def: &DefName) -> Option<Suggestion> {
        let (collection, weight) = self.usual_collection(def)?;
        let mut joins: BTreeMap<_, _> =
            joins_of(&self.content, def).into_iter().map(|(to, weight)| (to.name, weight)).collect();
        joins.insert(collection, weight);
        let entries: Vec<_> = joins.iter().map(|(name, weight)| format!("{}: {weight}", to_ron(name))).collect();
        let joins = format!("{{{}}}", entries.join(", "));
        let document = RonDocument::parse(self.content.text_of(def)?)?;
        let schema = ContentSchema::get();
        let ValueType::Struct(fields) = schema.resolve(schema.kind_type(def.kind)) else { return None };
        let order: Vec<_> = fields.iter().map(|field| field.name.as_str()).collect();
        let after = document.text_with(document.root().set("joins", Some(&joins), &order));
        let is_met = ReachMap::of(&self.content_with(def, &after)?).anywhere.contains(def);
        is_met.then(|| Suggestion {
            description: format!("joins: {joins} makes it appear (tried)"),
            def: def.clone(),
            before: document.text().into(),
            after,
            offset: document.root().get("joins").map(|joins| joins.span().start),
        })
    }

    fn usual_collection(&self, def: &DefName) -> Option<(String, u32)> {
        let content = &self.content;
        match def.kind {
            Template::KIND => {
                Some((content.first_collection(content[content.id_of::<Template>(&def.name)?].designation)?.into(), 1))
            }
            MobDef::KIND => {
                let is_boss = content[content.id_of::<MobDef>(&def.name)?].is_boss();
                let tables = content[content.first_level()].contents.iter().filter_map(|(_, total)| match &total.of {
                    TotalKind::Bosses(table) if is_boss && total.rooms.contains(&Designation::Boss) => Some(table),
                    TotalKind::Enemies(table) if !is_boss => Some(table),
                    _ => None,
                });
                let (&collection, _) = tables.flat_map(|table| table.iter()).next()?;
                Some((content.name(collection).into(), 1))
            }
            _ => {
                let peers = self.game.names()[def.kind].iter().map(|name| DefName::new(def.kind, name));
                let mut joins: Vec<_> = peers.flat_map(|peer| joins_of(&self.game, &peer)).collect();
                joins.sort();
                let most = joins.chunk_by(|one, other| one.0 == other.0).max_by_key(|same| same.len())?;
                Some((most[0].0.name.clone(), most[most.len() / 2].1))
            }
        }
    }
}
