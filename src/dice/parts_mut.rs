//! The parts of a formula, to be changed in place. They come in the order of [`Expr::parts`].

use super::{Dice, Explosion, Expr, ExprKind, Faces, Sides};

impl Expr {
    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.kind {
            ExprKind::Number(_) | ExprKind::Truth(_) | ExprKind::Word(_) => Vec::new(),
            ExprKind::Name(_) | ExprKind::Given(_) => Vec::new(),
            ExprKind::Negate(inner) | ExprKind::Not(inner) => vec![inner],
            ExprKind::Chain(first, rest) => {
                let rest = rest.iter_mut().map(|(_, part)| part);
                [&mut **first].into_iter().chain(rest).collect()
            }
            ExprKind::Compare(left, _, right) => vec![left, right],
            ExprKind::Call(_, parts) | ExprKind::Lookup(_, parts) => parts.iter_mut().collect(),
            ExprKind::Dice(dice) => of_dice(dice),
        }
    }
}

fn of_dice(dice: &mut Dice) -> Vec<&mut Expr> {
    let mut parts = vec![&mut dice.count];
    match &mut dice.sides {
        Sides::Numbered(sides) => parts.push(sides),
        Sides::Listed(faces) => parts.extend(faces.iter_mut().flat_map(of_faces)),
        Sides::Fate => {}
    }
    if let Some(reroll) = &mut dice.reroll {
        parts.extend(reroll.faces.iter_mut().flat_map(of_faces));
    }
    if let Some(Explosion::On(faces)) = &mut dice.explosion {
        parts.extend(faces.iter_mut().flat_map(of_faces));
    }
    parts.extend(dice.picks.iter_mut().map(|pick| &mut pick.number));
    parts
}

fn of_faces(faces: &mut Faces) -> Vec<&mut Expr> {
    match faces {
        Faces::Only(face) | Faces::AtMost(face) | Faces::AtLeast(face) => vec![face],
        Faces::Between(least, most) => vec![least, most],
    }
}
