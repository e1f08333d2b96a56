//! Splits Rust source text into tokens, and tokens into items.

/// The words and punctuation of `text`, without comments and without string and character literals.
pub fn tokenize(text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = comment_or_literal_length(rest).unwrap_or_else(|| {
            let length = match rest.find(|next: char| !next.is_alphanumeric() && next != '_') {
                Some(0) if rest.starts_with("::") => 2,
                Some(0) => first.len_utf8(),
                word_end => word_end.unwrap_or(rest.len()),
            };
            tokens.push(&rest[..length]);
            length
        });
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length in bytes of the comment, string or character that `text` starts with.
fn comment_or_literal_length(text: &str) -> Option<usize> {
    let length_through =
        |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |index| from + index + end.len());
    if let Some(after_prefix) = text.strip_prefix("br").or(text.strip_prefix('r')) {
        let from_quote = after_prefix.trim_start_matches('#');
        let contents = from_quote.strip_prefix('"')?;
        let hashes = &after_prefix[..after_prefix.len() - from_quote.len()];
        return Some(length_through(text.len() - contents.len(), &format!("\"{hashes}")));
    }
    match text.as_bytes() {
        [b'/', b'/', ..] => Some(length_through(2, "\n")),
        [b'/', b'*', ..] => Some(length_through(2, "*/")),
        [b'"', ..] => {
            let mut index = 1;
            while text.as_bytes()[index] != b'"' {
                index += if text.as_bytes()[index] == b'\\' { 2 } else { 1 };
            }
            Some(index + 1)
        }
        [b'\'', b'\\', ..] => Some(length_through(3, "'")),
        // Without a closing quote after one character, this is a lifetime.
        [b'\'', ..] => text.char_indices().nth(2).filter(|&(_, next)| next == '\'').map(|(index, _)| index + 1),
        _ => None,
    }
}

pub fn is_identifier(token: &str) -> bool {
    token.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

/// `tokens` without the items that are marked `#[cfg(test)]`.
pub fn without_test_code<'a>(mut tokens: &[&'a str]) -> Vec<&'a str> {
    let mut remaining = Vec::new();
    while let [first, rest @ ..] = tokens {
        if let ["#", "[", "cfg", "(", "test", ..] | ["#", "[", "cfg", "(", "all", "(", "test", ..] = tokens {
            tokens = &tokens[item_length(tokens)..];
        } else {
            remaining.push(*first);
            tokens = rest;
        }
    }
    remaining
}

/// Splits the tokens of a module into its items, each with its attributes.
pub fn items<'t, 'a>(mut tokens: &'t [&'a str]) -> Vec<&'t [&'a str]> {
    let mut items = Vec::new();
    while !tokens.is_empty() {
        let (item, rest) = tokens.split_at(item_length(tokens).max(1));
        items.push(item);
        tokens = rest;
    }
    items
}

/// The number of tokens in the first item, which ends with a `;` or a closing brace outside all brackets.
fn item_length(tokens: &[&str]) -> usize {
    let mut depth = 0;
    for (index, &token) in tokens.iter().enumerate() {
        match (token, depth) {
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", 0) => return index,
            // The braces of `use a::{b, c};` do not end the item.
            ("}", 1) if tokens.get(index + 1) != Some(&";") => return index + 1,
            (")" | "]" | "}", _) => depth -= 1,
            (";", 0) => return index + 1,
            _ => {}
        }
    }
    tokens.len()
}

pub fn without_attributes<'t, 'a>(mut item: &'t [&'a str]) -> &'t [&'a str] {
    while let ["#", ..] = item {
        let mut depth = 0;
        let end = item.iter().position(|&token| {
            depth += i32::from(token == "[") - i32::from(token == "]");
            token == "]" && depth == 0
        });
        item = &item[end.expect("an attribute has a closing bracket") + 1..];
    }
    item
}

pub fn without_visibility<'t, 'a>(item: &'t [&'a str]) -> &'t [&'a str] {
    match item {
        ["pub", "(", rest @ ..] => &rest[rest.iter().position(|&token| token == ")").unwrap() + 1..],
        ["pub", rest @ ..] => rest,
        _ => item,
    }
}
