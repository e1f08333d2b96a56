//! The controls for single values: flags, text, colours, numbers and ranges.

use bevy_egui::egui::{Color32, DragValue, Slider, SliderClamping, TextEdit, Ui};

use crate::content::schema::{NumberSchema, ValueType};
use crate::content::syntax::{RonValue, to_ron};

const FRACTION: NumberSchema = NumberSchema { is_integer: false, range: 0.0..=1.0, quantity: None };

/// Draws the control for `value`, and returns the value's new RON text if it was edited.
pub(super) fn show(ui: &mut Ui, label: &str, resolved: &ValueType, value: RonValue) -> Option<String> {
    match resolved {
        ValueType::Bool => {
            let mut flag = value.read()?;
            if ui.checkbox(&mut flag, "").changed() { Some(flag.to_string()) } else { None }
        }
        ValueType::Text => Some(to_ron(&text_field(ui, value)?)),
        ValueType::Char => Some(to_ron(&text_field(ui, value)?.chars().last()?)),
        ValueType::Colour => {
            let [red, green, blue, _] = Color32::from_hex(value.as_str()).unwrap_or_default().to_array();
            let mut rgb = [red, green, blue];
            if !ui.color_edit_button_srgb(&mut rgb).changed() {
                return None;
            }
            Some(format!("\"#{:02x}{:02x}{:02x}\"", rgb[0], rgb[1], rgb[2]))
        }
        ValueType::Number(number) => number_field(ui, label, number, value.read()).map(number_to_ron),
        ValueType::Range(number) => {
            let old = value.read().or_else(|| value.read().map(|both: f64| (both, both)));
            let (min_value, max_value) = range_fields(ui, label, number, old)?;
            let (min_value, max_value) = (number_to_ron(min_value), number_to_ron(max_value));
            Some(if min_value == max_value { min_value } else { format!("({min_value}, {max_value})") })
        }
        ValueType::Share => {
            let old = read_share(value).map(|(from, to)| (from.into(), to.into()));
            range_fields(ui, label, &FRACTION, old).map(|(from, to)| share_to_ron((from as f32, to as f32)))
        }
        _ => {
            ui.weak(value.source()).on_hover_text("Tick Text to edit this value");
            None
        }
    }
}

/// The start and end of a share, which is a range within 0 to 1 of a level's eligible rooms. A single number is the
/// end.
pub(in crate::editor) fn read_share(value: RonValue) -> Option<(f32, f32)> {
    value.read().or_else(|| Some((0.0, value.read()?)))
}

pub(in crate::editor) fn share_to_ron(share: (f32, f32)) -> String {
    let [from, to] = [share.0, share.1].map(|end| number_to_ron(end.into()));
    if from == "0" { to } else { format!("({from}, {to})") }
}

/// The number with at most three decimals.
fn number_to_ron(number: f64) -> String {
    ((number * 1000.0).round() / 1000.0).to_string()
}

/// A slider for a number that has a range. Returns the number's new RON text if it was moved.
pub(super) fn slider(ui: &mut Ui, schema: &NumberSchema, value: RonValue) -> Option<String> {
    let before: f64 = value.read().filter(|_| schema.quantity.is_some())?;
    let mut number = before;
    let (min, max) = (*schema.range.start(), *schema.range.end());
    let slider = Slider::new(&mut number, min..=max).show_value(false).clamping(SliderClamping::Edits);
    // In a wide range, the small values are the usual ones.
    let slider = slider.logarithmic(min >= 0.0 && max > 20.0);
    let slider = if schema.is_integer { slider.integer() } else { slider.smallest_positive(0.05) };
    (ui.add(slider).changed() && number != before).then(|| number_to_ron(number))
}

/// The short form of a number's unit, such as ` tiles/s`.
fn unit(schema: &NumberSchema) -> String {
    let unit = schema.quantity.as_deref().and_then(|quantity| Some(quantity.split_once(" in ")?.1));
    let unit = unit.filter(|unit| *unit != "stereo").map(|unit| format!(" {unit}")).unwrap_or_default();
    let short_forms =
        [(" a second", "/s"), (" a minute", "/min"), ("seconds", "s"), (" degrees", "°"), ("hertz", "Hz")];
    short_forms.into_iter().fold(unit, |unit, (long, short)| unit.replace(long, short))
}

fn text_field(ui: &mut Ui, value: RonValue) -> Option<String> {
    let mut text = value.as_str().to_owned();
    if ui.add(TextEdit::singleline(&mut text)).changed() { Some(text) } else { None }
}

/// A value that is out of range, or not a number, is kept until it is edited. Typed text counts only once it is
/// entered, or typing the 1 of 12 would push the other end of a range down.
fn number_field(ui: &mut Ui, label: &str, schema: &NumberSchema, old: Option<f64>) -> Option<f64> {
    let (min, max) = (*schema.range.start(), *schema.range.end());
    let before = old.unwrap_or(min);
    let mut float = before;
    let mut integer = before as i64;
    let field = if schema.is_integer {
        DragValue::new(&mut integer).speed((before / 200.0).max(0.08))
    } else {
        DragValue::new(&mut float).speed(((max - min) / 1000.0).clamp(0.01, 1.0)).max_decimals(3)
    };
    let response =
        ui.add(field.suffix(unit(schema)).range(min..=max).clamp_existing_to_range(false).update_while_editing(false));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(label));
    if schema.quantity.is_some() {
        response.on_hover_text(schema.describe());
    }
    if integer != before as i64 { Some(integer as f64) } else { Some(float).filter(|&float| float != before) }
}

/// A number field for each end of a range. Moving one end past the other moves that too.
fn range_fields(ui: &mut Ui, label: &str, schema: &NumberSchema, old: Option<(f64, f64)>) -> Option<(f64, f64)> {
    let (min_value, max_value) = old.unwrap_or((*schema.range.start(), *schema.range.start()));
    let lower = number_field(ui, label, schema, Some(min_value)).map(|new| (new, max_value.max(new)));
    ui.weak("to");
    let upper = number_field(ui, label, schema, Some(max_value)).map(|new| (min_value.min(new), new));
    lower.or(upper)
}
