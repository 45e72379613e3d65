//! A solution as rows of moves, each with the position that it is played in.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use heterodox::solve::{Completion, Mark, Ply, Problem, Sides, Sign, Solver, Stipulation};
use heterodox::{Position, Side};
use serde_json::{Value, json};

use crate::output::Failure;
use crate::player::advance;

const TIME_LIMIT: Duration = Duration::from_secs(20);
const MEMORY: usize = 256 << 20;
const MOST_SOLUTIONS: usize = 100;
const MOST_STEPS: usize = 3000;

/// A FEN that no move was played from is read as `solve --fen` reads it.
pub fn solve(
    position: &Position,
    fen: Option<&str>,
    word: &str,
    abandoned: Arc<AtomicBool>,
) -> Result<Value, Failure> {
    let stipulation: Stipulation = word.trim().parse().map_err(|why| Failure::Other(format!("{why}")))?;
    let problem = match fen {
        Some(fen) => Problem::from_fen(position.variant(), fen, stipulation)?,
        None => Problem::new(position, stipulation)?,
    };
    let is_swapped = position.turn() == Side::Black && stipulation.starter() == Side::White;
    let sides = if is_swapped { Sides::Swapped } else { Sides::Usual };
    let problem = problem.sides(sides).variations().most_solutions(MOST_SOLUTIONS);
    let solver = Solver::new().memory(MEMORY).deadline(Instant::now() + TIME_LIMIT).interrupted_by(abandoned);
    let solution = solver.solve(&problem);
    if let Some(limit) = solution.error() {
        return Err(limit.clone().into());
    }

    let (mut rows, diagram) = (Rows::default(), problem.position());
    for phase in solution.phases() {
        let start =
            if phase.is_set_play() { diagram.with_turn(diagram.turn().opponent()) } else { diagram.clone() };
        for finding in phase.findings() {
            rows.begin(0, if phase.is_set_play() { "set play" } else { "" });
            finding.moves().iter().try_fold((start.clone(), None), |(position, last), ply| {
                Ok::<_, Failure>((rows.add(position, last, ply, 0)?, Some(ply)))
            })?;
        }
    }
    let count = solution.solutions().count();
    let mut summary = match count {
        0 if solution.phases().iter().any(|phase| phase.is_illegal()) => {
            "The side to move could take the king.".to_owned()
        }
        0 if solution.completion() == Completion::Complete => "No solution.".to_owned(),
        _ => format!("{count} solution{}.", if count == 1 { "" } else { "s" }),
    };
    if solution.completion() != Completion::Complete || rows.steps >= MOST_STEPS {
        summary += " The page stopped at its limit, and there may be more; `heterodox solve` has no limit.";
    }
    let rows = rows.all.into_iter().filter(|row| !row.2.is_empty());
    let rows: Vec<_> =
        rows.map(|(depth, role, steps)| json!({ "depth": depth, "role": role, "steps": steps })).collect();
    Ok(json!({ "summary": summary, "rows": rows }))
}

#[derive(Default)]
struct Rows {
    /// Each with its depth in the tree, and a word for its part in the play.
    all: Vec<(usize, &'static str, Vec<Value>)>,
    steps: usize,
}

impl Rows {
    fn begin(&mut self, depth: usize, role: &'static str) {
        self.all.push((depth, role, Vec::new()));
    }

    /// Adds a move with all that follows from it, and returns the position after it.
    fn add(
        &mut self,
        position: Position,
        last: Option<&Ply>,
        ply: &Ply,
        depth: usize,
    ) -> Result<Position, Failure> {
        if self.steps >= MOST_STEPS {
            return Ok(position);
        }
        // In a threat and in a series, one side moves twice.
        let again = last.is_some_and(|last| last.is_reply() == ply.is_reply());
        let mut position = if again { position.with_turn(position.turn().opponent()) } else { position };
        position.validate()?;
        let mv = position
            .parse_move(ply.notation())
            .map_err(|why| Failure::of_move("in the solution".to_owned(), why))?;
        let step = json!({ "text": text(ply), "fen": position.fen(), "move": position.coordinates(mv) });
        self.all.last_mut().into_iter().for_each(|row| row.2.push(step.clone()));
        self.steps += 1;
        advance(&mut position, mv)?;
        let is_forced = ply.is_reply() && ply.next().len() == 1;
        for (role, followers) in [("threat", ply.threats()), ("", ply.next())] {
            for next in followers {
                if !is_forced {
                    self.begin(depth + 1, role);
                }
                self.add(position.clone(), Some(ply), next, depth + usize::from(!is_forced))?;
            }
        }
        Ok(position)
    }
}

fn text(ply: &Ply) -> String {
    let sign = match ply.sign() {
        Some(Sign::Check) => "+",
        Some(Sign::Mate) => "#",
        Some(Sign::Stalemate) => "=",
        _ => "",
    };
    let (dots, key) =
        (if ply.is_reply() { "..." } else { "." }, if ply.mark() == Some(Mark::Key) { "!" } else { "" });
    let zugzwang = if ply.is_zugzwang() { " zugzwang" } else { "" };
    format!("{}{dots}{}{sign}{key}{zugzwang}", ply.number(), ply.notation())
}
