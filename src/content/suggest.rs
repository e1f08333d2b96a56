//! "Did you mean" suggestions for misspelled names. A budget keeps their cost linear in the number of mistakes.

use std::cell::Cell;

/// How many known names one load may compare with unknown ones. Past that, only [`NEIGHBOURS`] are compared.
const MAX_COMPARISONS: usize = 200_000;
/// How many known names are compared on each side of the unknown name, in alphabetical order.
const NEIGHBOURS: usize = 8;

thread_local! {
    /// What is left of the budget, during a load.
    static COMPARISONS_LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `load` with a fresh budget.
pub(super) fn with_budget<R>(load: impl FnOnce() -> R) -> R {
    let outer = COMPARISONS_LEFT.replace(Some(MAX_COMPARISONS));
    let result = load();
    COMPARISONS_LEFT.set(outer);
    result
}

/// A suffix for a message about the unknown `name` that suggests the nearest of `known`. Empty if none is near.
pub(crate) fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    if COMPARISONS_LEFT.get() == Some(0) {
        return String::new();
    }
    nearest(
        name,
        known
            .into_iter()
            .inspect(|_| COMPARISONS_LEFT.set(COMPARISONS_LEFT.get().map(|remaining| remaining.saturating_sub(1)))),
    )
}

/// [`did_you_mean`] for sorted names. Once the budget is spent, it still compares the alphabetical neighbours.
pub(super) fn did_you_mean_sorted(name: &str, known: &[String]) -> String {
    if COMPARISONS_LEFT.get() != Some(0) {
        return did_you_mean(name, known.iter().map(String::as_str));
    }
    let start = known.partition_point(|other| other.as_str() < name).saturating_sub(NEIGHBOURS);
    nearest(name, known[start..].iter().take(2 * NEIGHBOURS).map(String::as_str))
}

fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let name: String = name.to_lowercase().chars().take(100).collect();
    let length = name.chars().count();
    let max_distance = 1 + name.len() / 4;
    let close = known.filter(|other| other.chars().count().abs_diff(length) <= max_distance);
    match close.map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other)).min() {
        Some((distance, nearest)) if distance <= max_distance => format!("; did you mean `{nearest}`?"),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_load_compares_a_bounded_number_of_names() {
        let known: Vec<String> = (0..4000).map(|index| format!("mob_{index:04}")).collect();
        let compared = Cell::new(0);
        with_budget(|| {
            for _ in 0..4000 {
                did_you_mean("x", known.iter().map(String::as_str).inspect(|_| compared.set(compared.get() + 1)));
            }
            assert_eq!(did_you_mean_sorted("mob_1234x", &known), "; did you mean `mob_1234`?");
        });
        assert!(compared.get() <= MAX_COMPARISONS + known.len());
    }
}
