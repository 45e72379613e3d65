//! The actions of an effect.

use super::{Read, Rule, Tree, expr};
use crate::ir::{Action, Operation};

/// Reads a `block`, or what follows `else`.
pub(super) fn block(tree: &Tree) -> Read<Vec<Action>> {
    if let Some(inner) = tree.find(Rule::block) {
        return block(&inner);
    }
    let actions = tree.parts().filter(|part| !matches!(part.rule(), Rule::open | Rule::close | Rule::k_else));
    actions.map(|action| Ok(Action { operation: operation(&action)?, span: action.span() })).collect()
}

fn operation(tree: &Tree) -> Read<Operation> {
    let (first, second) = (|| expr::nth(tree, 0), || expr::nth(tree, 1));
    let body = || block(&tree.get(Rule::block));
    let otherwise = tree.find(Rule::otherwise).as_ref().map(block).transpose()?.unwrap_or_default();
    Ok(match tree.rule() {
        Rule::place => Operation::Place { piece: first()?, square: second()?, otherwise },
        Rule::remove => {
            let captures =
                if tree.has(Rule::k_take) { Some(true) } else { tree.has(Rule::k_without).then_some(false) };
            Operation::Remove { squares: first()?, captures }
        }
        Rule::send => Operation::Send { piece: first()?, square: second()?, otherwise },
        Rule::change => Operation::Change { piece: first()?, into: second()? },
        Rule::assign => Operation::Set { target: expr::read(&tree.get(Rule::operand))?, value: first()? },
        Rule::bury => Operation::Bury { piece: first()?, square: second()?, promotes: false },
        Rule::put_under => Operation::Bury { piece: first()?, square: second()?, promotes: true },
        Rule::surface => Operation::Surface { squares: first()?, last_first: tree.has(Rule::k_last) },
        Rule::branch => Operation::If { test: first()?, then: body()?, otherwise },
        Rule::store if tree.has(Rule::k_store) => Operation::Store(first()?),
        Rule::store => Operation::Spend(first()?),
        Rule::again => Operation::MoveAgain,
        Rule::each if tree.has(Rule::k_choose) => Operation::Choose {
            optional: tree.has(Rule::k_may),
            selection: expr::selection(&tree.get(Rule::selection))?,
            body: body()?,
        },
        Rule::each => {
            Operation::Each { selection: expr::selection(&tree.get(Rule::selection))?, body: body()? }
        }
        Rule::k_veto => Operation::Veto,
        _ => Operation::Invoke { name: tree.first().lowercase(), arguments: expr::arguments(tree)? },
    })
}
