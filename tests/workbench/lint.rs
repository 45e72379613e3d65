//! The warnings of `check`.

use heterodox::{BuiltIn, Category, Recipe, Variant};

use crate::Folder;
use crate::support::game;

fn warnings(variant: &Variant) -> Vec<String> {
    variant.lint().iter().map(|it| format!("{}: {it}", it.place().unwrap().1)).collect()
}

fn of_chess(lines: &str) -> Vec<String> {
    warnings(&game(&format!("variant mine extends chess {{\n{lines}\n}}")))
}

#[test]
fn what_can_never_happen_is_named_with_its_line() {
    let colour_bound = "start \"4k2r/8/8/8/8/8/8/2B1K3\"";
    let cases = [
        ("zone hill = d4 d5", "2: no rule uses the zone `hill`"),
        (
            &format!("{colour_bound}\npiece bishop B moves B when from in own-ranks(4, 8)")[..],
            "3: `bishop` can never move",
        ),
        (&format!("{colour_bound}\npiece bishop B moves bB"), "3: `bishop` can never move"),
        (
            "piece pawn P {\nmoves fD\npromotes to queen in own-ranks(7, 7) }",
            "4: this promotion can never happen",
        ),
        (
            "piece pawn P {\nmoves fW\npromotes to queen in last-rank\npromotes to rook in own(a8) }",
            "5: this promotion can never happen",
        ),
        (
            &format!(
                "piece pawn P {{\nmoves fW\nmorph {{\n{}Q . . . . . . .\n}} }}",
                ". . . . . . . .\n".repeat(7)
            ),
            "12: this morph can never happen",
        ),
        (
            &format!("{colour_bound}\nwin when (friends & bishop & e4) exists"),
            "3: this goal can never be reached",
        ),
        (
            &format!("{colour_bound}\nwin when size(bishop & (d4 e4)) >= 2"),
            "3: this goal can never be reached",
        ),
        ("win when any friend p in first-rank where p is pawn", "2: this goal can never be reached"),
        (
            "start \"7k/5Q2/6K1/8/8/8/8/8 b\"",
            "2: the start position is already decided: 1/2-1/2 by stalemate",
        ),
    ];
    for (lines, expected) in cases {
        assert_eq!(of_chess(lines), [expected], "{lines}");
    }
}

#[test]
fn other_ways_to_get_there_are_allowed_for() {
    let goal = "start \"4k2r/8/8/8/8/8/8/2B1K3\"\nwin when (friends & bishop & e4) exists";
    let ways = [
        "drop bishop freely",
        "any bishop in d4 moves W",
        "any bishop in d4 moves as rook",
        "use take-and-make",
        "any bishop in d4 also moves step forward, do { send mover to e4 }",
        "after move when mover is king { change mover to bishop }",
        "after move { place piece(bishop, us) on from }",
        "royal piece king K { moves K; may promote to bishop in own-ranks(4, 4) }",
    ];
    for way in ways {
        assert_eq!(of_chess(&format!("{goal}\n{way}")), [""; 0], "{way}");
    }
}

#[test]
fn nothing_that_is_built_in_is_warned_of() {
    for it in BuiltIn::all().iter().filter(|it| it.parameters().iter().all(|it| it.default().is_some())) {
        let recipe = match it.category() {
            Category::Game => Recipe::named(it.name()),
            _ => Recipe::named("chess").with(it.name()),
        };
        let variant = recipe.compile().unwrap();
        let mut found = warnings(&variant);
        found.extend(
            variant.warnings().iter().filter(|_| it.category() == Category::Game).map(ToString::to_string),
        );
        // Some conditions are for problems only, and rightly say that chess's start is decided.
        found.retain(|warning| it.category() != Category::Condition || !warning.contains("already decided"));
        assert_eq!(found, [""; 0], "{}", it.name());
    }
}

#[test]
fn check_warns_and_other_commands_do_not() {
    let folder = Folder::with(&[("mine.variant", "variant mine extends chess { zone hill = d4 }")]);
    let run = folder.run("check mine.variant");
    assert_eq!((run.status, run.stdout.as_str()), (0, "mine: ok, with 1 warning\n"));
    assert!(run.stderr.contains("mine.variant:1:35"));
    assert_eq!(folder.run("show mine.variant").stderr, "");
}
