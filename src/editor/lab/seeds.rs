//! The Seeds page: thumbnails of the floors of consecutive seeds.

use bevy_egui::egui::{Align2, FontId, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::floor_painter::{FloorPainter, total_bounds};
use super::{FloorKey, uses_template};
use crate::content::Id;
use crate::content::defs::LevelDef;
use crate::dungeon::export::palette::tint;
use crate::dungeon::floor::Site;
use crate::dungeon::{self, Seed, Trace};
use crate::editor::EditorContext;
use crate::editor::viewport::TileTransform;
use crate::editor::widgets::{EDGE, GOLD, MUTED, RED, TEXT, colour};
use crate::live::Job;

const COLUMNS: u64 = 6;
const ROWS: u64 = 4;
pub(super) const SEEDS_PER_PAGE: u64 = COLUMNS * ROWS;

#[derive(Default)]
pub(in crate::editor) struct SeedsPage {
    /// Generates the thumbnails in the background, for a first seed and the name of the template to highlight.
    pub(in crate::editor) job: Job<(FloorKey, String), Vec<FloorThumbnail>>,
}

pub(in crate::editor) struct FloorThumbnail {
    seed: Seed,
    /// Each room's place in the layout. Empty if generation failed.
    sites: Vec<Site>,
    /// The indices of the highlighted rooms.
    highlighted_rooms: Vec<usize>,
}

impl SeedsPage {
    /// Highlights the template called `room`. Returns the seed that was clicked.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        context: &EditorContext,
        floor_key: &FloorKey,
        level: Id<LevelDef>,
        room: &str,
    ) -> Option<Seed> {
        self.job.request((floor_key.clone(), room.into()), || {
            let content = context.content.clone();
            let first = floor_key.seed.clone();
            let highlighted = room.to_owned();
            let thumbnail = move |seed: Seed| {
                let rooms = dungeon::build(&content, level, &seed, &mut Trace::default())
                    .map_or(Vec::new(), |floor| floor.rooms);
                let highlighted_rooms =
                    (0..rooms.len()).filter(|&room| uses_template(&content, &rooms[room], &highlighted)).collect();
                FloorThumbnail { seed, sites: rooms.into_iter().map(|room| room.site).collect(), highlighted_rooms }
            };
            move || (0..SEEDS_PER_PAGE).map(|step| thumbnail(first.plus(step))).collect()
        });
        ui.colored_label(GOLD, format!("{room} is drawn in gold wherever it is used. Click a floor to open it."));
        let page_rect = ui.available_rect_before_wrap();
        let size = page_rect.size() / vec2(COLUMNS as f32, ROWS as f32);
        let clicked = (0..).zip(self.job.latest()?).filter(|(index, thumbnail)| {
            let corner = page_rect.min + size * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            thumbnail.show(ui, Rect::from_min_size(corner, size).shrink(3.0))
        });
        clicked.last().map(|(_, thumbnail)| thumbnail.seed.clone())
    }
}

impl FloorThumbnail {
    /// Draws the thumbnail in `rect`, and returns whether it was clicked.
    fn show(&self, ui: &mut Ui, rect: Rect) -> bool {
        let response = ui.allocate_rect(rect, Sense::click());
        let painter = ui.painter_at(rect);
        let caption = format!("seed {}{}", self.seed, if self.sites.is_empty() { ": no floor" } else { "" });
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &caption));
        let picture = Rect::from_min_max(rect.min + vec2(0.0, 14.0), rect.max).shrink(4.0);
        let floor_painter =
            FloorPainter { painter: &painter, transform: TileTransform::fitting(total_bounds(&self.sites), picture) };
        floor_painter.blocks(&self.sites, |room| {
            if self.highlighted_rooms.contains(&room) { GOLD } else { colour(tint(self.sites[room].designation)) }
        });
        let caption_colour = if self.sites.is_empty() {
            RED
        } else if self.highlighted_rooms.is_empty() {
            MUTED
        } else {
            GOLD
        };
        painter.text(rect.min + vec2(5.0, 3.0), Align2::LEFT_TOP, &caption, FontId::proportional(11.5), caption_colour);
        painter.rect_stroke(
            rect,
            4.0,
            Stroke::new(1.0, if response.hovered() { TEXT } else { EDGE }),
            StrokeKind::Inside,
        );
        response.clicked()
    }
}
