//! Generates a floor of the caves, checks it against the generator's own rules, and prints it.

use microrogue::content::Sources;
use microrogue::dungeon::{Seed, generate, verify};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // `with_folder` lays a mod over these.
    let content = Sources::built_in().load()?;
    let floor = generate(&content, "caves", &Seed::new("first floor"))?;
    verify(&content, &floor)?;
    // There are `to_json`, `to_svg` and `to_png` too.
    println!("{}", floor.to_text(&content));
    Ok(())
}
