//! Content for tests, which loads as little as it can.

use std::sync::LazyLock;

use super::{Content, Sources};

pub(crate) static BUILT_IN: LazyLock<Content> = LazyLock::new(|| Sources::built_in().load().unwrap());

/// The built-in content with `files` on top, each a path and a text. Panics with the errors if it does not load.
#[track_caller]
pub(crate) fn built_in_with<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Content {
    Sources::built_in().with_files(files).reload(&BUILT_IN).unwrap_or_else(|errors| panic!("{errors}"))
}
