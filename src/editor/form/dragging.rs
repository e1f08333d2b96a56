//! Dragging an item to another place in its list, or into another list of the same type.

use std::ops::Range;

use bevy_egui::egui::{CursorIcon, DragAndDrop, Label, Rect, RichText, Sense, Stroke, Ui};

use super::SchemaForm;
use super::expanded_rows::ExpandedRows;
use crate::content::schema::ValueType;
use crate::content::syntax::{RonValue, TextEdits};
use crate::editor::widgets::GREEN;

struct DraggedItem {
    item_type: ValueType,
    list_span: Range<usize>,
    index: usize,
    span: Range<usize>,
    text: String,
    /// The edits that take the item out of its list.
    removal: TextEdits,
}

/// A list in a form.
#[derive(Clone, Copy)]
pub(super) struct ListTarget<'a> {
    pub list: RonValue<'a>,
    pub item_type: &'a ValueType,
    pub is_full: bool,
    pub expanded: &'a ExpandedRows,
}

impl ListTarget<'_> {
    /// The handle by which `item`, which is at `index`, is dragged.
    pub fn handle(self, ui: &mut Ui, index: usize, item: RonValue) {
        let handle = ui.add(Label::new(RichText::new("☰").weak()).sense(Sense::drag()));
        handle
            .on_hover_cursor(CursorIcon::Grab)
            .on_hover_text("Drag it within this list, or into another")
            .dnd_set_drag_payload(DraggedItem {
                item_type: self.item_type.clone(),
                list_span: self.list.span(),
                index,
                span: item.span(),
                text: item.source().into(),
                removal: self.list.remove(index),
            });
    }

    /// Lets a dragged item be dropped on `rect`, which puts it before the item at `index`.
    pub fn accept_drop(self, ui: &Ui, form: &mut SchemaForm, rect: Rect, index: usize) {
        let Some(dragged) = DragAndDrop::payload::<DraggedItem>(ui.ctx()) else { return };
        let is_same_list = dragged.list_span == self.list.span();
        let fits = dragged.item_type == *self.item_type && !dragged.span.contains(&self.list.span().start);
        if !fits
            || self.is_full && !is_same_list
            || !ui.rect_contains_pointer(rect.with_max_x(ui.max_rect().right()).expand(2.0))
        {
            return;
        }
        ui.painter().hline(rect.left()..=ui.max_rect().right(), rect.top() - 2.0, Stroke::new(2.0, GREEN));
        if !ui.input(|input| input.pointer.any_released()) {
            return;
        }
        DragAndDrop::clear_payload(ui.ctx());
        if is_same_list {
            self.move_item(form, dragged.index, index - usize::from(index > dragged.index));
        } else {
            form.text_edits.extend([self.list.insert(index, &dragged.text), dragged.removal.clone()].concat());
        }
    }

    pub fn move_item(self, form: &mut SchemaForm, from: usize, to: usize) {
        form.text_edits.extend(self.list.move_item(from, to));
        self.expanded.update(|flags| {
            let is_open = flags.remove(from);
            flags.insert(to, is_open);
        });
    }
}
