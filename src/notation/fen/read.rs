//! Reads a FEN, and refuses one that cannot be a position of the game.

use std::ops::Range;

use super::{Clocks, counters, extras, hands, plain_setup, players, rights, usual_passing};
use crate::board::{Board, NOWHERE, Piece, Players, Set, Side, Wide};
use crate::diagnostic::{Flaw, Misread};
use crate::engine::{Core, Engine, Factory, Passing, Setup};
use crate::rules::{Castling, Rules};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    /// A game's start: without a castling field, every castling that stands ready is allowed.
    Start,
    Position,
    /// A composed diagram, which may lack a king and need not have a past.
    Diagram,
}

type Word<'a> = (Range<usize>, &'a str);

/// Without the title, label, quotes and comments that come along when a FEN is copied.
pub(crate) fn unwrapped(text: &str, board: &Board) -> String {
    let has_board = |line: &str| board.ranks > 1 && line.matches('/').count() + 1 >= board.ranks;
    let lines = text.lines().skip(text.lines().position(has_board).unwrap_or(0));
    let is_comment = |word: &str| word.starts_with(['#', ';']) || word.starts_with("//");
    let words = lines.flat_map(|line| line.split_whitespace().take_while(|word| !is_comment(word)));
    let mut words = words.peekable();
    let label = words.next_if(|word| word.trim_matches(['[', ':']).eq_ignore_ascii_case("fen"));
    let fen = words.collect::<Vec<_>>().join(" ");
    let fen = fen.strip_suffix(']').filter(|_| label.is_some_and(|it| it.starts_with('['))).unwrap_or(&fen);
    let inside = ['"', '\''].into_iter().find_map(|quote| fen.strip_prefix(quote)?.strip_suffix(quote));
    inside.unwrap_or(fen).to_owned()
}

