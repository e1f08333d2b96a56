//! The Mods pages: the list of mods, the details of one, and the question whether to go on with a run without its mods.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Color32, vec2};

use super::widget::{PageLayout, ROW_SPACING, WidgetLook, button, centred_rect, truncated};
use super::{CommandChosen, Menu, MenuCommand, MenuPage, RunRequest};
use crate::content::{Content, Diagnostic, ModInfo, ModList, ModState, owner_of};
use crate::language::tr;
use crate::live::LiveContent;
use crate::records::run_summary::RunSummary;
use crate::ui::painter::{GOLD, GREEN, MUTED, RED, TEXT};
use crate::ui::toasts::Toasts;

const ROWS: usize = 7;
const CONTROLS_IN_A_ROW: usize = 4;
/// The lines on a page of details, and the characters in one.
const LINES: usize = 13;
const LINE_LENGTH: usize = 96;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ModChange {
    Toggle,
    Earlier,
    Later,
}

/// The mods as the player has just arranged them, with what the latest load found.
#[derive(Clone, Copy)]
pub(super) struct ListedMods<'a>(pub &'a LiveContent);

impl<'a> ListedMods<'a> {
    fn all(self) -> &'a [ModInfo] {
        &self.0.files.sources.mods
    }

    fn errors(self, index: usize) -> Vec<&'a Diagnostic> {
        let info = &self.all()[index];
        match self.0.content.mods().iter().find(|loaded| loaded.root == info.root).map(|loaded| &loaded.state) {
            _ if !info.is_on() => Vec::new(),
            Some(ModState::Broken(errors)) => errors.iter().collect(),
            _ => self.0.errors.iter().filter(|error| owner_of(self.all(), &error.file) == Some(index)).collect(),
        }
    }

    /// A line for each definition that another mod changes too, and whether both changes take effect.
    fn overlaps(self, index: usize) -> Vec<(String, bool)> {
        let (loaded, root) = (self.0.content.mods(), &self.all()[index].root);
        let lines = self.0.content.overlaps().iter().filter_map(|overlap| {
            let own = overlap.mods.iter().position(|&index| loaded[index].root == *root)?;
            let (def, other) = (&overlap.def, loaded[overlap.mods[1 - own]].name());
            let outcome = match own {
                _ if overlap.is_compatible => tr!("mods-both-take-effect"),
                0 => tr!("mods-other-wins"),
                _ => tr!("mods-this-wins"),
            };
            Some((tr!("mods-overlap", other = other, def = def, outcome = outcome), overlap.is_compatible))
        });
        lines.collect()
    }

    /// The index of the mod that `change` would swap the one at `index` with.
    fn neighbour(self, index: usize, change: ModChange) -> Option<usize> {
        let other = match change {
            ModChange::Toggle => return None,
            ModChange::Earlier => index.checked_sub(1)?,
            ModChange::Later => index + 1,
        };
        let (earlier, later) = (self.all().get(index.min(other))?, self.all().get(index.max(other))?);
        (earlier.key.is_some() && later.key.is_some() && !later.follows(earlier)).then_some(other)
    }

    fn status(self, index: usize) -> (String, Color32) {
        let overlaps = self.overlaps(index);
        if !self.errors(index).is_empty() {
            (tr!("mods-has-errors"), RED)
        } else if overlaps.iter().any(|(_, is_compatible)| !is_compatible) {
            (tr!("mods-clashes"), GOLD)
        } else if !overlaps.is_empty() {
            (tr!("mods-overlaps"), GREEN)
        } else {
            (String::new(), MUTED)
        }
    }
}

/// `text` on one line, cut to `length` characters.
fn shortened(text: &str, length: usize) -> String {
    truncated(&text.replace(char::is_control, " "), length)
}

fn title(info: &ModInfo, length: usize) -> String {
    shortened(format!("{} {}", info.name(), info.manifest.version).trim(), length)
}

