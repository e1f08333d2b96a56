//! The fields of a level, with the ranges of `content/defs/level`.

use crate::content::Content;
use crate::content::defs::Designation::{self, *};
use crate::content::defs::{
    EnemyCollection, LootTable, RoomCollection, RoomScore, RoomSet, RoomSize, Stat, StepKind, Tileset,
};
use crate::editor::form::{Field, Shape, Variant};
use crate::editor::syntax::RonValue;

/// Branches deeper than this are edited as text.
const NESTING: u32 = 3;
pub(super) const SCORES: [RoomScore; 5] =
    [RoomScore::FromStart, RoomScore::Connections, RoomScore::Beyond, RoomScore::FromGoal, RoomScore::FromBoss];

pub(in crate::editor) fn level() -> Vec<Field> {
    let furnish = || {
        let shape = Shape::map(Shape::words(Designation::ALL), Shape::id::<RoomSet>());
        Field::optional("furnish", shape, "The room set that furnishes each designation")
    };
    let section = vec![
        Field::optional("tileset", Shape::id::<Tileset>(), "How it looks"),
        furnish(),
        Field::optional("enemies", enemies(), "These take the place of the level's enemies"),
    ];
    let rooms = Shape::map(Shape::words(Designation::ALL), Shape::id::<RoomCollection>());
    vec![
        Field::new("name", Shape::Text, "What players see"),
        Field::new("depth", Shape::Whole(1..=100), "Its place in the campaign. Levels of equal depth are alternatives"),
        Field::optional("difficulty", Shape::list(modifier()), "Modifiers that every mob on the floor bears"),
        Field::new("tileset", Shape::id::<Tileset>(), "How it looks"),
        Field::new("rooms", rooms, "The collection that each designation is drawn from"),
        furnish(),
        Field::optional("handmade", Shape::Real(0.0..=1.0), "The chance that a floor has a handmade room"),
        Field::optional(
            "groups",
            Shape::map(Shape::Text, Shape::id::<EnemyCollection>()),
            "What handmade rooms get when they ask for a group",
        ),
        Field::optional(
            "sections",
            Shape::map(Shape::Text, Shape::Record(section)),
            "Parts with their own look and enemies",
        ),
        Field::optional(
            "waves",
            Shape::Tuple(vec![Shape::Whole(1..=100); 2]),
            "The most enemies at once, in one cell and in a larger room",
        )
        .starting("(8, 12)"),
        Field::new("steps", steps(NESTING), "These lay out the floor, in order"),
        Field::new("contents", Shape::map(Shape::Text, supply()), "What the whole floor holds"),
    ]
}

/// Those that a difficulty is likely to need. Others are edited as text.
fn modifier() -> Shape {
    let stats = Shape::words([Stat::Harm, Stat::RoomHarm, Stat::Rate, Stat::Speed, Stat::ShotSpeed, Stat::Damage]);
    Shape::Choice(vec![variant("Times", Shape::Tuple(vec![stats, Shape::Real(0.0..=10.0)]))])
}

fn enemies() -> Shape {
    Shape::map(Shape::id::<EnemyCollection>(), Shape::Whole(0..=10_000))
}

fn variant(name: &str, body: impl Into<Option<Shape>>) -> Variant {
    (name.into(), body.into())
}

fn purpose() -> Shape {
    let sections = Shape::Name(|_, level| {
        level.get("sections").into_iter().flat_map(RonValue::entries).map(|(name, _)| name.as_str().into()).collect()
    });
    Shape::Choice(vec![variant("Near", None), variant("Far", None), variant("Section", sections)])
}

fn supply() -> Shape {
    let stock = vec![
        variant("Enemies", enemies()),
        variant("Loot", Shape::id::<LootTable>()),
        variant("Bosses", enemies()),
        variant("Player", None),
    ];
    let pattern = Shape::Choice(vec![variant("OnePerRoom", None), variant("Spread", None)]);
    Shape::Record(vec![
        Field::new("of", Shape::Choice(stock), "What it is. Each room draws one collection of enemies, by weight")
            .headline(),
        Field::new("amount", Shape::Whole(0..=100_000), "The total for the floor").headline(),
        Field::optional("pattern", pattern, "Spread over its rooms, or one to a room"),
        Field::new("rooms", Shape::list(Shape::words(Designation::ALL)), "The designations that may take it")
            .starting("[Hub]"),
        Field::optional("purpose", purpose(), "Only rooms with this purpose take it"),
        Field::optional("share", Shape::Stretch, "The stretch of its eligible rooms that get it"),
        Field::optional("by_size", Shape::Real(0.0..=10.0), "The extra weight of each further cell of a room"),
        Field::optional("by_distance", Shape::Real(0.0..=10.0), "The extra weight of the room furthest from the start"),
    ])
}