/// A limit that is passed in judging the position stays in the core, for the caller to report.
pub(crate) fn read(
    text: &str,
    reading: Reading,
    factory: &Factory,
    engine: Engine,
) -> Result<(Box<dyn Core>, Clocks), Misread> {
    let rules = &factory.game.rules;
    let words = text.split_whitespace().map(|word| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        (start..start + word.len(), word)
    });
    // The board comes first, and its `=` marks a neutral piece.
    let first = text.len() - text.trim_start().len();
    let (further, usual): (Vec<Word>, Vec<Word>) =
        words.partition(|(range, word)| range.start > first && word.contains('='));
    let mut usual = usual.into_iter().peekable();
    let (placement, diagram) = usual.next().ok_or((0..text.len(), "this has no board".to_owned()))?;
    let (diagram, held) = hands::split(diagram, rules);
    let pieces = rules.setting.letters().read_board(diagram, rules.board());
    let pieces = pieces
        .map_err(|(range, message)| (placement.start + range.start..placement.start + range.end, message))?;
    let (named, mut player) = (rules.setting.players.as_ref(), 0);
    let turn = match usual.next() {
        Some((range, word)) if let Some(all) = named => {
            player = players::read_turn(word, all).map_err(|why| (range, why))?;
            Side::White
        }
        None | Some((_, "w" | "W")) => Side::White,
        Some((_, "b" | "B")) => Side::Black,
        Some((range, _)) => return Err((range, "the side to move is `w` or `b`".to_owned())),
    };
    if !rules.has_walls && pieces.contains(&Piece::WALL) {
        return Err((placement, "this game has no walls".to_owned()));
    }
    let mut pieces = pieces;
    rules.setting.settle_neutrals(&mut pieces);
    let mut setup = plain_setup(pieces, turn, rules);
    named.iter().for_each(|_| setup.memory[Players::TURN] = Players::value(player));
    setup.hands =
        hands::read(held, rules).map_err(|why| (placement.start + diagram.len()..placement.end, why))?;

    let mut lettered = || usual.next_if(|(_, word)| !word.starts_with(|c: char| c.is_ascii_digit()));
    let castling = lettered();
    let says_what_moved = castling.is_some() || further.iter().any(|(_, word)| word.starts_with("moved="));
    let granted = match castling {
        None if reading != Reading::Position => rights::possible(&setup.pieces, rules).collect(),
        None | Some((_, "-")) => Vec::new(),
        Some((range, word)) if named.is_some() => {
            players::read_rights(word, &setup.pieces, rules).map_err(|why| (range, why))?
        }
        Some((range, word)) => {
            let right = |(at, letter): (usize, char)| {
                rights::read(letter, &setup.pieces, rules)
                    .map_err(|why| (range.start + at..range.start + at + letter.len_utf8(), why))
            };
            word.char_indices().map(right).collect::<Result<Vec<_>, _>>()?.concat()
        }
    };
    rights::grant(&mut setup.pieces, granted, rules);
    let passant = lettered().filter(|(_, word)| *word != "-");
    if let Some(((range, word), all)) = passant.as_ref().zip(named) {
        players::read_trails(word, &mut setup, all, factory).map_err(|why| (range.clone(), why))?;
    } else if let Some((range, word)) = &passant {
        let names_passer = further.iter().any(|(_, word)| word.starts_with("passer="));
        setup.passing = passing(word, names_passer, &setup, factory).map_err(|why| (range.clone(), why))?;
        // A game may know en passant by the last move, and not by a trail.
        let Passing { passer, trail: [first, last], side } = setup.passing;
        if rules.recalls
            && !further.iter().any(|(_, word)| word.starts_with("passed-by="))
            && !factory.may_trail(first, side)
        {
            let board = rules.board();
            setup.last = [board.offset(first, board.vector(passer, last)), passer];
            setup.passing = Passing::NONE;
        }
    }

    if let Some(index) = counters(rules)
        && let Some((range, word)) = usual.next_if(|(_, word)| word.contains('+'))
    {
        let counts =
            word.split_once('+').and_then(|(white, black)| white.parse().ok().zip(black.parse().ok()));
        (setup.memory[index], setup.memory[index + 1]) =
            counts.ok_or((range, "expected two counts, as in `3+3`".to_owned()))?;
    }
    let mut counter = |default: u32| match usual.next() {
        Some((range, word)) => word
            .parse()
            .ok()
            .filter(|&it| it < 1_000_000)
            .ok_or((range, "expected a count of moves".to_owned())),
        None => Ok(default),
    };
    let clocks = Clocks { idle_plies: counter(0)?, move_number: counter(1)?.max(1) };
    if let Some((range, _)) = usual.next() {
        return Err((range, "a further field has the form `name=value`".to_owned()));
    }
    for (range, word) in further {
        let (name, value) = word.split_once('=').unwrap_or_default();
        extras::read(name, value, &mut setup, rules).map_err(|why| (range, why))?;
    }
    let (Passing { passer, trail, side }, whole) = (setup.passing, 0..text.len());
    if passer != NOWHERE || trail[0] != NOWHERE {
        let passed = setup.pieces.get(usize::from(passer)).is_some_and(|piece| {
            piece.is_man()
                && (piece.side() == side || rules.changes_pieces() || rules.setting.is_neutral(*piece))
        });
        if !passed || trail[0] == NOWHERE || (side == turn && !rules.has_double_moves && !rules.moves_enemies)
        {
            let message =
                format!("no piece of {}'s can just have passed the en passant square", turn.opponent());
            return Err((passant.map_or(whole, |(range, _)| range), message));
        }
        if !factory.may_trail(trail[0], side) {
            let message = format!(
                "no move of this game leaves {} open to capture en passant",
                rules.board().name(trail[0])
            );
            return Err((passant.map_or(whole, |(range, _)| range), message));
        }
    }
    // A king that starts in hand gives no right to castle, but its partners have not moved.
    let holds = |it: &Castling| setup.hands.iter().any(|held| held.0 == it.king.sided);
    let awaits_king = reading == Reading::Start && rules.castlings.iter().flatten().any(holds);
    if (reading == Reading::Diagram || awaits_king) && !says_what_moved {
        rights::unmove_game_array(&mut setup.pieces, rules);
    }
    let mut core = factory.core(engine, &setup);
    if reading != Reading::Diagram {
        let verdict = reading.judge(&mut *core, &setup.pieces, rules);
        if !core.has_overrun() {
            verdict.map_err(|(_, why)| (placement, why))?;
        }
    }
    Ok((core, clocks))
}

/// The squares passed. One that is occupied is where the passer stands, as Fairy-Stockfish writes it.
fn passing(word: &str, names_passer: bool, setup: &Setup, factory: &Factory) -> Result<Passing, String> {
    let rules = &factory.game.rules;
    let (mut trail, mut passer) = (Wide::EMPTY, None);
    let mut rest = word;
    while !rest.is_empty() {
        let digits = rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len());
        let end = rest[digits..].find(|c: char| !c.is_ascii_digit()).map_or(rest.len(), |end| digits + end);
        let end = if rules.board().find(rest).is_some() { rest.len() } else { end };
        let square = rules
            .board()
            .find(&rest[..end])
            .ok_or_else(|| format!("`{}` is not a square of this board", &rest[..end]))?;
        if setup.pieces[usize::from(square)].is_man() && !names_passer {
            passer = Some(square);
        } else {
            trail |= Wide::of(square);
        }
        rest = &rest[end..];
    }
    let mut usual = usual_passing(trail, setup.turn, rules);
    // After a longer step, other programs name only the squares on which it can be taken.
    while passer.is_none()
        && !names_passer
        && setup.pieces.get(usize::from(usual.passer)).is_some_and(|it| !it.exists())
        && !trail.has(usual.passer)
        && factory.may_trail(usual.passer, usual.side)
    {
        trail |= Wide::of(usual.passer);
        usual = usual_passing(trail, setup.turn, rules);
    }
    if trail.is_empty() || usual.squares::<Wide>(rules.board()) != trail {
        return Err("the en passant squares must be empty and in a line".to_owned());
    }
    Ok(Passing { passer: passer.unwrap_or(usual.passer), ..usual })
}

