//! Tests that an edit of RON text changes only the value that it targets.

use super::{RonDocument, RonValue, TextEdits, to_ron};

const LIST: &str = "[\n\t// About one.\n\t1, // And more.\n\t2,\n\t// About three.\n\t3\n]";

/// Checks that `edit` turns `before` into `after`, with either kind of line break.
#[track_caller]
fn assert_edit(before: &str, edit: impl Fn(RonValue) -> TextEdits, after: &str) {
    for line_break in ["\n", "\r\n"] {
        let document = RonDocument::parse(&before.replace('\n', line_break)).unwrap();
        assert_eq!(document.text_with(edit(document.root())), after.replace('\n', line_break));
    }
}

#[test]
fn a_new_item_takes_the_layout_of_its_neighbours() {
    assert_edit(LIST, |list| list.insert(0, "0"), &LIST.replace("[\n", "[\n\t0,\n"));
    assert_edit(LIST, |list| list.push("4"), &LIST.replace("3\n", "3,\n\t4,\n"));
    assert_edit("[1, 2]", |list| list.insert(1, "9"), "[1, 9, 2]");
    assert_edit("[1, 2,]", |list| list.push("9"), "[1, 2, 9,]");
    assert_edit("[ // None.\n]", |list| list.push("9"), "[ // None.\n9]");
    assert_edit(
        "(a: 1, /* é */ c: Some(3))",
        |record| record.set("b", Some("2"), &["a", "b"]),
        "(a: 1, /* é */ b: 2, c: Some(3))",
    );
    assert_edit("(c: Some(3))", |record| record.set("c", Some("4"), &[]), "(c: Some(4))");
    assert_edit("(c: None)", |record| record.set("c", Some("4"), &[]), "(c: 4)");
}

#[test]
fn comments_move_with_their_items_and_stay_when_they_are_removed() {
    assert_edit(
        LIST,
        |list| list.move_item(0, 1),
        "[\n\t2,\n\t// About one.\n\t1, // And more.\n\t// About three.\n\t3\n]",
    );
    assert_edit(LIST, |list| list.remove(0), &LIST.replace("1, ", ""));
    assert_edit(LIST, |list| list.remove(1), &LIST.replace("\t2,\n", ""));
    assert_edit("[1, /* two */ 2, 3]", |list| list.remove(1), "[1, /* two */ 3]");
    assert_edit("[1, 2, 3]", |list| list.remove(2), "[1, 2]");
}

#[test]
fn special_characters_in_a_name_are_escaped() {
    let name = "\"), evil: (\\\n// é";
    let document = RonDocument::parse("(name: \"\")").unwrap();
    let edited =
        RonDocument::parse(&document.text_with(document.root().set("name", Some(&to_ron(name)), &[]))).unwrap();
    assert_eq!((edited.root().items().len(), edited.root().get("name").unwrap().as_str()), (1, name));
}