pub(super) fn list(layout: &mut PageLayout, mods: Option<ListedMods>, first: usize) {
    let top = layout.panel(vec2(880.0, 500.0), tr!("mods"), None);
    let count = mods.map_or(0, |mods| mods.all().len());
    let note = match count {
        0 => tr!("mods-empty-note"),
        _ => tr!("mods-order-note"),
    };
    layout.text((0.0, top + if count == 0 { 120.0 } else { 306.0 }), Align2::CENTER_CENTER, note, 15.0, MUTED);
    for (mods, index) in mods.into_iter().flat_map(|mods| (first..count).take(ROWS).map(move |index| (mods, index))) {
        let (info, y) = (&mods.all()[index], top + (index - first) as f32 * ROW_SPACING);
        let toggle = match &info.key {
            Some(_) => (MenuCommand::ChangeMod(index, ModChange::Toggle), tr!("mods-toggle-hint")),
            None => (MenuCommand::Disabled, tr!("mods-from-command-line")),
        };
        layout
            .button((-375.0, y), 80.0, if info.is_on() { tr!("value-on") } else { tr!("value-off") }, toggle.0)
            .hint = toggle.1;
        let about = mods.errors(index).first().map_or(&info.manifest.description, |error| &error.message);
        let details = MenuCommand::Open(MenuPage::ModDetails { index, first: 0 });
        layout.button((-110.0, y), 434.0, title(info, 36), details).hint = shortened(about, LINE_LENGTH);
        let (status, colour) = mods.status(index);
        layout.text((165.0, y), Align2::CENTER_CENTER, status, 15.0, colour);
        for (x, label, change) in
            [(270.0, tr!("mods-earlier"), ModChange::Earlier), (370.0, tr!("mods-later"), ModChange::Later)]
        {
            let command = mods.neighbour(index, change).map(|_| MenuCommand::ChangeMod(index, change));
            let hint = if command.is_some() { String::new() } else { tr!("mods-cannot-move") };
            layout.button((x, y), 92.0, label, command.unwrap_or(MenuCommand::Disabled)).hint = hint;
        }
    }
    layout.row(top + 356.0, 160.0, PageLayout::pager(count, ROWS, first, |first| MenuPage::Mods { first }));
}

pub(super) fn details(layout: &mut PageLayout, mods: Option<ListedMods>, index: usize, first: usize) {
    let Some((mods, info)) = mods.and_then(|mods| Some((mods, mods.all().get(index)?))) else {
        return layout.row(0.0, 160.0, [button("back", MenuCommand::Back)]);
    };
    let top = layout.panel(vec2(880.0, 500.0), title(info, 30), None);
    let manifest = &info.manifest;
    let labelled = |label: String, text: String| if text.is_empty() { text } else { format!("{label} {text}") };
    let mut paragraphs = vec![
        (manifest.description.clone(), TEXT),
        (labelled(tr!("mods-by"), manifest.author.clone()), MUTED),
        (labelled(tr!("mods-needs"), manifest.needs.join(", ")), MUTED),
        (labelled(tr!("mods-loads-after"), manifest.after.join(", ")), MUTED),
        (info.root.display().to_string(), MUTED),
    ];
    paragraphs.extend(mods.errors(index).into_iter().map(|error| {
        let file = error.file.strip_prefix(&*info.root.to_string_lossy()).unwrap_or(&error.file);
        (format!("{}:{}: {}", file.trim_start_matches(['/', '\\']), error.line, error.message), RED)
    }));
    let overlaps = mods.overlaps(index).into_iter();
    paragraphs.extend(overlaps.map(|(line, is_compatible)| (line, if is_compatible { GREEN } else { GOLD })));
    let lines: Vec<_> = paragraphs
        .iter()
        .flat_map(|(text, colour)| wrapped(text).into_iter().map(move |line| (line, *colour)))
        .collect();
    for (row, (line, colour)) in lines.iter().skip(first).take(LINES).enumerate() {
        layout.text((-410.0, top - 6.0 + row as f32 * 25.0), Align2::LEFT_CENTER, line, 15.0, *colour);
    }
    layout.row(
        top + 356.0,
        160.0,
        PageLayout::pager(lines.len(), LINES, first, |first| MenuPage::ModDetails { index, first }),
    );
}

