//! Searches for one change that mends a fault: another value for a number, or one item fewer in a list.

use bevy::math::ops;

use super::balance::{SEARCH_SEEDS, SEEDS, Yardstick};
use super::trials::{Trial, TrialMeasure};
use super::{Adviser, Suggestion, is_part};
use crate::content::schema::{ContentSchema, NumberSchema, ValueType};
use crate::content::syntax::RonDocument;
use crate::content::{Content, DefName};

/// The limits on the numbers that are tried for one fault, on the values that are tried for each, and on the removals.
const MAX_NUMBERS: usize = 6;
const MAX_VALUES: usize = 3;
const MAX_REMOVALS: usize = 6;
/// To make an attack fair, a number changes by at most this factor. Any attack can be dodged if it is slow enough.
const MAX_DODGING_FACTOR: f32 = 8.0;
/// A result within this factor of the median ends the search.
const CLOSE_ENOUGH: f32 = 1.2;

/// A number in a definition that may be changed.
struct Tunable {
    def: DefName,
    label: String,
    span: std::ops::Range<usize>,
    value: f32,
    /// If the number is the upper end of a range, the lower end, which changes in proportion.
    least: Option<f32>,
    schema: NumberSchema,
    /// 1 if the measure rises with the number, and -1 if it falls.
    direction: f32,
}

/// The fields and variants whose numbers bear on `measure`, the likeliest first. Those after the first list lower it.
fn labels(measure: TrialMeasure) -> [&'static [&'static str]; 2] {
    match measure {
        TrialMeasure::DamageDealt => [
            &["damage", "rate", "Times", "Hurt", "More", "count", "bursts", "magazine", "range", "chance"],
            &["reload", "Every", "cooldown"],
        ],
        TrialMeasure::DamageTaken => [&["Times", "cooldown", "Every"], &["chance", "Armour"]],
        TrialMeasure::Toughness => [&["health"], &["Times"]],
        TrialMeasure::Harm => [&["damage", "Hurt", "Times", "count"], &["rest", "Every", "windup"]],
        TrialMeasure::Undodged => [&["speed", "radius", "count", "bursts", "width", "range"], &["windup"]],
    }
}

impl Tunable {
    /// The nearest value to `wanted` that the field takes, with two significant digits.
    fn allowed(&self, wanted: f32) -> f32 {
        let digits: f32 = format!("{wanted:.1e}").parse().unwrap_or(wanted);
        let rounded = if self.schema.is_integer { digits.round().max(1.0) } else { (digits * 100.0).round() / 100.0 };
        rounded.clamp(*self.schema.range.start() as f32, *self.schema.range.end() as f32)
    }

    fn change(&self, content: &Content, value: f32) -> Option<Suggestion> {
        let before = content.text_of(&self.def)?;
        let text = |most: f32| match self.least {
            Some(least) => format!("({}, {most})", self.allowed(least * most / self.value.max(0.01)).min(most)),
            None => most.to_string(),
        };
        let value = text(value);
        Some(Suggestion {
            description: format!("{}: {} -> {value}", self.label, &before[self.span.clone()]),
            def: self.def.clone(),
            before: before.into(),
            after: format!("{}{value}{}", &before[..self.span.start], &before[self.span.end..]),
            offset: Some(self.span.start),
        })
    }
}

impl Adviser {
    /// `def`, and the shots, beams and statuses of mods that it uses.
    fn changeable(&self, def: &DefName) -> Vec<DefName> {
        let mut defs = vec![def.clone()];
        let mut next = 0;
        while let Some(user) = defs.get(next).cloned() {
            for (used, _) in self.content.references_of(&user) {
                if is_part(&used) && self.content.text_of(&used) != self.game.text_of(&used) && !defs.contains(&used) {
                    defs.push(used);
                }
            }
            next += 1;
        }
        defs
    }

    fn tunables(&self, trial: &Trial) -> Vec<Tunable> {
        let (schema, [raising, lowering]) = (ContentSchema::get(), labels(trial.measure));
        let mut tunables = Vec::new();
        for def in self.changeable(&trial.def) {
            let Some(document) = self.content.text_of(&def).and_then(RonDocument::parse) else { continue };
            for typed in schema.values_in(schema.kind_type(def.kind), document.root()) {
                let (ValueType::Number(number) | ValueType::Range(number)) = typed.value_type else { continue };
                let rank = raising.iter().chain(lowering).position(|label| *label == typed.label);
                let ends: Option<(f32, f32)> = typed.value.read();
                let Some((rank, value)) = rank.zip(ends.map(|ends| ends.1).or(typed.value.read())) else { continue };
                let least = ends.map(|ends| ends.0);
                let direction = if rank < raising.len() { 1.0 } else { -1.0 };
                let (def, label, span) = (def.clone(), typed.label.into(), typed.value.span());
                tunables.push((rank, Tunable { def, label, span, value, least, schema: number.clone(), direction }));
            }
        }
        tunables.sort_by(|(one, a), (other, b)| one.cmp(other).then(b.value.total_cmp(&a.value)));
        tunables.into_iter().map(|(_, tunable)| tunable).take(MAX_NUMBERS).collect()
    }

