//! The `record` command: a suite of the positions of seeded games that show most of the rules.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use clap::Args;
use heterodox::{BuiltIn, Engine, Error, Move, Position};
use serde_json::json;

use crate::files::Destination;
use crate::output::{Output, Reply, progress};
use crate::player::{Player, advance, counts_within};
use crate::setup::Setup;

#[derive(Args)]
pub struct Record {
    #[command(flatten)]
    position: Setup,
    /// The most cases to write
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u16).range(1..=2000))]
    cases: u16,
    /// Another seed gives other positions
    #[arg(long, value_name = "N", default_value = "1")]
    seed: u64,
    #[command(flatten)]
    destination: Destination,
}

/// A position of a game, and what it shows that no earlier one did.
struct Find {
    game: usize,
    line: Vec<Move>,
    news: Vec<Move>,
}

pub fn run(args: &Record, engine: Engine, out: &mut Output) -> Reply {
    let (root, game) = (args.position.set_up(engine)?, &args.position.game);
    let built_in = BuiltIn::all();
    let named = |word: &str| match built_in.iter().any(|it| it.name().eq_ignore_ascii_case(word)) {
        true => json!(word),
        false => json!(from_folder(word, args.destination.folder())),
    };
    let mut text = format!("source: heterodox {} record, seed {}\n", env!("CARGO_PKG_VERSION"), args.seed);
    text += &format!("variant: {}\n", named(&game.variant));
    if game.with.names().next().is_some() {
        text += &format!("with: {}\n", list(game.with.names().map(named)));
    }
    let is_start = args.position.fen.is_none() && args.position.play.is_none();
    // A suite has only the FEN, so what it expects must come from that.
    let root = if is_start { root } else { root.variant().position(&root.fen())? };
    let setting = if is_start { String::new() } else { fen_line(&root) };
    text += &format!("cases:\n  - name: the start\n{setting}{}", expectations(&root, &[], 2_000_000)?);
    for Find { game, line, news } in finds(&root, args.seed, usize::from(args.cases) - 1)? {
        let (mut position, mut play) = (root.clone(), Vec::new());
        for &mv in &line {
            play.push(json!(position.coordinates(mv)));
            position.play_unchecked(mv);
        }
        text += &format!("  - name: game {}, half move {}\n", game + 1, line.len());
        // A repetition is not in a FEN.
        text += &match root.variant().position(&position.fen()) {
            Ok(read) if read.try_outcome()? == position.try_outcome()? => fen_line(&position),
            _ => format!("{setting}    play: {}\n", list(play)),
        };
        text += &expectations(&position, &news, 20_000)?;
    }
    args.destination.deliver(&text, out)
}

/// A suite's paths start from its own folder.
fn from_folder(word: &str, folder: Option<&Path>) -> String {
    let relative = |folder: &Path| {
        let (path, folder) = (Path::new(word), folder.canonicalize().ok()?);
        let home = Path::new(".").join(path.parent()?).canonicalize().ok()?;
        pathdiff::diff_paths(home.join(path.file_name()?), folder)
    };
    folder.and_then(relative).map_or(word.to_owned(), |path| path.display().to_string())
}

/// Each game's end, and the positions with the most moves of a sort that had not come up before.
fn finds(root: &Position, seed: u64, wanted: usize) -> Result<Vec<Find>, Error> {
    let (mut seen, mut endings, mut others) = (HashSet::new(), Vec::new(), Vec::new());
    let games = wanted.div_ceil(4);
    let bar = progress(games);
    for game in bar.wrap_iter(0..games) {
        let (mut player, mut position, mut line) = (Player::new(seed, game), root.clone(), Vec::new());
        while let Some(mv) = player.choose(&position)? {
            advance(&mut position, mv)?;
            line.push(mv);
            let mut moves = position.try_legal_moves()?;
            moves.sort_unstable();
            let mut news = player.sample(moves, 100);
            news.retain(|&mv| seen.insert(sort_of(&position, mv)));
            if position.try_outcome()?.is_some() {
                endings.push(Find { game, line: line.clone(), news });
            } else if !news.is_empty() {
                others.push(Find { game, line: line.clone(), news });
            }
        }
    }
    others.sort_by_key(|find| std::cmp::Reverse(find.news.len()));
    let mut finds: Vec<Find> = endings.into_iter().chain(others).take(wanted).collect();
    finds.sort_by_key(|find| (find.game, find.line.len()));
    Ok(finds)
}

/// Who moves, what it takes and becomes, and in which special way.
fn sort_of(position: &Position, mv: Move) -> (String, [bool; 3]) {
    let pieces = mv.squares().map(|square| position.piece_at(square)).chain([position.chosen_piece(mv)]);
    let letters: Vec<&str> = pieces.map(|piece| piece.map_or("", |piece| piece.letter())).collect();
    let marks = [mv.is_castling(), mv.is_en_passant(), position.is_check()];
    (format!("{} {}", position.turn(), letters.join(" ")), marks)
}

fn fen_line(position: &Position) -> String {
    format!("    fen: {}\n", json!(position.fen()))
}

/// JSON's strings are YAML's too, and never read as a number or a truth.
fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

fn expectations(position: &Position, shown: &[Move], most_leaves: u64) -> Result<String, Error> {
    let mut moves: Vec<String> =
        position.try_legal_moves()?.into_iter().map(|mv| position.coordinates(mv)).collect();
    moves.sort();
    let mut text = format!("    moves: {}\n", list(moves.iter().map(|text| json!(text))));
    let after = |&mv: &Move| {
        let mut next = position.clone();
        advance(&mut next, mv)?;
        Ok((position.coordinates(mv), next.fen().split(' ').next().unwrap_or_default().to_owned()))
    };
    for (index, (name, board)) in
        shown.iter().map(after).collect::<Result<BTreeMap<_, _>, Error>>()?.iter().enumerate()
    {
        text += &format!(
            "{}      {}: {}\n",
            if index == 0 { "    after:\n" } else { "" },
            json!(name),
            json!(board)
        );
    }
    let result = position.try_outcome()?.map_or("*".to_owned(), |outcome| outcome.to_string());
    let (perft, check) = (list(counts_within(position, most_leaves)?), position.is_check());
    Ok(text + &format!("    perft: {perft}\n    check: {check}\n    result: {}\n", json!(result)))
}
