//! Checks that a level's steps and totals are consistent, without looking at any template.

use super::step::{END_DESIGNATIONS, END_ROOM_DESIGNATIONS};
use super::{LevelDef, Limits, Purpose, RoomScore, Step, StepKind, StepOrigin, TotalKind};
use crate::content::defs::Designation::{self, BigHall, Hub, SecretHall, SmallHall};
use crate::content::did_you_mean;
use crate::content::read_context::{FileSpan, Problem, Spanned};

const MAX_CELLS: u64 = 10_000;
const MAX_STEPS: usize = 200;
const MAX_CONTENTS: usize = 50;

pub(super) fn check(level: &LevelDef, problems: &mut Vec<Problem>) {
    let mut checker = LevelChecker { level, earlier_steps: Vec::new(), problems };
    level.steps.iter().for_each(|step| checker.check_step(step, false));
    let steps_span = &level.steps.span;
    checker.ensure(
        checker.earlier_steps.len() <= MAX_STEPS,
        steps_span,
        format!("a level has at most {MAX_STEPS} steps"),
    );
    checker.ensure(checker.has_earlier_step("goal"), steps_span, "a level needs a Goal step");
    let mut cells = 0_u64;
    let step_over_limit = level.steps.iter().find(|step| {
        cells = cells.saturating_add(step.max_cells());
        cells > MAX_CELLS
    });
    let message = format!("with this step the level asks for up to {cells} cells, and the limit is 10,000");
    checker.problems.extend(step_over_limit.map(|step| Problem::new(&step.span, message)));
    checker.check_contents();
}

struct LevelChecker<'a> {
    level: &'a LevelDef,
    /// The steps that have been checked so far, including those inside branches.
    earlier_steps: Vec<&'a Step>,
    problems: &'a mut Vec<Problem>,
}

impl<'a> LevelChecker<'a> {
    /// Reports `message` at `span` unless `condition` is true.
    fn ensure(&mut self, condition: bool, span: &FileSpan, message: impl Into<String>) {
        if !condition {
            self.problems.push(Problem::new(span, message));
        }
    }

    fn has_earlier_step(&self, name: &str) -> bool {
        self.earlier_steps.iter().any(|step| step.name() == name)
    }

    fn check_step(&mut self, step: &'a Spanned<Step>, is_in_branch: bool) {
        if self.earlier_steps.len() > MAX_STEPS {
            return;
        }
        self.check_order(step, is_in_branch);
        self.check_fields(step);
        self.check_designations(step);
        self.check_names(step);
        self.earlier_steps.push(step);
        step.parts().iter().for_each(|part| self.check_step(part, true));
    }

    fn check_order(&mut self, step: &Spanned<Step>, is_in_branch: bool) {
        let span = &step.span;
        let name = step.name();
        self.ensure(
            self.earlier_steps.is_empty() == (name == "start"),
            span,
            "Start is the first step, and only the first",
        );
        if matches!(step.kind, StepKind::Start | StepKind::Goal | StepKind::Boss) {
            let is_once =
                step.count.least.0 == 1 && step.count.most.0 == 1 && step.required && !self.has_earlier_step(name);
            self.ensure(is_once, span, format!("a floor has one {name} room, so this step is done exactly once"));
        }
        let keeps_distances =
            matches!(step.kind, StepKind::Boss | StepKind::Goal | StepKind::EndRooms(_) | StepKind::Secret { .. });
        let is_well_ordered = !self.has_earlier_step("boss") || keeps_distances || step.lay.contains(&SecretHall);
        self.ensure(is_well_ordered, span, "this step changes distances, so it must come before Boss");
        self.ensure(!is_in_branch || only_adds_rooms(step), span, "a Branch is made of branches and arenas only");
        let is_empty = matches!(&step.kind, StepKind::Branch(parts) if parts.is_empty());
        self.ensure(!is_empty, span, "a Branch needs at least one step");
    }

