//! One parsed Fluent file.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{Entry, Resource};
use fluent_syntax::serializer::serialize;

/// The parser recurses into every bracket.
const MAX_NESTING: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct MessageFile(pub(super) Arc<FluentResource>);

/// The bytes at fault, and what is wrong with them.
type SyntaxError = (Range<usize>, String);

pub(crate) struct MessageInfo<'a> {
    pub id: &'a str,
    /// Where the id is in the file.
    pub bytes: Range<usize>,
    pub attributes: Vec<&'a str>,
    entry: &'a Entry<&'a str>,
}

impl MessageFile {
    /// An error comes with the messages that could be read.
    pub fn parse(text: &str) -> Result<Self, (Self, Vec<SyntaxError>)> {
        let too_deep = too_deep_at(text).map(|at| (at..at, format!("brackets are nested over {MAX_NESTING} deep")));
        // Fluent does not take a carriage return alone for the end of a line.
        let source = if text.contains('\n') { text.into() } else { text.replace('\r', "\n") };
        let source = if too_deep.is_some() { String::new() } else { source };
        let (resource, errors) = FluentResource::try_new(source).map_or_else(|failed| failed, |ok| (ok, Vec::new()));
        let errors = errors.into_iter().map(|error| {
            let at = text.floor_char_boundary(error.pos.start);
            (at..at, format!("this is not valid Fluent: {}", error.kind))
        });
        let (file, errors) = (Self(Arc::new(resource)), Vec::from_iter(errors.chain(too_deep)));
        if errors.is_empty() { Ok(file) } else { Err((file, errors)) }
    }

    pub fn messages(&self) -> impl Iterator<Item = MessageInfo<'_>> {
        self.0.entries().filter_map(|entry| {
            let Entry::Message(message) = entry else { return None };
            let (id, attributes) = (message.id.name, message.attributes.iter().map(|each| each.id.name).collect());
            let start = id.as_ptr().addr() - self.0.source().as_ptr().addr();
            Some(MessageInfo { id, bytes: start..start + id.len(), attributes, entry })
        })
    }
}

impl MessageInfo<'_> {
    /// The message as Fluent text, with its comment.
    pub fn source(&self) -> String {
        serialize(&Resource { body: vec![self.entry.clone()] })
    }

    pub fn variables(&self) -> BTreeSet<String> {
        let source = self.source();
        let placeables = source.split('{').skip(1).filter_map(|rest| rest.trim_start().strip_prefix('$'));
        placeables
            .map(|rest| rest.chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect())
            .collect()
    }
}

/// The offset of the first bracket that is nested too deeply.
fn too_deep_at(text: &str) -> Option<usize> {
    let (mut depth, mut is_in_quotes, mut previous) = (0_usize, false, b'\n');
    text.bytes().position(|byte| {
        match (std::mem::replace(&mut previous, byte), byte) {
            (b'\\', b'\\') => previous = b' ',
            (before, b'"') if before != b'\\' => is_in_quotes = !is_in_quotes,
            (_, b'\n') => is_in_quotes = false,
            (_, b'{' | b'(') => depth += 1,
            (_, b'}' | b')') if !is_in_quotes => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_NESTING
    })
}
