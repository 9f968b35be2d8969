//! Imports point one way: down the layers of each crate, and never round in a cycle.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod imports;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use imports::Module;
use petgraph::{algo::tarjan_scc, graphmap::DiGraphMap};

type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// For each crate, its top modules from the lowest layer up. Those between two bars share a layer. A module imports only
/// from its own layer and from those before it.
const LAYERS: [(&str, &str); 10] = [
    ("crates/core", "base | llm | persona | record | prompt | agent | sim"),
    ("crates/core", "base | llm | persona | record | dataset studio"),
    (
        "crates/kernels",
        "isa pool sixteen span | pointwise product | attention bidirectional branches gradients matmul",
    ),
    (
        "crates/engine",
        "error | checksum device http json lend sampling served | weights | architecture text | model_files | adapter | decoder encoder | schedule | embedder hub local nli remote training web",
    ),
    (
        "crates/formats",
        "error limits panic_guard read records transcript | cell file schema | json stream | profile table | document foreign memories rating samples scenario | import | network reactions survey",
    ),
    (
        "crates/predict",
        "matrix blend | correlated factors passes texts | inference | evidence | forecast learner | fitted_history | baselines forecasting",
    ),
    (
        "crates/eval",
        "calibration measure raking reply stats style_markers variety | backtest metrics network | contrast judge | diagnosis study | evaluation glossary | chart tuning | report",
    ),
    (
        "crates/store",
        "error layout shard scope | sql lock index | json | archive renaming | migrations | database | store | backtests backup cache collections datasets documents erase evaluations forecasts forks health histories interviews labels memories message_tests namesakes panels passing_index rater_links recall references restore run_locks runs search settings studies surveys turns vectors versions",
    ),
    (
        "crates/lab",
        "api | error support | examples options | runtime | models people search | adapters history | runs | evaluate import predict rater_links rating studio surveys training upkeep | reports | lab | doctor",
    ),
    ("", "bundle error | commands | desktop server | cli"),
];

fn graph_of(folder: &str) -> Graph {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src-tauri").join(folder).join("src");
    let root = if source.join("lib.rs").exists() { "lib.rs" } else { "main.rs" };
    imports::graph(root, |file| std::fs::read_to_string(source.join(file)).ok())
}

fn name(module: &[String]) -> String {
    if module.is_empty() { "the root".into() } else { module.join("::") }
}

/// Among the files, and among the folders at each depth.
fn cycles(graph: &Graph) -> BTreeSet<Vec<String>> {
    let deepest = graph.keys().map(Vec::len).max().unwrap();
    let at_depth = |depth: usize| {
        let edges = graph.iter().flat_map(|(from, targets)| targets.iter().map(move |to| (from, to)));
        let edges = edges.map(|(from, to)| (&from[..from.len().min(depth)], &to[..to.len().min(depth)]));
        let groups =
            tarjan_scc(&DiGraphMap::<_, ()>::from_edges(edges)).into_iter().filter(|group| group.len() > 1);
        groups
            .map(|group| Vec::from_iter(BTreeSet::from_iter(group.into_iter().map(name))))
            .collect::<Vec<_>>()
    };
    (1..=deepest).flat_map(at_depth).collect()
}

/// Imports by a module of these layers from a higher one, or from one that is not among them.
fn upward(graph: &Graph, layers: &str) -> BTreeSet<String> {
    let layer = |module: &Module| match module.first() {
        Some(top) => layers.split('|').position(|layer| layer.split_whitespace().any(|name| name == top)),
        None => None,
    };
    let edges = graph.iter().flat_map(|(from, targets)| targets.iter().map(move |to| (from, to)));
    // What the root defines itself, such as a type alias, is for everyone.
    let wrong = edges.filter(|(from, to)| {
        !to.is_empty() && layer(from).is_some_and(|own| layer(to).is_none_or(|other| other > own))
    });
    wrong.map(|(from, to)| format!("{} imports {}", name(from), name(to))).collect()
}

#[test]
fn no_import_points_up() {
    let found: Vec<_> =
        LAYERS.iter().flat_map(|(folder, layers)| upward(&graph_of(folder), layers)).collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn no_files_or_folders_import_each_other() {
    let found: BTreeSet<_> = LAYERS
        .iter()
        .flat_map(|(folder, _)| cycles(&graph_of(folder)))
        .map(|cycle| cycle.join(" "))
        .collect();
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn every_module_of_every_crate_has_a_layer() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("src-tauri/crates").read_dir().unwrap();
    let crates = crates.map(|entry| format!("crates/{}", entry.unwrap().file_name().display()));
    for folder in crates.chain([String::new()]) {
        let own = LAYERS.iter().filter(|(own, _)| *own == folder);
        let listed: BTreeSet<_> =
            own.flat_map(|(_, layers)| layers.split([' ', '|'])).filter(|name| !name.is_empty()).collect();
        let graph = graph_of(&folder);
        assert_eq!(
            listed,
            graph.keys().filter_map(|module| Some(module.first()?.as_str())).collect(),
            "{folder}"
        );
    }
}

#[test]
fn a_cycle_and_an_upward_import_are_found_through_a_re_export_and_tests_are_exempt() {
    let graph_with = |low: &str| {
        imports::graph("lib.rs", |file| {
            Some(match file.to_str()? {
                "lib.rs" => "mod high; mod low; pub use high::High;".into(),
                "high.rs" => "use crate::low::Low; pub struct High(Low);".into(),
                "low.rs" => format!("pub struct Low; {low}"),
                _ => return None,
            })
        })
    };
    for wrong in ["use crate::High;", "fn f(_: super::high::High) {}"] {
        assert_eq!(cycles(&graph_with(wrong)), [vec!["high".to_owned(), "low".into()]].into());
        assert_eq!(upward(&graph_with(wrong), "low | high"), ["low imports high".to_owned()].into());
    }
    let sound = graph_with("#[cfg(test)] mod tests { use crate::High; }");
    assert!(cycles(&sound).is_empty() && upward(&sound, "low | high").is_empty());
}