    fn check_fields(&mut self, step: &Spanned<Step>) {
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
            self.ensure(step.kind.uses_field(field), &step.span, message);
        }
    }

    fn check_designations(&mut self, step: &Spanned<Step>) {
        let mut require_one_of = |field_name: &str, given: &[Designation], allowed: &[Designation]| {
            let condition = given.iter().all(|designation| allowed.contains(designation));
            let allowed = Vec::from_iter(allowed.iter().map(Designation::to_string)).join(", ");
            self.ensure(condition, &step.span, format!("{field_name} takes only these here: [{allowed}]"));
        };
        let is_secret_bridge = matches!(step.kind, StepKind::Bridge { .. }) && step.lay.first() == Some(&SecretHall);
        require_one_of("`lay`", &step.lay, if is_secret_bridge { &[SecretHall] } else { &[Hub, BigHall, SmallHall] });
        require_one_of("`end`", step.end.as_slice(), &END_DESIGNATIONS);
        if let StepKind::EndRooms(designation) = step.kind {
            require_one_of("EndRooms", &[designation], &END_ROOM_DESIGNATIONS);
        }
        if step.size.is_some()
            && let Some((designation, size)) = step.end_room()
        {
            let message = format!("a {designation} cannot be {}", size.name());
            self.ensure(designation.sizes().contains(&size), &step.span, message);
        }
    }

    fn check_names(&mut self, step: &Spanned<Step>) {
        self.check_purpose(step.purpose.as_ref(), &step.span);
        match &step.from {
            Some(StepOrigin::Label(label)) => {
                let labels = || self.earlier_steps.iter().filter_map(|step| step.label.as_deref());
                let message = format!("no earlier step has the label `{label}`{}", did_you_mean(label, labels()));
                self.ensure(labels().any(|known| known == label), &step.span, message);
            }
            Some(StepOrigin::Most(score) | StepOrigin::Least(score)) => {
                let needed = match score {
                    RoomScore::FromGoal => "goal",
                    RoomScore::FromBoss => "boss",
                    _ => return,
                };
                self.ensure(
                    self.has_earlier_step(needed),
                    &step.span,
                    format!("{score} needs an earlier {needed} step"),
                );
            }
            _ => {}
        }
    }

    fn check_purpose(&mut self, purpose: Option<&Purpose>, span: &FileSpan) {
        if let Some(Purpose::Section(name)) = purpose {
            let hint = did_you_mean(name, self.level.sections.iter().map(|(name, _)| name.as_str()));
            self.ensure(
                self.level.sections.get(name).is_some(),
                span,
                format!("there is no section called `{name}`{hint}"),
            );
        }
    }

    fn check_contents(&mut self) {
        let contents = &self.level.contents;
        self.ensure(
            contents.0.len() <= MAX_CONTENTS,
            &contents.span,
            format!("a level has at most {MAX_CONTENTS} contents"),
        );
        let players = contents.iter().filter(|(_, total)| matches!(total.of, TotalKind::Player));
        let players: u64 = players.map(|(_, total)| u64::from(total.amount.0)).sum();
        self.ensure(players == 1, &contents.span, format!("the contents must hold one Player, but hold {players}"));
        for (name, total) in contents.0.iter().take(MAX_CONTENTS) {
            self.check_purpose(total.purpose.as_ref(), &name.span);
            let (condition, message) = match total.of {
                TotalKind::Player => (total.rooms == [Designation::Start], "the player begins in `rooms: [Start]`"),
                TotalKind::Loot(_) => continue,
                _ => (!total.rooms.iter().any(|room| room.is_hall()), "a hall never locks, so it holds no enemies"),
            };
            self.ensure(condition, &name.span, message);
        }
    }
}

/// Whether `step` only adds new rooms to the room that it starts from.
fn only_adds_rooms(step: &Step) -> bool {
    use StepKind::*;
    matches!(step.kind, Straight { .. } | Snake { .. } | Circular { .. } | Area { .. } | Single | Branch(_) | Arena)
}
