//! Compares two outputs in Popeye's layout.

/// How much of a move's text is compared.
pub type Spelling = fn(&str) -> String;

pub fn in_full(mv: &str) -> String {
    mv.to_owned()
}

/// The two ends of a move, and its promotion. Popeye has a notation of its own for what each condition does,
/// which a written condition cannot know. The ends are sorted because either piece may begin an exchange.
pub fn by_squares(mv: &str) -> String {
    let plain = mv.split(['[', ',']).next().unwrap_or(mv);
    let is_square = |it: &&str| matches!(it.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    let squares: Vec<&str> =
        (0..plain.len()).filter_map(|at| plain.get(at..at + 2)).filter(is_square).collect();
    let [from, .., to] = squares[..] else { return plain.to_owned() };
    let is_pawn = plain.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.').starts_with(from);
    let promotion = plain.split('=').skip(1).flat_map(str::chars).find(char::is_ascii_uppercase);
    format!("{}{}{}", from.min(to), from.max(to), String::from_iter(promotion.filter(|_| is_pawn)))
}

/// Whether this line closes a problem whose search was not cut short by time.
pub fn is_ending(line: &str) -> bool {
    let whole = ["solution finished.", "Loesung beendet.", "solution terminee."];
    let partial = ["Partial solution", "Partielle Loesung", "solution partielle"];
    whole.iter().chain(&partial).any(|it| line.starts_with(it))
}

/// Each move of a tree with the moves that lead to it, and each line, under its problem and twin. They are
/// sorted, since the order of equal moves is no part of a solution.
pub fn play(output: &str, spelling: Spelling) -> Vec<String> {
    let (mut all, mut path) = (Vec::new(), Vec::<(usize, String)>::new());
    let (mut problem, mut twin) = (1, "");
    for line in output.lines().map(str::trim_end) {
        let text = line.trim_start();
        let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let has_number = text != line && after_number != text;
        let is_numbered = has_number && after_number.starts_with('.') && !after_number.starts_with(". ");
        if is_ending(line) {
            all.push(format!("problem {problem} is finished"));
            (problem, twin) = (problem + 1, "");
            path.clear();
        } else if line.trim_start_matches('+').get(1..2) == Some(")") {
            // What follows the letter is worded freely.
            twin = line.split(' ').next().unwrap_or(line);
            path.clear();
        } else if is_numbered && after_number.contains(['-', '*']) {
            let column = line.len() - after_number.len();
            path.retain(|step| step.0 < column);
            path.push((column, text.split_whitespace().map(spelling).collect::<Vec<_>>().join(" ")));
            let moves: Vec<&str> = path.iter().map(|step| &*step.1).collect();
            all.push(format!("problem {problem} {twin} {}", moves.join(" / ")));
        }
    }
    all.sort();
    all
}

/// The first place where two sorted lists of play part.
pub fn difference(ours: &[String], theirs: &[String]) -> Option<String> {
    let at = (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))?;
    Some(match (ours.get(at), theirs.get(at)) {
        (Some(own), other) if other.is_none_or(|other| own < other) => format!("only we have {own}"),
        _ => format!("only Popeye has {}", theirs[at]),
    })
}
