//! Gives every list of effects in the content an id, by which the simulation's state refers to it.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::{
    ChallengeDef, CharacterDef, Effect, EliteDef, GasDef, ItemId, LevelDef, MobDef, Modifier, PairDef, PickupDef,
    PropDef, RelicDef, ScrollDef, ShotDef, StatusDef, TileDef, Trigger, WeaponDef,
};
use crate::content::{Content, Def, Id};

/// A list of effects, which happen in order.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Vec<Effect>")]
pub(crate) struct Effects(Arc<List>);

/// The data that all clones of an [`Effects`] share.
#[derive(Debug, Default)]
struct List {
    effects: Vec<Effect>,
    /// The list's id, and the item that defines it. Both are set at the end of loading.
    identity: OnceLock<(Id<Effects>, Option<ItemId>)>,
}

impl Effects {
    pub fn id(&self) -> Id<Self> {
        self.0.identity.get().expect("loading numbers every list of effects").0
    }

    /// The item whose counters the effects use.
    pub fn item(&self) -> Option<ItemId> {
        self.0.identity.get()?.1
    }
}

impl From<Vec<Effect>> for Effects {
    fn from(effects: Vec<Effect>) -> Self {
        Self(Arc::new(List { effects, identity: OnceLock::new() }))
    }
}

impl Deref for Effects {
    type Target = [Effect];

    fn deref(&self) -> &[Effect] {
        &self.0.effects
    }
}

impl<'a> IntoIterator for &'a Effects {
    type Item = &'a Effect;
    type IntoIter = std::slice::Iter<'a, Effect>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl PartialEq for Effects {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

/// Numbers every list, and gives their names and the lists themselves in order of id.
/// A list is named by its definition and its position in that definition, as in `mob rat #2`.
pub(in crate::content) fn number_effects(content: &Content) -> (Vec<String>, Vec<Effects>) {
    let mut collector = ListCollector { content, lists: Vec::new() };
    for (id, def) in content.all::<CharacterDef>() {
        collector.add(id, None, [], &def.triggers, &def.modifiers);
    }
    for (id, def) in content.all::<MobDef>() {
        let states = &def.behaviour.states;
        let attacks = states.iter().flat_map(|state| state.attacks.iter().chain(&state.opening));
        let steps = attacks.flat_map(|attack| &attack.steps).map(|step| &step.effects);
        collector.add(
            id,
            None,
            steps,
            &def.triggers,
            def.modifiers.iter().chain(states.iter().flat_map(|state| &state.modifiers)),
        );
    }
    for (id, def) in content.all::<WeaponDef>() {
        collector.add(id, Some(ItemId::Weapon(id)), [&def.effects], &def.triggers, &def.modifiers);
    }
    for (id, def) in content.all::<RelicDef>() {
        collector.add(id, Some(ItemId::Relic(id)), [], &def.triggers, &def.modifiers);
    }
    for (id, def) in content.all::<ScrollDef>() {
        collector.add(id, Some(ItemId::Scroll(id)), [&def.effects], &[], []);
    }
    content.all::<PairDef>().for_each(|(id, def)| collector.add(id, None, [], &def.triggers, &def.modifiers));
    content.all::<EliteDef>().for_each(|(id, def)| collector.add(id, None, [], &def.triggers, &def.modifiers));
    for (id, def) in content.all::<ChallengeDef>() {
        let triggers = def.all_abilities().into_iter().flat_map(|abilities| &abilities.triggers);
        collector.add(
            id,
            None,
            [],
            triggers,
            def.all_abilities().into_iter().flat_map(|abilities| &abilities.modifiers),
        );
    }
    for (id, def) in content.all::<GasDef>() {
        collector.add(id, None, def.reactions.iter().map(|(_, effects)| effects), &[], []);
    }
    for (id, def) in content.all::<TileDef>() {
        collector.add(id, None, def.changes.iter().map(|change| &change.effects), &[], []);
    }
    content.all::<PickupDef>().for_each(|(id, def)| collector.add(id, None, [&def.effects], &[], []));
    content.all::<ShotDef>().for_each(|(id, def)| collector.add(id, None, [], &def.triggers, &def.modifiers));
    content.all::<PropDef>().for_each(|(id, def)| collector.add(id, None, [], &def.triggers, []));
    content.all::<StatusDef>().for_each(|(id, def)| collector.add(id, None, [], &[], &def.modifiers));
    content.all::<LevelDef>().for_each(|(id, def)| collector.add(id, None, [], &[], &def.difficulty));

    collector.lists.sort_by(|a, b| a.0.cmp(&b.0));
    let numbered = collector.lists.into_iter().enumerate().map(|(index, (name, list, item))| {
        list.0.identity.get_or_init(|| (Id::new(index), item));
        (name, list.clone())
    });
    numbered.unzip()
}

struct ListCollector<'a> {
    content: &'a Content,
    lists: Vec<(String, &'a Effects, Option<ItemId>)>,
}

impl<'a> ListCollector<'a> {
    fn add<T: Def>(
        &mut self,
        id: Id<T>,
        item: Option<ItemId>,
        own: impl IntoIterator<Item = &'a Effects>,
        triggers: impl IntoIterator<Item = &'a Trigger>,
        modifiers: impl IntoIterator<Item = &'a Modifier>,
    ) {
        let mut lists: Vec<_> = own.into_iter().chain(triggers.into_iter().map(|trigger| &trigger.effects)).collect();
        for modifier in modifiers.into_iter().flat_map(Modifier::with_inner) {
            if let Modifier::OnEnd(effects) = modifier {
                lists.push(effects);
            }
        }
        let mut position = 0;
        while let Some(&list) = lists.get(position) {
            position += 1;
            lists.extend(list.iter().flat_map(Effect::inner_lists));
            self.lists.push((format!("{} {} #{position}", T::KIND, self.content.name(id)), list, item));
        }
    }
}