    /// Each way to leave out one modifier, trigger, attack or other item under `labels`, or a flag that is set.
    pub(super) fn removals(&self, def: &DefName, labels: &[&str]) -> Vec<Suggestion> {
        let schema = ContentSchema::get();
        let Some(document) = self.content.text_of(def).and_then(RonDocument::parse) else { return Vec::new() };
        let mut removals = Vec::new();
        for &label in labels {
            for typed in schema
                .values_in(schema.kind_type(def.kind), document.root())
                .iter()
                .filter(|typed| typed.label == label)
            {
                let value = typed.value;
                let mut add = |description, edits, offset| {
                    let (before, after) = (document.text().into(), document.text_with(edits));
                    removals.push(Suggestion { description, def: def.clone(), before, after, offset: Some(offset) });
                };
                match typed.value_type {
                    ValueType::Bool if value.source() == "true" => {
                        add(format!("{label}: true -> false"), value.replace("false"), value.span().start)
                    }
                    ValueType::List { .. } => {
                        for (index, item) in value.items().enumerate() {
                            let words: Vec<_> = item.source().split_whitespace().collect();
                            add(
                                format!("removing `{:.60}` from {label}", words.join(" ")),
                                value.remove(index),
                                item.span().start,
                            );
                        }
                    }
                    _ => {}
                }
            }
        }
        removals.truncate(MAX_REMOVALS);
        removals
    }

    /// A change that brings the result of `trial` from `measured` into the range that is `fine`.
    pub(super) fn find_change(&self, trial: &Trial, measured: f32, fine: Yardstick) -> Option<Suggestion> {
        // For dodging, less is never a fault.
        let error = |result: f32| {
            let error = ops::ln(result.max(1e-3) / fine.median);
            if trial.measure == TrialMeasure::Undodged { error.max(0.0) } else { error.abs() }
        };
        let mut best: Option<(f32, Suggestion, Content)> = None;
        // Returns the result, and whether the search can end.
        let mut attempt = |change: Suggestion| {
            let content = self.content_with(&change.def, &change.after)?;
            let result = trial.results(&content, SEARCH_SEEDS).mean();
            if best.as_ref().is_none_or(|(other, ..)| error(result) < error(*other)) {
                best = Some((result, change, content));
            }
            Some((result, error(result) < ops::ln(CLOSE_ENOUGH)))
        };
        let is_done = self.tunables(trial).iter().any(|tunable| {
            let (mut value, mut result, mut slope) = (tunable.value.max(0.01), measured.max(1e-3), tunable.direction);
            for _ in 0..MAX_VALUES {
                let limit = if trial.measure == TrialMeasure::Undodged { MAX_DODGING_FACTOR } else { f32::INFINITY };
                let wanted = value * ops::powf(fine.median / result, 1.0 / slope);
                let next = tunable.allowed(wanted.max(tunable.value / limit).min(tunable.value.max(0.01) * limit));
                if next == value || next == tunable.value {
                    break;
                }
                let change = tunable.change(&self.content, next);
                let Some((next_result, is_done)) = change.and_then(&mut attempt) else { break };
                if is_done {
                    return true;
                }
                // The slope is that of the logarithms. It is kept from being so flat that the next value would be wild.
                let seen = ops::ln(next_result.max(1e-3) / result) / ops::ln(next.max(0.01) / value);
                slope = tunable.direction * (seen * tunable.direction).clamp(0.4, 3.0);
                (value, result) = (next.max(0.01), next_result.max(1e-3));
            }
            false
        });
        if !is_done {
            let mut removals = self.removals(&trial.def, &["modifiers", "triggers", "attacks", "effects"]).into_iter();
            _ = removals.any(|change| attempt(change).is_some_and(|(_, is_done)| is_done));
        }
        let (_, mut change, content) = best?;
        let result = trial.results(&content, SEEDS).mean();
        change.description += &format!(" brings it to {} (tried)", trial.measure.format(result, fine.median));
        (fine.low..=fine.high).contains(&result).then_some(change)
    }
}