fn steps(nesting: u32) -> Shape {
    let labels = Shape::Name(|_, level| labels(level.get("steps")));
    let scores = || Shape::words(SCORES);
    let mut origins: Vec<_> = ["Last", "AnyHub", "AnyRoom", "HallEnd"].map(|name| variant(name, None)).into();
    origins.extend([variant("Label", labels), variant("Most", scores()), variant("Least", scores())]);
    let sizes = Shape::words([RoomSize::OneByTwo, RoomSize::TwoByTwo, RoomSize::OneCell]);
    let fields = [
        Field::new("step", Shape::FileKind(kinds(nesting)), "What it does").headline(),
        Field::optional("count", Shape::Range(0..=10_000), "How often. The least is required").starting("2"),
        Field::optional("from", Shape::Choice(origins), "The rooms that it may start from"),
        Field::optional(
            "lay",
            Shape::list(Shape::words([BigHall, SmallHall, Hub, SecretHall])),
            "Designations, repeated along it",
        ),
        Field::optional("end", Shape::words([Hub, BigHall, SmallHall, Treasure, Shop]), "The room that it ends on"),
        Field::optional("size", sizes, "The size of the room that it ends on"),
        Field::optional("purpose", purpose(), "Near the start, far from it, or in a section"),
        Field::optional("label", Shape::Text, "A name by which later steps can start from its rooms"),
        Field::optional("required", Shape::Flag, "Unticked, the floor can do without it"),
        Field::optional("limits", limits(), "Restrictions on where its rooms go"),
    ];
    let fields = fields.map(|field| field.when(step_takes)).into();
    // Whatever changes distances must come before these.
    let ends_the_floor =
        |step: RonValue| step.get("step").is_some_and(|kind| ["Boss", "Goal"].contains(&kind.as_str()));
    Shape::List(Box::new(Shape::Record(fields)), ends_the_floor)
}

fn step_takes(content: &Content, step: RonValue, field: &str) -> bool {
    step.get("step").and_then(|kind| content.read::<StepKind>(kind.source())).is_none_or(|kind| kind.uses_field(field))
}

fn labels(steps: Option<RonValue>) -> Vec<String> {
    let own = |step: RonValue| {
        let parts = step.get("step").and_then(|kind| kind.items().next());
        [step.get("label").map(|label| label.as_str().into()).into_iter().collect(), labels(parts)].concat()
    };
    steps.into_iter().flat_map(RonValue::items).flat_map(own).collect()
}

fn kinds(nesting: u32) -> Vec<Variant> {
    let cells = |name, range, help| Field::new(name, Shape::Range(range), help).starting("2");
    let with = |name, fields: &[Field]| variant(name, Shape::Record(fields.into()));
    let across =
        Field::optional("across", Shape::Whole(1..=50), "The fewest doors between its ends before it joins them");
    let halls = Field::optional("halls", Shape::Range(0..=20), "Secret halls on the way to it");
    vec![
        variant("Single", None),
        with("Straight", &[cells("length", 1..=100, "Cells in the line")]),
        with("Snake", &[cells("segments", 1..=100, "Straight segments"), cells("length", 1..=100, "Cells in each")]),
        with(
            "Circular",
            &[cells("width", 2..=100, "Cells across the ring"), cells("height", 2..=100, "Cells down it")],
        ),
        with("Area", &[cells("rooms", 1..=10_000, "Rooms in the blob")]),
        variant("Branch", nesting.checked_sub(1).map_or(Shape::list(Shape::Record(Vec::new())), steps)),
        with("Bridge", &[cells("length", 1..=20, "Halls in it"), across]),
        variant("Arena", None),
        with("Connect", &[Field::new("chance", Shape::Real(0.0..=1.0), "Of a door between two hubs that touch")]),
        variant("RemoveDeadEnds", None),
        variant("EndRooms", Shape::words([Treasure, Shop])),
        with("Secret", &[halls]),
        variant("Start", None),
        variant("Boss", None),
        variant("Goal", None),
    ]
}

fn limits() -> Shape {
    Shape::Record(vec![
        Field::optional("connections", Shape::Whole(1..=4), "The most doors on any room that it gives a door")
            .starting("3"),
        Field::optional("neighbours", Shape::Whole(0..=1000), "The most walls that its rooms share with earlier ones"),
        Field::optional("clear", Shape::Whole(0..=10), "Empty cells around the room that it ends on"),
        Field::optional("apart", Shape::Whole(0..=200), "Cells from that room to any other of its designation"),
        Field::optional("distance", Shape::Range(0..=10_000), "Doors from the start to each of its rooms")
            .starting("(2, 20)"),
    ])
}
