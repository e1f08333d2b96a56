//! Checks the structure of `src/`: no import cycles between folders, no imports from a top-level folder that comes
//! later in the table in docs/architecture.md, and no type name that is defined twice.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;
use std::sync::LazyLock;

use crate::source_tree::{ImportGraph, ROOT, SourceTree};

/// The top-level folders in which files of different folders may not import each other in a cycle.
const CYCLE_FREE: [&str; 6] = ["grid", "language", "storage", "content", "dungeon", "sim"];
/// Folders whose subfolders count as part of them in the search for cycles.
const MERGED_FOLDERS: [&str; 1] = ["src/content/defs"];

static TREE: LazyLock<SourceTree> = LazyLock::new(SourceTree::read);
static IMPORTS: LazyLock<ImportGraph> = LazyLock::new(|| TREE.imports());

#[test]
fn files_of_different_folders_do_not_import_each_other_in_a_cycle() {
    // One cycle for each pair of folders keeps the message short.
    let mut cycles = BTreeMap::<_, Vec<&str>>::new();
    for (from, to) in edges() {
        if CYCLE_FREE.contains(&layer(from))
            && CYCLE_FREE.contains(&layer(to))
            && folder(from) != folder(to)
            && let Some(way_back) = shortest_path(to, from)
        {
            let cycle = [vec![from], way_back].concat();
            let shortest = cycles.entry((folder(from), folder(to))).or_default();
            if shortest.is_empty() || cycle.len() < shortest.len() {
                *shortest = cycle;
            }
        }
    }
    let lines: Vec<_> = cycles.values().map(|cycle| describe_path(cycle)).collect();
    assert!(lines.is_empty(), "these imports form cycles:\n\n{}", lines.join("\n\n"));
}

#[test]
fn no_folder_uses_one_that_comes_later_in_the_architecture_table() {
    let order = layer_order();
    let rank = |file: &str| {
        let position = order.iter().position(|name| name == layer(file));
        position.unwrap_or_else(|| panic!("the folder of {file} is not in the table in docs/architecture.md"))
    };
    let between_folders = edges().filter(|&(from, to)| from != "src/lib.rs" && to != "src/lib.rs");
    let backwards = between_folders.filter(|&(from, to)| rank(to) > rank(from));
    let lines: Vec<_> = backwards.map(|(from, to)| describe_path(&[from, to])).collect();
    assert!(lines.is_empty(), "these files use a later folder:\n\n{}", lines.join("\n\n"));
}

#[test]
fn no_type_name_is_defined_twice() {
    let repeated = TREE.type_names().into_iter().filter(|(_, files)| files.len() > 1);
    let lines: Vec<_> = repeated.map(|(name, files)| format!("{name}: {files:?}")).collect();
    assert!(lines.is_empty(), "these names are defined more than once:\n{}", lines.join("\n"));
}

/// The tests above would pass on an empty graph, so this one shows that imports are found.
#[test]
fn imports_are_traced_through_re_exports_to_the_defining_file() {
    assert!(IMPORTS["src/dungeon/floor.rs"].contains_key("src/grid/tile.rs"));
    assert!(!IMPORTS["src/dungeon/floor.rs"].contains_key("src/grid/mod.rs"));
    assert!(!IMPORTS.contains_key("src/grid/mod.rs"), "`mod` and `pub use` lines are not imports");
    assert!(!IMPORTS.keys().any(|file| file.starts_with("src/dungeon/tests/")));
    assert!(TREE.type_names()["Tile"].contains("src/grid/tile.rs"));
}

/// Every pair of a file and a file that it imports from.
fn edges() -> impl Iterator<Item = (&'static str, &'static str)> {
    IMPORTS.iter().flat_map(|(from, imported)| imported.keys().map(move |to| (from.as_str(), to.as_str())))
}

/// The top-level folder of `src/` that holds `file`.
fn layer(file: &str) -> &str {
    file.split('/').nth(1).unwrap().trim_end_matches(".rs")
}

/// The folder that holds `file`, or the one of [`MERGED_FOLDERS`] that it is under.
fn folder(file: &str) -> &str {
    let merged = MERGED_FOLDERS.into_iter().find(|folder| Path::new(file).starts_with(folder));
    merged.unwrap_or(file.rsplit_once('/').unwrap().0)
}

/// The top-level folders in the order of the table in docs/architecture.md, and then `cli`, which may use them all.
fn layer_order() -> Vec<String> {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    let first_cells = page.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once("` |")?.0));
    let folders = first_cells.filter(|name| Path::new(ROOT).join("src").join(name).is_dir());
    folders.chain(["cli"]).map(String::from).collect()
}

/// The shortest chain of imports from `start` to `goal`, both included.
fn shortest_path(start: &'static str, goal: &str) -> Option<Vec<&'static str>> {
    let mut seen = BTreeSet::from([start]);
    let mut queue = VecDeque::from([vec![start]]);
    while let Some(path) = queue.pop_front() {
        let file = path[path.len() - 1];
        if file == goal {
            return Some(path);
        }
        for next in IMPORTS.get(file).into_iter().flat_map(BTreeMap::keys) {
            if seen.insert(next.as_str()) {
                queue.push_back([path.as_slice(), &[next.as_str()]].concat());
            }
        }
    }
    None
}

/// A line for each import along `files`.
fn describe_path(files: &[&str]) -> String {
    let line = |pair: &[&str]| format!("{} uses `{}` from {}", pair[0], IMPORTS[pair[0]][pair[1]], pair[1]);
    files.windows(2).map(line).collect::<Vec<_>>().join("\n")
}
