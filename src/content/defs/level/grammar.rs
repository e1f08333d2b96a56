//! What a level's steps and contents must be like to mean anything, whatever rooms there are.

use super::{LevelDef, Limits, Origin, Purpose, Score, Step, StepKind, Stock};
use crate::content::defs::Designation::{self, BigHall, Hub, SecretHall, Shop, SmallHall, Treasure};
use crate::content::did_you_mean;
use crate::content::scope::{At, Place, Problem};

const MAX_CELLS: u64 = 10_000;
const MAX_STEPS: usize = 200;
const MAX_CONTENTS: usize = 50;

pub(super) fn check(level: &LevelDef, problems: &mut Vec<Problem>) {
    let mut checker = Checker { level, earlier: Vec::new(), problems };
    level.steps.iter().for_each(|step| checker.step(step, false));
    let steps = &level.steps.place;
    checker.ensure(checker.earlier.len() <= MAX_STEPS, steps, format!("a level has at most {MAX_STEPS} steps"));
    checker.ensure(checker.has("goal"), steps, "a level needs a Goal step");
    let mut cells = 0_u64;
    let over = level.steps.iter().find(|step| {
        cells = cells.saturating_add(step.most_cells());
        cells > MAX_CELLS
    });
    let message = format!("with this step the level asks for up to {cells} cells, and the limit is 10,000");
    checker.problems.extend(over.map(|step| Problem::new(&step.place, message)));
    checker.contents();
}

struct Checker<'a> {
    level: &'a LevelDef,
    earlier: Vec<&'a Step>,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Checker<'a> {
    fn ensure(&mut self, holds: bool, place: &Place, otherwise: impl Into<String>) {
        if !holds {
            self.problems.push(Problem::new(place, otherwise));
        }
    }

    fn has(&self, name: &str) -> bool {
        self.earlier.iter().any(|step| step.name() == name)
    }

    fn step(&mut self, step: &'a At<Step>, is_part: bool) {
        if self.earlier.len() > MAX_STEPS {
            return;
        }
        self.order(step, is_part);
        self.fields(step);
        self.designations(step);
        self.names(step);
        self.earlier.push(step);
        step.parts().iter().for_each(|part| self.step(part, true));
    }

    fn order(&mut self, step: &At<Step>, is_part: bool) {
        let (place, name) = (&step.place, step.name());
        self.ensure(self.earlier.is_empty() == (name == "start"), place, "Start is the first step, and only the first");
        if matches!(step.kind, StepKind::Start | StepKind::Goal | StepKind::Boss) {
            let is_once = step.count.least.0 == 1 && step.count.most.0 == 1 && step.required && !self.has(name);
            self.ensure(is_once, place, format!("a floor has one {name} room, so this step is done exactly once"));
        }
        let keeps_distances =
            matches!(step.kind, StepKind::Boss | StepKind::Goal | StepKind::EndRooms(_) | StepKind::Secret { .. });
        let is_in_time = !self.has("boss") || keeps_distances || step.lay.contains(&SecretHall);
        self.ensure(is_in_time, place, "this step changes distances, so it must come before Boss");
        self.ensure(!is_part || grows(step), place, "a Branch is made of branches and arenas only");
        let is_empty = matches!(&step.kind, StepKind::Branch(parts) if parts.is_empty());
        self.ensure(!is_empty, place, "a Branch needs at least one step");
    }

    fn fields(&mut self, step: &At<Step>) {
        let fields = [
            ("from", step.from.is_some()),
            ("lay", !step.lay.is_empty()),
            ("end", step.end.is_some()),
            ("size", step.size.is_some()),
            ("purpose", step.purpose.is_some()),
            ("label", step.label.is_some()),
            ("limits", step.limits != Limits::default()),
        ];
        for (field, _) in fields.into_iter().filter(|&(_, is_given)| is_given) {
            let message = format!("`{field}` means nothing to a {} step", step.name());
            self.ensure(step.kind.takes(field), &step.place, message);
        }
    }

    fn designations(&mut self, step: &At<Step>) {
        let mut among = |what: &str, given: &[Designation], allowed: &[Designation]| {
            let holds = given.iter().all(|designation| allowed.contains(designation));
            self.ensure(holds, &step.place, format!("{what} takes only these here: {allowed:?}"));
        };
        let is_secret_bridge = matches!(step.kind, StepKind::Bridge { .. }) && step.lay.first() == Some(&SecretHall);
        among("`lay`", &step.lay, if is_secret_bridge { &[SecretHall] } else { &[Hub, BigHall, SmallHall] });
        among("`end`", step.end.as_slice(), &[Hub, BigHall, SmallHall, Treasure, Shop]);
        if let StepKind::EndRooms(designation) = step.kind {
            among("EndRooms", &[designation], &[Treasure, Shop]);
        }
        if let Some((designation, size)) = step.cap().filter(|_| step.size.is_some()) {
            let message = format!("a {designation:?} cannot be {}", size.name());
            self.ensure(designation.sizes().contains(&size), &step.place, message);
        }
    }

    fn names(&mut self, step: &At<Step>) {
        self.purpose(step.purpose.as_ref(), &step.place);
        match &step.from {
            Some(Origin::Label(label)) => {
                let labels = || self.earlier.iter().filter_map(|step| step.label.as_deref());
                let message = format!("no earlier step has the label `{label}`{}", did_you_mean(label, labels()));
                self.ensure(labels().any(|known| known == label), &step.place, message);
            }
            Some(Origin::Most(score) | Origin::Least(score)) => {
                for (_, needed) in
                    [(Score::FromGoal, "goal"), (Score::FromBoss, "boss")].iter().filter(|pair| pair.0 == *score)
                {
                    self.ensure(self.has(needed), &step.place, format!("{score:?} needs an earlier {needed} step"));
                }
            }
            _ => {}
        }
    }

    fn purpose(&mut self, purpose: Option<&Purpose>, place: &Place) {
        if let Some(Purpose::Section(name)) = purpose {
            let hint = did_you_mean(name, self.level.sections.iter().map(|(name, _)| name.as_str()));
            self.ensure(
                self.level.sections.get(name).is_some(),
                place,
                format!("there is no section called `{name}`{hint}"),
            );
        }
    }

    fn contents(&mut self) {
        let contents = &self.level.contents;
        self.ensure(
            contents.0.len() <= MAX_CONTENTS,
            &contents.place,
            format!("a level has at most {MAX_CONTENTS} contents"),
        );
        let players = contents.iter().filter(|(_, supply)| matches!(supply.of, Stock::Player));
        let players: u64 = players.map(|(_, supply)| u64::from(supply.amount.0)).sum();
        self.ensure(players == 1, &contents.place, format!("the contents must hold one Player, but hold {players}"));
        for (name, supply) in contents.0.iter().take(MAX_CONTENTS) {
            self.purpose(supply.purpose.as_ref(), &name.place);
            let (holds, otherwise) = match supply.of {
                Stock::Player => (supply.rooms == [Designation::Start], "the player begins in `rooms: [Start]`"),
                Stock::Loot(_) => continue,
                _ => (!supply.rooms.iter().any(|room| room.is_hall()), "a hall never locks, so it holds no enemies"),
            };
            self.ensure(holds, &name.place, otherwise);
        }
    }
}

/// Whether it only adds rooms to the one that it starts from.
fn grows(step: &Step) -> bool {
    use StepKind::*;
    matches!(step.kind, Straight { .. } | Snake { .. } | Circular { .. } | Area { .. } | Single | Branch(_) | Arena)
}
