//! The names that one module defines, imports and uses.

use std::collections::BTreeSet;

use super::tokens::{is_identifier, without_attributes, without_visibility};

#[derive(Default)]
pub struct Module {
    /// Relative to the repository's root.
    pub file: String,
    /// The names of all module-level items.
    pub items: BTreeSet<String>,
    /// The names of the module-level structs, enums and traits.
    pub types: Vec<String>,
    /// The capitalized names in module-level macros. The macros may define them.
    pub names_in_macros: BTreeSet<String>,
    pub imports: Vec<Import>,
    /// Every path in the module's code and in its private `use` lines.
    pub used_paths: BTreeSet<Vec<String>>,
}

pub struct Import {
    /// The name that is brought into scope, or `*` for a glob.
    name: String,
    path: Vec<String>,
}

impl Module {
    /// The paths that are imported as `name`.
    pub fn imports_named(&self, name: &str) -> impl Iterator<Item = &[String]> {
        self.imports.iter().filter(move |import| import.name == name).map(|import| import.path.as_slice())
    }

    pub fn add_item(&mut self, item: &[&str]) {
        let declaration = without_attributes(item);
        match without_visibility(declaration) {
            ["use", tree @ ..] if declaration[0] == "pub" => return self.imports.extend(parse_use_tree(tree)),
            ["struct" | "enum" | "trait", name, ..] => {
                self.types.push(name.to_string());
                self.items.insert(name.to_string());
            }
            ["const", "fn", name, ..] | ["fn" | "const" | "static" | "type", name, ..] => {
                self.items.insert(name.to_string());
            }
            [_, "!", body @ ..] => {
                let capitalized = body.iter().filter(|token| token.starts_with(char::is_uppercase));
                self.names_in_macros.extend(capitalized.map(|token| token.to_string()));
            }
            _ => {}
        }
        self.add_used_paths(item);
    }

    fn add_used_paths(&mut self, tokens: &[&str]) {
        let mut index = 0;
        while index < tokens.len() {
            let start = index;
            index += 1;
            if tokens[start] == "use" && tokens[index] != "<" {
                index += tokens[index..].iter().position(|&token| token == ";").unwrap() + 1;
                let imports = parse_use_tree(&tokens[start + 1..index]);
                self.used_paths.extend(imports.iter().map(|import| import.path.clone()));
                self.imports.extend(imports);
            } else if is_identifier(tokens[start]) {
                while matches!(tokens[index..], ["::", next, ..] if is_identifier(next)) {
                    index += 2;
                }
                // Fields, methods and parameters are not paths.
                let is_member = matches!(tokens[..start], [.., "." | "::" | "fn"]) || tokens.get(index) == Some(&":");
                if !is_member {
                    self.used_paths
                        .insert(tokens[start..index].iter().step_by(2).map(|part| part.to_string()).collect());
                }
            }
        }
    }
}

/// The imports in the tokens that follow `use`, up to and including the `;`.
fn parse_use_tree(tokens: &[&str]) -> Vec<Import> {
    let mut imports = Vec::new();
    let mut path: Vec<String> = Vec::new();
    // The length of `path` at each open brace.
    let mut prefix_lengths = Vec::new();
    let mut name: Option<String> = None;
    for (index, &token) in tokens.iter().enumerate() {
        match token {
            "::" | "as" => {}
            "{" => {
                prefix_lengths.push(path.len());
                name = None;
            }
            "," | "}" | ";" => {
                if let Some(name) = name.take() {
                    imports.push(Import { name, path: path.clone() });
                }
                if token == "}" {
                    prefix_lengths.pop();
                }
                path.truncate(prefix_lengths.last().copied().unwrap_or(0));
            }
            _ if token == "*" || tokens[..index].ends_with(&["as"]) => name = Some(token.into()),
            "self" if !path.is_empty() => name = path.last().cloned(),
            _ => {
                name = Some(token.into());
                path.push(token.into());
            }
        }
    }
    imports
}