impl Reading {
    /// Among named sides any king may be attacked, since others move before its side does.
    fn judge_among(
        self,
        players: &Players,
        core: &mut dyn Core,
        rules: &Rules,
    ) -> Result<(), (Flaw, String)> {
        let (Setup { pieces, memory, .. }, setting) = (core.setup(), &rules.setting);
        let royal_starts = setting.starts.iter().filter(|it| setting.kinds[usize::from(it.0.kind())].royal);
        let royal_starts = royal_starts.fold(Wide::EMPTY, |all, it| all | *it.1);
        for (index, player) in players.0.iter().enumerate().filter(|_| self == Reading::Position) {
            let has_royal = pieces.iter().any(|&it| it.is_royal() && players.owner(it) == index);
            if !has_royal && player.home.meets(royal_starts) && players.out(&memory) >> index & 1 == 0 {
                let (side, name) = (player.side, &player.name);
                return Err((
                    Flaw::NoRoyal,
                    format!("{side} has no king or other royal piece; `{name}.out=true` says that it is out"),
                ));
            }
        }
        Ok(())
    }

    /// What is wrong with a position that is read in this way, if anything is.
    pub fn judge(self, core: &mut dyn Core, pieces: &[Piece], rules: &Rules) -> Result<(), (Flaw, String)> {
        let setting = &rules.setting;
        if let Some(players) = &setting.players {
            return self.judge_among(players, core, rules);
        }
        let is_royal = |kind: u8| setting.kinds[usize::from(kind)].royal;
        let multiply =
            rules.promotions.iter().flatten().flat_map(|it| &it.choices).any(|&kind| is_royal(kind))
                || rules.path_actions().next().is_some();
        for side in Side::BOTH.into_iter().filter(|_| {
            self == Reading::Position && !pieces.iter().any(|&it| it.is_royal() && setting.is_neutral(it))
        }) {
            let starts =
                setting.starts.iter().filter(|(sided, _)| sided.side() == side && is_royal(sided.kind()));
            let at_start: u32 = starts.map(|(_, squares)| squares.len()).sum();
            let now = pieces.iter().filter(|piece| piece.is_royal() && piece.side() == side).count() as u32;
            if now == 0 && at_start > 0 && core.goal().is_none() && !rules.removes_without_check() {
                return Err((Flaw::NoRoyal, format!("{side} has no king or other royal piece")));
            }
            if now > at_start && at_start > 0 && !multiply {
                return Err((
                    Flaw::TooManyRoyals,
                    format!("{side} has {now} royal pieces, and starts the game with {at_start}"),
                ));
            }
        }
        let may_be_changed = rules.changes_pieces() || !rules.drops.is_empty();
        for (square, piece) in (0..)
            .zip(pieces)
            .filter(|(_, piece)| piece.is_man() && !may_be_changed && !setting.is_neutral(**piece))
        {
            if !setting.starts[piece.sided_kind()].has(square) && core.must_have_promoted(square) {
                let kind = &setting.kinds[usize::from(piece.kind())].name;
                return Err((
                    Flaw::Unpromoted,
                    format!("the {kind} on {} would have promoted", rules.board().name(square)),
                ));
            }
        }
        // Under a rule on what check is, even the game's own start may have it.
        let is_start = || {
            (0..).zip(pieces).all(|(square, it)| !it.is_man() || setting.starts[it.sided_kind()].has(square))
        };
        let waiting = core.turn().opponent();
        if core.in_check(waiting)
            && core.goal().is_none()
            && !rules.has_double_moves
            && (rules.checks.is_empty() || (self == Reading::Position && !is_start()))
        {
            return Err((
                Flaw::OppositeCheck,
                format!("{waiting} is in check, but it is {}'s move", core.turn()),
            ));
        }
        Ok(())
    }
}
