//! The walled room in which most rules are tested, and its usual legend.

use super::*;

/// Capital letters are a dummy standing on the surface of the small letter.
pub(super) const LEGEND: [(char, &str); 18] = [
    ('i', "ice"),
    ('l', "oil"),
    ('w', "water"),
    ('b', "web"),
    ('g', "grass"),
    ('L', "dummy/oil"),
    ('W', "dummy/water"),
    ('d', "dummy"),
    ('P', "post"),
    ('G', "guard"),
    ('r', "rat"),
    ('c', "crate"),
    ('p', "pages"),
    ('k', "powder_keg"),
    ('O', "oil_barrel"),
    ('S', "bookshelf"),
    ('T', "torch"),
    ('x', "spikes"),
];

/// A walled room around `rows`, after its first tick.
pub(crate) fn room(rows: &[&str], more: &[(char, &str)]) -> Scenario {
    let mut scene = unplayed_room(rows, more, false);
    scene.tick(idle());
    scene
}

pub(crate) fn unplayed_room(rows: &[&str], more: &[(char, &str)], invulnerable: bool) -> Scenario {
    unplayed_room_with(&CONTENT, rows, more, invulnerable)
}

pub(super) fn unplayed_room_with(
    content: &Content,
    rows: &[&str],
    more: &[(char, &str)],
    invulnerable: bool,
) -> Scenario {
    let wall = "#".repeat(rows[0].len() + 2);
    let picture: Vec<_> =
        [wall.clone()].into_iter().chain(rows.iter().map(|row| format!("#{row}#"))).chain([wall]).collect();
    Scenario::new(content, &picture, &extend_legend(&LEGEND, more), invulnerable)
}

/// `base` with the entries of `more`, which replace those of the same glyph.
pub(super) fn extend_legend<'a>(base: &[(char, &'a str)], more: &[(char, &'a str)]) -> Vec<(char, &'a str)> {
    base.iter().filter(|entry| more.iter().all(|own| own.0 != entry.0)).chain(more).copied().collect()
}