/// The lines of `text`, broken between words where they can be.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    let words = text.split_whitespace().map(|word| word.chars().collect::<Vec<_>>());
    for word in words.flat_map(|word| word.chunks(LINE_LENGTH).map(String::from_iter).collect::<Vec<_>>()) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE_LENGTH => *line += &format!(" {word}"),
            _ => lines.push(word),
        }
    }
    lines
}

/// The command that goes on with `run`, which is the saved one or that at an index of the history. It asks first if
/// some of the run's mods are not loaded.
pub(super) fn resume_command(content: &Content, run: &RunSummary, history_index: Option<usize>) -> MenuCommand {
    if content.missing_mods(&run.mods).is_empty() {
        resume_without_asking(history_index)
    } else {
        MenuCommand::Open(MenuPage::MissingMods(history_index))
    }
}

fn resume_without_asking(history_index: Option<usize>) -> MenuCommand {
    MenuCommand::Request(history_index.map_or(RunRequest::Continue, RunRequest::ResumeFromHistory))
}

pub(super) fn missing(
    layout: &mut PageLayout,
    content: &Content,
    run: Option<&RunSummary>,
    history_index: Option<usize>,
) {
    let missing = content.missing_mods(run.into_iter().flat_map(|run| &run.mods));
    let top = layout.panel(vec2(700.0, 300.0), tr!("mods-this-run-has-mods"), None);
    let resume = resume_without_asking(history_index);
    let (text, go_on) = if missing.is_empty() {
        (tr!("mods-all-loaded"), button("continue", resume))
    } else {
        (tr!("mods-missing", names = shortened(&missing.join(", "), 160)), button("mods-go-on-without", resume))
    };
    layout.add(centred_rect(0.0, top + 36.0, vec2(620.0, 100.0)), WidgetLook::Paragraph(text), None);
    let buttons = [
        button("mods-back", MenuCommand::Back),
        button("mods-open-list", MenuCommand::Open(MenuPage::Mods { first: 0 })),
        go_on,
    ];
    layout.row(top + 150.0, 190.0, buttons);
}

pub(super) fn apply_changes(
    mut chosen: MessageReader<CommandChosen>,
    mut live: ResMut<LiveContent>,
    mut menu: ResMut<Menu>,
    mut toasts: ResMut<Toasts>,
) {
    for CommandChosen { command, .. } in chosen.read() {
        let (&MenuCommand::ChangeMod(index, change), Some(folder)) = (command, &live.files.layers.mods) else {
            continue;
        };
        let mods = ListedMods(&live);
        let Some(key) = mods.all().get(index).and_then(|info| info.key.clone()) else { continue };
        let other = mods.neighbour(index, change);
        let written = ModList::update(folder, |list| match other {
            Some(other) => {
                let mut order: Vec<_> = mods.all().iter().map(|info| info.key.clone()).collect();
                order.swap(index, other);
                list.order = order.into_iter().flatten().collect();
            }
            None if change == ModChange::Toggle && !list.off.remove(&key) => _ = list.off.insert(key),
            None => {}
        });
        if let Err(error) = written {
            toasts.post(format!("{error}."));
        } else if let (Some(other), Some((page, focus))) = (other, menu.pages.last_mut()) {
            // The focus stays with the mod that moves.
            *page = MenuPage::Mods { first: other - other % ROWS };
            *focus = other % ROWS * CONTROLS_IN_A_ROW + *focus % CONTROLS_IN_A_ROW;
        }
        live.files.reread();
    }
}
