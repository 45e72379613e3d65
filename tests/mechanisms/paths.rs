use crate::support::{chess_with, moves, refusal};

fn of_queen(lines: &str, fen: &str) -> String {
    let all = moves(&chess_with(lines), fen, "");
    all.split(' ').filter(|it| !it.starts_with("h1")).map(|it| &it[2..]).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_piece_moves_as_others_do() {
    const FEN: &str = "7k/8/8/8/8/1n6/Q7/7K w";
    for (way, expected) in [
        ("moves as pawn", "a3 a4 b3"),
        ("moves as pawn or knight without capturing", "a3 a4 b4 c1 c3"),
        ("captures as bishop", "b3"),
        ("moves as knight when rank(to) > 2", "b4 c3"),
        ("moves knight or step right", "b2 b4 c1 c3"),
        ("moves step backward, empty, as knight", "b3 c2"),
    ] {
        assert_eq!(of_queen(&format!("piece queen Q {way}"), FEN), expected, "{way}");
    }
    assert_eq!(of_queen("piece queen Q moves step forward, empty, as pawn", FEN), "a4");
    assert_eq!(of_queen("piece queen Q moves as pawn, empty, step right", FEN), "b3 b4");
    assert_eq!(of_queen("any queen moves as pawn or knight", FEN), "a3 a4 b3 b4 c1 c3");
}

#[test]
fn a_path_has_a_name() {
    let lines = "path onward = empty, turn 45, step\npiece queen Q moves step forward, onward";
    assert_eq!(of_queen(lines, "7k/8/8/8/8/8/1Q6/7K w"), "a4 c4");
    for (lines, expected) in [
        ("path a = step forward, b\npath b = maybe (a)", "`a` is defined in terms of itself"),
        ("piece queen Q moves as queen", "`queen` is defined in terms of itself"),
        ("piece queen Q moves as nite", "there is no path or piece named `nite`"),
        ("piece queen Q moves step left, as mover", "`as mover` goes in a rule for `any piece`"),
    ] {
        assert_eq!(refusal(&chess_with(lines)), expected);
    }
}

#[test]
fn any_piece_may_set_out_from_another_square() {
    let game = chess_with("any piece also moves go to c2, empty, as mover when not mover.royal");
    assert_eq!(
        moves(&game, "7k/P7/8/8/8/1n6/8/7K w", "")
            .split(' ')
            .filter(|it| it.len() == 4 && it.starts_with("a7"))
            .collect::<Vec<_>>(),
        ["a7b3", "a7c3", "a7c4"]
    );
}

#[test]
fn a_path_that_goes_back_to_a_noted_square_checks_there_and_beyond() {
    const NOTED: &str =
        "remember path.mark: square\npiece queen Q moves step forward, do { set mark = here }, step";
    const FEN: &str = "8/8/8/8/1k6/8/Q7/7K b";
    for (ending, expected) in [
        ("empty, do { remove mark }", "b4a4 b4a5 b4b3 b4b5 b4c3 b4c4 b4c5"),
        ("empty, go to mark, step right", "b4a3 b4a4 b4a5 b4b5 b4c3 b4c4 b4c5"),
        ("empty, do { remove mark + (2, 0) }", "b4a3 b4a4 b4a5 b4b3 b4b5 b4c4 b4c5"),
    ] {
        assert_eq!(moves(&chess_with(&format!("{NOTED}, {ending}")), FEN, ""), expected, "{ending}");
    }
}
