//! Reads the modules under `src/`, without their test code, and works out which files import from which.
//!
//! This is an approximation of Rust's name resolution. It ignores visibility, and it treats a `use` inside a function
//! as if it were at the top of the module.

mod module;
mod tokens;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use module::Module;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// For each file, the files that it imports from, each with one of the imported paths as an example.
pub type ImportGraph = BTreeMap<String, BTreeMap<String, String>>;

/// Every module of the library, by its path from the crate root.
#[derive(Default)]
pub struct SourceTree(BTreeMap<Vec<String>, Module>);

impl SourceTree {
    /// Follows the `mod` declarations from `src/lib.rs`.
    pub fn read() -> Self {
        let mut tree = Self::default();
        tree.add_file(Vec::new(), "src/lib.rs");
        tree
    }

    /// An import counts against the file that defines the item, however many re-exports lie between.
    pub fn imports(&self) -> ImportGraph {
        let mut graph = ImportGraph::new();
        for (name, module) in &self.0 {
            for path in &module.used_paths {
                if let Some(file) = self.resolve(name, path, &mut BTreeSet::new())
                    && file != module.file
                {
                    graph.entry(module.file.clone()).or_default().entry(file.into()).or_insert(path.join("::"));
                }
            }
        }
        graph
    }

    /// For each name of a module-level struct, enum or trait, the files that define it.
    pub fn type_names(&self) -> BTreeMap<&str, BTreeSet<&str>> {
        let mut files = BTreeMap::<&str, BTreeSet<&str>>::new();
        for module in self.0.values() {
            for name in &module.types {
                files.entry(name).or_default().insert(&module.file);
            }
        }
        files
    }

    fn add_file(&mut self, name: Vec<String>, file: &str) {
        let text =
            std::fs::read_to_string(Path::new(ROOT).join(file)).unwrap_or_else(|error| panic!("{file}: {error}"));
        self.add_module(name, file, &tokens::without_test_code(&tokens::tokenize(&text)));
    }

    fn add_module(&mut self, name: Vec<String>, file: &str, tokens: &[&str]) {
        let mut module = Module { file: file.into(), ..Module::default() };
        for item in tokens::items(tokens) {
            let child = |child: &str| [name.clone(), vec![child.to_owned()]].concat();
            match tokens::without_visibility(tokens::without_attributes(item)) {
                ["mod", inline, "{", body @ .., "}"] => self.add_module(child(inline), file, body),
                ["mod", declared, ";"] => {
                    let stem = format!("src/{}", child(declared).join("/"));
                    let suffix = if Path::new(ROOT).join(&stem).join("mod.rs").is_file() { "/mod.rs" } else { ".rs" };
                    self.add_file(child(declared), &format!("{stem}{suffix}"));
                }
                _ => module.add_item(item),
            }
        }
        self.0.insert(name, module);
    }

    /// The file that defines the item at `path`, as seen from the module `scope`. `None` for a module, a local variable
    /// or an item of another crate. `visited` stops glob imports that lead back to each other.
    fn resolve(&self, scope: &[String], path: &[String], visited: &mut BTreeSet<Vec<String>>) -> Option<&str> {
        let (first, rest) = path.split_first()?;
        match first.as_str() {
            "crate" => return self.resolve(&[], rest, visited),
            "super" => return self.resolve(scope.split_last()?.1, rest, visited),
            "self" => return self.resolve(scope, rest, visited),
            _ => {}
        }
        let full_name = [scope, &path[..1]].concat();
        if !rest.is_empty() && self.0.contains_key(&full_name) {
            return self.resolve(&full_name, rest, visited);
        }
        let module = &self.0[scope];
        if module.items.contains(first) {
            return Some(&module.file);
        }
        if !visited.insert(full_name) {
            return None;
        }
        if module.imports_named(first).next().is_some() {
            return module
                .imports_named(first)
                .find_map(|import| self.resolve(scope, &[import, rest].concat(), visited));
        }
        let from_glob = module.imports_named("*").find_map(|glob| self.resolve(scope, &[glob, path].concat(), visited));
        if from_glob.is_none() && module.names_in_macros.contains(first) { Some(&module.file) } else { from_glob }
    }
}
