//! A sheet of the floors that consecutive seeds give.

use bevy_egui::egui::{Align2, FontId, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::chart::{Chart, extent};
use super::{Subject, has_room};
use crate::content::Id;
use crate::content::defs::LevelDef;
use crate::dungeon::export::palette::tint;
use crate::dungeon::floor::Site;
use crate::dungeon::{self, Seed, Trace};
use crate::editor::Desk;
use crate::editor::lens::Lens;
use crate::editor::widgets::{EDGE, GOLD, MUTED, RED, TEXT, colour};
use crate::live::Job;

const COLUMNS: u64 = 6;
const ROWS: u64 = 4;
pub(super) const SHEET: u64 = COLUMNS * ROWS;

#[derive(Default)]
pub(in crate::editor) struct Seeds {
    pub(in crate::editor) job: Job<(Subject, String), Vec<Small>>,
}

pub(in crate::editor) struct Small {
    seed: Seed,
    /// Empty if it gives no floor.
    sites: Vec<Site>,
    /// The positions of the rooms that are pointed out.
    marked: Vec<usize>,
}

impl Seeds {
    /// Points out the template called `room`. Gives the seed that was clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        desk: &Desk,
        subject: &Subject,
        level: Id<LevelDef>,
        room: &str,
    ) -> Option<Seed> {
        self.job.request((subject.clone(), room.into()), || {
            let (content, first, wanted) = (desk.content.clone(), subject.seed.clone(), room.to_owned());
            let small = move |seed: Seed| {
                let rooms = dungeon::build(&content, level, &seed, &mut Trace::default())
                    .map_or(Vec::new(), |floor| floor.rooms);
                let marked = (0..rooms.len()).filter(|&room| has_room(&content, &rooms[room], &wanted)).collect();
                Small { seed, sites: rooms.into_iter().map(|room| room.site).collect(), marked }
            };
            move || (0..SHEET).map(|step| small(first.plus(step))).collect()
        });
        ui.colored_label(GOLD, format!("{room} is drawn in gold wherever it is laid. Click a floor to look into it."));
        let whole = ui.available_rect_before_wrap();
        let size = whole.size() / vec2(COLUMNS as f32, ROWS as f32);
        let clicked = (0..).zip(self.job.latest()?).filter(|(index, small)| {
            let corner = whole.min + size * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            small.show(ui, Rect::from_min_size(corner, size).shrink(3.0))
        });
        clicked.last().map(|(_, small)| small.seed.clone())
    }
}

impl Small {
    fn show(&self, ui: &mut Ui, rect: Rect) -> bool {
        let (response, painter) = (ui.allocate_rect(rect, Sense::click()), ui.painter_at(rect));
        let caption = format!("seed {}{}", self.seed, if self.sites.is_empty() { ": no floor" } else { "" });
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &caption));
        let picture = Rect::from_min_max(rect.min + vec2(0.0, 14.0), rect.max).shrink(4.0);
        let chart = Chart { painter: &painter, lens: Lens::fitting(extent(&self.sites), picture) };
        chart.blocks(&self.sites, |room| {
            if self.marked.contains(&room) { GOLD } else { colour(tint(self.sites[room].designation)) }
        });
        let ink = if self.sites.is_empty() {
            RED
        } else if self.marked.is_empty() {
            MUTED
        } else {
            GOLD
        };
        painter.text(rect.min + vec2(5.0, 3.0), Align2::LEFT_TOP, &caption, FontId::proportional(11.5), ink);
        painter.rect_stroke(
            rect,
            4.0,
            Stroke::new(1.0, if response.hovered() { TEXT } else { EDGE }),
            StrokeKind::Inside,
        );
        response.clicked()
    }
}
