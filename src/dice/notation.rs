//! Dice written out again.

use super::syntax::{Dice, Explosion, Expr, Faces, Sides};

/// Writes a number or a formula that is part of the dice.
type WritePart<'a, 'f> = &'a mut dyn FnMut(&'f Expr) -> String;

impl Dice {
    /// One of the dice, from its `d` on, but with no word of which are kept: `d6ro1!`.
    pub fn one_die<'f>(&'f self, part: WritePart<'_, 'f>) -> String {
        let mut text = match &self.sides {
            Sides::Numbered(sides) => format!("d{}", part(sides)),
            Sides::Fate => "dF".into(),
            Sides::Listed(faces) => format!("d{}", listed(faces, part)),
        };
        if let Some(reroll) = &self.reroll {
            text += if reroll.once { "ro" } else { "rr" };
            text += &match &reroll.faces[..] {
                [only @ (Faces::Only(_) | Faces::AtMost(_) | Faces::AtLeast(_))] => {
                    written(only, part)
                }
                faces => listed(faces, part),
            };
        }
        match &self.explosion {
            Some(Explosion::OnTop) => text + "!",
            Some(Explosion::On(faces)) => text + "!" + &listed(faces, part),
            None => text,
        }
    }
}

fn listed<'f>(faces: &'f [Faces], part: WritePart<'_, 'f>) -> String {
    let faces: Vec<String> = faces.iter().map(|faces| written(faces, part)).collect();
    format!("{{{}}}", faces.join(","))
}

fn written<'f>(faces: &'f Faces, part: WritePart<'_, 'f>) -> String {
    match faces {
        Faces::Only(face) => part(face),
        Faces::AtMost(face) => format!("<={}", part(face)),
        Faces::AtLeast(face) => format!(">={}", part(face)),
        Faces::Between(least, most) => format!("{}..{}", part(least), part(most)),
    }
}
