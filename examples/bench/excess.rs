//! An input past each limit. The benchmark times the refusals, and a test reads them.

pub struct Excess {
    pub what: &'static str,
    /// The command line, which finds the text in the file `in`.
    pub command: &'static str,
    pub text: String,
    /// Part of the refusal.
    pub message: &'static str,
}

/// `count` copies of a text, with each one's number for `$`, the number before for `<`, and that in
/// capitals for `@`.
pub fn numbered(count: usize, text: &str) -> String {
    let capitals =
        |number: usize| number.to_string().bytes().map(|it| char::from(it + 17)).collect::<String>();
    let copy = |it: usize| {
        text.replace('$', &it.to_string()).replace('<', &(it - 1).to_string()).replace('@', &capitals(it))
    };
    (1..=count).map(copy).collect()
}

pub fn chess(rules: &str) -> String {
    format!("variant big extends chess {{\n{rules}\n}}\n")
}

fn wide(rules: &str) -> String {
    let empty = "20/".repeat(15);
    chess(&format!(
        "remove castling\nboard 20 x 20\nstart \"kn18/nn18/20/{empty}1QQQQQQQQQQQ8/K19\"\n{rules}"
    ))
}

fn zillions(more: &str) -> String {
    format!("{}\n{more}", include_str!("../chess.zrf"))
}

fn script(statements: &str) -> String {
    format!("Game Big : Chess {{ AddRules {{ {statements} }} }}")
}

pub const PROBLEM: &str = "Pieces White Kb6 Rc1 Black Ka8 Stipulation #1\n";

