//! What a sprite may hold, and what is refused before it is drawn.

use resvg::tiny_skia::{Pixmap, Transform};

use super::*;

/// A PNG of one red pixel, in base64.
const RED_PIXEL: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";
/// A PNG whose header claims 30,000 by 30,000 pixels.
const HUGE_PICTURE: &str =
    "iVBORw0KGgoAAAANSUhEUgAAdTAAAHUwCAIAAADpRW/tAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC";

/// A square SVG file, `side` units wide, that contains `body`.
fn svg(side: u32, body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}">{body}</svg>"#)
}

fn parse(text: &str) -> Result<Sprite, String> {
    Sprite::parse(text, &FileSpan::whole(0, text)).map_err(|problem| problem.message)
}

fn image_element(base64: &str) -> String {
    format!(r#"<image width="64" height="64" href="data:image/png;base64,{base64}"/>"#)
}

/// Elements `n1` to `n{count}`, each made by `make_element` from its id and the previous element's id.
fn element_chain(count: usize, make_element: impl Fn(String, String) -> String) -> String {
    (1..=count).map(|index| make_element(format!("n{index}"), format!("n{}", index - 1))).collect()
}

#[test]
fn text_pictures_and_ordinary_effects_are_drawn() {
    for body in [
        r#"<text x="6" y="40" font-size="28">7</text>"#,
        r#"<text x="6" y="40" font-size="28" font-family="No Such Font" font-weight="bold">é</text>"#,
        image_element(RED_PIXEL).as_str(),
        r#"<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>
           <circle cx="32" cy="32" r="20" filter="url(#f)"/>"#,
        r#"<pattern id="p" width="8" height="8" patternUnits="userSpaceOnUse"><rect width="4" height="4"/></pattern>
           <rect width="64" height="64" fill="url(#p)" stroke="red" stroke-dasharray="1 1"/>"#,
    ] {
        let sprite = parse(&svg(64, body)).unwrap();
        let mut pixmap = Pixmap::new(64, 64).unwrap();
        resvg::render(&sprite.drawing, Transform::identity(), &mut pixmap.as_mut());
        assert!(sprite.warnings.is_empty() && pixmap.pixels().iter().any(|pixel| pixel.alpha() > 0), "{body}");
    }
}

#[test]
fn what_cannot_be_drawn_gets_a_warning_with_the_cause() {
    for (body, cause) in [
        (r#"<text y="40">a金</text>"#, "font lacks `金`"),
        (r#"<image width="9" height="9" href="coin.png"/>"#, "`coin.png` is a linked file"),
        (image_element(&RED_PIXEL[..48]).as_str(), "damaged"),
        ("<flowRoot/>", "flowed text"),
    ] {
        let warnings = parse(&svg(64, body)).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].message.contains(cause), "{warnings:?}");
    }
}

#[test]
fn a_page_in_millimetres_is_refused_with_its_size_and_how_to_fix_it() {
    let page = r#"<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm" viewBox="0 0 210 297"/>"#;
    let message = parse(page).unwrap_err();
    assert!(message.contains("210mm by 297mm, which is 794 by 1123") && message.contains("crop"), "{message}");
}

#[test]
fn a_drawing_that_would_take_huge_memory_or_time_is_refused() {
    let square = r#"<rect id="n0" width="512" height="512"/>"#;
    let pattern = |attributes: &str| {
        format!(
            r#"<pattern id="p" {attributes} patternUnits="userSpaceOnUse">{square}</pattern>
               <rect width="64" height="64" fill="url(#p)"/>"#
        )
    };
    let uses = element_chain(30, |id, previous| {
        format!(r##"<g id="{id}"><use href="#{previous}"/><use href="#{previous}"/></g>"##)
    });
    let masks = element_chain(30, |id, previous| {
        let masked = format!(r#"<rect width="9" height="9" class="{previous}"/>"#);
        format!(r#"<style>.{id} {{ mask: url(#{id}) }}</style><mask id="{id}">{masked}{masked}</mask>"#)
    });
    let markers = element_chain(12, |id, previous| {
        format!(r#"<marker id="{id}"><path d="M0 0 1 1 2 0 3 1 4 0 5 1 6 0" marker-mid="url(#{previous})"/></marker>"#)
    });
    let blurs = r#"<feGaussianBlur stdDeviation="9"/>"#.repeat(500);
    for (body, cause) in [
        (pattern(r#"width="100000" height="100000""#), "pattern"),
        (pattern(r#"width="9" height="9" patternTransform="scale(9999)""#), "pattern"),
        (format!("{square}{uses}"), "elements"),
        (masks, "elements"),
        (markers, "elements"),
        (format!(r#"<filter id="f">{blurs}</filter><g filter="url(#f)">{square}</g>"#), "filter"),
        (r#"<path d="M0 0L512 512" stroke="red" stroke-dasharray="0.001"/>"#.into(), "dashes"),
        (format!("{}{square}{}", "<g>".repeat(5000), "</g>".repeat(5000)), "nested"),
        (format!("{}{square}{}", r#"<g opacity="0.9">"#.repeat(50), "</g>".repeat(50)), "memory"),
        (square.repeat(5000), "too long"),
        (image_element(HUGE_PICTURE), "30000 by 30000"),
    ] {
        let message = parse(&svg(512, &body)).map(|_| ()).expect_err(cause);
        assert!(message.contains(cause), "expected `{cause}` in: {message}");
    }
    let entities = format!(r#"<!DOCTYPE svg [<!ENTITY a "{}">]>"#, "a".repeat(10_000));
    assert!(parse(&(entities + &svg(64, &"&a;".repeat(10_000)))).unwrap_err().contains("entities"));
}

#[test]
fn a_part_that_cannot_move_gets_a_warning_and_the_sprite_still_loads() {
    let part = |attributes: &str| format!(r#"<g {attributes}><rect width="9" height="9"/></g>"#);
    let too_many: String = (0..25).map(|number| part(&format!(r#"id="p{number}" data-pivot="1 1""#))).collect();
    for (parts, cause) in [
        (part(r#"id="head" data-pivot="1 NaN""#), "takes two numbers"),
        (part(r#"data-pivot="1 1""#), "needs an `id`"),
        (format!("<g>{}</g>", part(r#"id="head" data-pivot="1 1""#)), "not inside one"),
        (too_many, "at most 24 parts"),
    ] {
        let svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle r="5"/>{parts}</svg>"#);
        let (_, parts, warnings) = super::read(&svg).unwrap();
        assert!(parts.is_empty() && warnings[0].message.contains(cause), "{cause}");
    }
}
