//! File names that are safe on every system.

/// The longest name in bytes. File systems allow 255 for each path component.
pub(crate) const MAX_NAME_LENGTH: usize = 120;

/// Whether a path component is reserved: a Windows device name, or the folder that macOS adds to zips.
pub(crate) fn is_reserved(part: &str) -> bool {
    let part = part.to_lowercase();
    let is_port = part.strip_suffix(char::is_numeric).is_some_and(|port| ["com", "lpt"].contains(&port));
    is_port || ["con", "prn", "aux", "nul", "__macosx"].contains(&part.as_str())
}

/// `name` as one component of a path, with `_` in place of anything but letters, digits, `-` and inner spaces.
pub(crate) fn safe_file_name(name: &str) -> String {
    let name = name[..name.floor_char_boundary(MAX_NAME_LENGTH)].trim();
    let name = name.replace(|character: char| !character.is_alphanumeric() && !"- ".contains(character), "_");
    if name.is_empty() || is_reserved(&name) { name + "_" } else { name }
}
