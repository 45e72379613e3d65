//! The movement graphs in Graphviz's DOT language.

use std::fmt::Write;

use petgraph::visit::{Dfs, EdgeRef};

use super::{Acts, MovementGraph};
use crate::board::{BySidedKind, Set, SidedKind, Square};
use crate::rules::Rules;
use crate::rules::automaton::Act;

/// One cluster for each wanted kind and side, with what can be reached from the wanted squares.
pub(crate) fn dot(
    rules: &Rules,
    graphs: &BySidedKind<MovementGraph>,
    wanted: impl Fn(SidedKind, Square) -> bool,
) -> String {
    let board = rules.board();
    let mut text = String::from("digraph movement {\n  rankdir=LR\n");
    for (sided, it) in graphs.iter() {
        let starts: Vec<Square> = board.squares.squares().filter(|&square| wanted(sided, square)).collect();
        if starts.is_empty() {
            continue;
        }
        let name = format!("{} {}", sided.side(), rules.setting.kinds[usize::from(sided.kind())].name)
            .to_lowercase();
        let id = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let name = name.replace('\\', "\\\\").replace('"', "\\\"");
        let mut line = |line: String| writeln!(text, "{line}").expect("a string takes any text");
        line(format!("  subgraph cluster_{id} {{\n    label=\"{name}\""));
        let mut search = Dfs::empty(&it.graph);
        let mut nodes = Vec::new();
        for from in starts {
            line(format!("    {id}_{0} [label=\"{0}\" shape=box]", board.name(from)));
            for entry in &it.entries[usize::from(from)] {
                let guard = if entry.guard.is_true() { "" } else { " label=\"guard\"" };
                line(format!(
                    "    {id}_{} -> {id}_{} [style=dashed{guard}]",
                    board.name(from),
                    entry.node.index()
                ));
                search.move_to(entry.node);
                nodes.extend(std::iter::from_fn(|| search.next(&it.graph)));
            }
        }
        nodes.sort_unstable();
        for node in nodes {
            let landing = |&(acts, modes): &(Acts, _)| {
                format!("\\n{}", [describe(it, acts), format!("{modes}")].join(": ").trim_start_matches(": "))
            };
            let landings: String = it.landings_at(node).iter().map(landing).collect();
            let rings = if landings.is_empty() { "" } else { " peripheries=2" };
            line(format!(
                "    {id}_{} [label=\"{}{landings}\"{rings}]",
                node.index(),
                it.graph[node].jump.map_or(board.name(it.graph[node].square), |_| "go to".to_owned())
            ));
            for edge in it.graph.edges(node) {
                let label = Some(describe(it, *edge.weight()))
                    .filter(|it| !it.is_empty())
                    .map(|it| format!(" [label=\"{it}\"]"));
                line(format!(
                    "    {id}_{} -> {id}_{}{}",
                    node.index(),
                    edge.target().index(),
                    label.unwrap_or_default()
                ));
            }
        }
        line("  }".to_owned());
    }
    text + "}\n"
}

fn describe(graph: &MovementGraph, acts: Acts) -> String {
    let word = |act: &Act| match *act {
        Act::Mark(mark) => mark.to_string(),
        Act::Test(index) if graph.glossary.tests[index].is_unmoved_test() => "unmoved".to_owned(),
        Act::Test(_) => "test".to_owned(),
        Act::Do(_) => "do".to_owned(),
    };
    graph.acts[acts as usize].iter().map(word).collect::<Vec<_>>().join(", ")
}
