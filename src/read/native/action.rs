//! The actions of an effect.

use super::{Read, Rule, Tree, expr};
use crate::ir::{Action, Deed};

/// Reads a `block`, or what follows `else`.
pub(super) fn block(tree: &Tree) -> Read<Vec<Action>> {
    if let Some(inner) = tree.find(Rule::block) {
        return block(&inner);
    }
    let actions = tree.parts().filter(|part| !matches!(part.rule(), Rule::open | Rule::close | Rule::k_else));
    actions.map(|action| Ok(Action { deed: deed(&action)?, span: action.span() })).collect()
}

fn deed(tree: &Tree) -> Read<Deed> {
    let (first, second) = (|| expr::nth(tree, 0), || expr::nth(tree, 1));
    let body = || block(&tree.get(Rule::block));
    let otherwise = tree.find(Rule::otherwise).as_ref().map(block).transpose()?.unwrap_or_default();
    Ok(match tree.rule() {
        Rule::place => Deed::Place { piece: first()?, square: second()?, otherwise },
        Rule::remove => Deed::Remove(first()?),
        Rule::send => Deed::Send { piece: first()?, square: second()?, otherwise },
        Rule::change => Deed::Change { piece: first()?, into: second()? },
        Rule::assign => Deed::Set { target: expr::read(&tree.get(Rule::operand))?, value: first()? },
        Rule::bury => Deed::Bury { piece: first()?, square: second()? },
        Rule::surface => Deed::Surface(first()?),
        Rule::branch => Deed::If { test: first()?, then: body()?, otherwise },
        Rule::store if tree.has(Rule::k_store) => Deed::Store(first()?),
        Rule::store => Deed::Spend(first()?),
        Rule::again => Deed::MoveAgain,
        Rule::each if tree.has(Rule::k_choose) => {
            Deed::Choose { selection: expr::selection(&tree.get(Rule::selection))?, body: body()? }
        }
        Rule::each => Deed::Each { selection: expr::selection(&tree.get(Rule::selection))?, body: body()? },
        Rule::k_veto => Deed::Veto,
        _ => Deed::Invoke { name: tree.first().lowercase(), arguments: expr::arguments(tree)? },
    })
}