#[rustfmt::skip]
pub fn all() -> Vec<Excess> {
    let (moves, verify, solve) = ("moves in", "verify in", "solve in");
    let each = "for each square in everywhere {";
    let pick = "choose square in vacant { }";
    let kinds = numbered(130, "piece kind-$ X@ moves W\n");
    let cases = [
        ("A file", moves, "#".repeat(9 << 20), "limit of 8 MB"),
        ("Words of a definition", moves, chess(&"require true\n".repeat(500_000)), "200000 words"),
        ("Definitions in a file", moves, numbered(20_000, "variant v-$ {}\n"), "2000 definitions"),
        ("Statements", moves, chess(&"require true\n".repeat(60_000)), "1000 statements"),
        ("Nesting", moves, chess(&format!("require {}", "(".repeat(100_000))), "48 deep"),
        ("Nesting by `else`", moves, chess(&format!("after move {{ {} veto }}", "place wall on to else ".repeat(9000))), "48 deep"),
        ("Nesting behind a slip", moves, chess(&format!("\" {}", "{)".repeat(50_000))), "48 deep"),
        ("A slip deep in queries", moves, chess(&format!("require {}?", "any piece in (".repeat(23))), "did not expect"),
        ("Operators in a row", moves, chess(&format!("prefer 1{}", " + 1".repeat(95_000))), "100 operators"),
        ("Queries inside each other", moves, chess(&format!("require {}true", "any piece where ".repeat(5))), "4 deep"),
        ("Squares", moves, chess("board 1000 x 1000"), "400 squares"),
        ("Kinds", moves, chess(&kinds), "128 kinds"),
        ("Terms", moves, chess(&format!("define d-0 = size(friends)\n{}", numbered(40, "define d-$ = d-< + d-<\n"))), "500000 terms"),
        ("A cycle of `use`", moves, chess("use a") + "condition a { use b }\ncondition b { use a }", "builds on itself"),
        ("A file that extends itself", moves, "variant big extends \"in\" {}".to_owned(), "builds on itself"),
        ("Depth of `use`", moves, chess("use c-99") + "condition c-0 {}\n" + &numbered(99, "condition c-$ { use c-< }\n"), "32 deep"),
        ("Definitions in a game", moves, chess(&numbered(300, "use c-$\n")) + &numbered(300, "condition c-$ {}\n"), "200 definitions"),
        ("Paths of XBetza", moves, chess("piece knight N moves aaaaaaaaaaaaK"), "paths"),
        ("Paths of a movement", moves, chess("piece knight N moves repeat 400 to 400 (repeat 400 to 400 (step orthogonal))"), "too many different paths"),
        ("Graphs", moves, wide(&numbered(100, "piece kind-$ X@ moves repeat 1 to 20 (step any (1, 2))\n")), "nodes and edges"),
        ("Long paths", moves, wide(&numbered(100, "piece kind-$ X@ moves repeat 1 to 300 (step any (1, 2))\n")), "500000 terms"),
        ("Steps of a walk", moves, chess("remember path.seen: squares\npiece knight N moves repeat (step orthogonal, do { set seen = seen + here })"), "past its limits"),
        ("Moves in a position", moves, wide(&format!("after move {{ {pick} }}")), "100000 moves"),
        ("Ways to make the moves", moves, wide(&format!("after move {{ {pick}; {pick}; veto }}")), "too long for one position"),
        ("Choices in a move", moves, chess(&format!("after move {{ {pick}; {pick}; {pick} }}")), "one choice too many"),
        ("Loops in a position", moves, wide(&format!("after move {{ {each} {each} {each} {each} remove nowhere }} }} }} }} }}")), "too long for one position"),
        ("Queries in a position", moves, wide("require every square a where every square b where size(occupied + a + b) > 0"), "too long for one position"),
        ("Queries in the tables", moves, wide("forbid reach when any square a where any square b where file(a) + file(b) == file(from) - rank(to) - 99"), "too long for one position"),
        ("Depth of perft", "perft chess 65", String::new(), "0..=64"),
        ("Length of a problem", "solve chess --stipulation #126", String::new(), "125 moves"),
        ("Depth of ini sections", "moves in#s99", format!("[s0:chess]\n{}", numbered(99, "[s$:s<]\n")), "32 deep"),
        ("Faults in an ini section", moves, format!("[big:chess]\n{}", numbered(45_000, "key$ = 1\n")), "is not known"),
        ("Pieces of a diagram", moves, numbered(15_000, "p$:X@:W::\n"), "types of piece"),
        ("Words of ZRF", moves, zillions(&"(a)".repeat(2_000_000)), "500000 words"),
        ("Nesting in ZRF", moves, zillions(&"(".repeat(400_000)), "40 deep"),
        ("Macros of ZRF", moves, zillions(&format!("(define m0 a){}(variant (m40))", numbered(40, "(define m$ (m<) (m<))"))), "macros write more"),
        ("A ZRF macro that calls itself", moves, zillions("(define again (again)) (variant (again))"), "100 deep"),
        ("A ZRF file that includes itself", moves, zillions("(include \"in\")"), "64 includes"),
        ("Nesting in ChessV", moves, script(&"{".repeat(100_000)), "48 deep"),
        ("Steps of a ChessV script", moves, format!("PieceType P0 {{ }}{}{}", numbered(40, "PieceType P$ { AddMoves { AddMovesOf(P<); AddMovesOf(P<); } }"), "Game Big : Chess { AddPieceTypes { AddPieceType(P40, \"X\", \"X\", 1, 1); } }"), "steps"),
        ("Problems in a file", solve, format!("Begin\n{}", format!("{PROBLEM}Next\n").repeat(40_000)), "10000 problems"),
        ("Twins", solve, format!("Begin\n{PROBLEM}{}End", "Twin rotate 90\n".repeat(100_000)), "1000 twins"),
        ("Words of a suite", verify, format!("cases: [{}]", "{},".repeat(2_000_000)), "words"),
        ("Nesting in YAML", verify, "[".repeat(500_000), "48 deep"),
        ("YAML aliases", verify, format!("variant: chess\ncases:\n- &a {{moves: [{}]}}\n{}", "a1a2,".repeat(50_000), "- *a\n".repeat(50_000)), "aliases"),
    ];
    cases.into_iter().map(|(what, command, text, message)| Excess { what, command, text, message }).collect()
}
