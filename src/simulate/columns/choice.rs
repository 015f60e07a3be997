//! Finds the steps that come down to asking whether one number lies in a range.
//!
//! A rule's outcomes mostly test one roll again and again, so a whole nest of `If`s often does.

use smallvec::SmallVec;

use crate::encounter::{Graph, Id, Node, Op, Range, Term};

#[derive(Clone, Copy)]
pub struct Choice {
    pub number: Term,
    pub range: Range,
    pub inside: Term,
    pub outside: Term,
}

/// By node.
pub struct Choices(Vec<Option<Choice>>);

impl Choice {
    fn truth(number: Term, least: i64, most: i64) -> Self {
        Self {
            number,
            range: Range::new(least, most),
            inside: Term::ONE,
            outside: Term::ZERO,
        }
    }

    fn at(self, number: i64) -> Term {
        if Range::only(number).within(self.range) {
            self.inside
        } else {
            self.outside
        }
    }

    /// The same test, for what `then` makes of its two constants.
    fn then(self, then: impl Fn(i64) -> Term) -> Option<Self> {
        match (self.inside, self.outside) {
            (Term::Const(inside), Term::Const(outside)) => Some(Self {
                inside: then(inside),
                outside: then(outside),
                ..self
            }),
            _ => None,
        }
    }
}

impl Choices {
    pub fn of(graph: &Graph) -> Self {
        let mut choices = Self(Vec::with_capacity(graph.ids().len()));
        for id in graph.ids() {
            // What is settled is never worked out, and so neither are its operands.
            let is_worked_out = graph.settled(Term::Node(id)).is_none();
            let choice = choices.find(&graph[id]).filter(|_| is_worked_out);
            choices.0.push(choice);
        }
        choices
    }

    pub fn get(&self, id: Id) -> Option<Choice> {
        self.0[id]
    }

    /// A number, and the range that it is in just when this is true.
    pub fn test(&self, truth: Term) -> (Term, Range) {
        match self.of_term(truth) {
            Some(choice) if (choice.inside, choice.outside) == (Term::ONE, Term::ZERO) => {
                (choice.number, choice.range)
            }
            _ => (truth, Range::only(1)),
        }
    }

    fn of_term(&self, term: Term) -> Option<Choice> {
        self.0[term.node()?]
    }

    fn find(&self, node: &Node) -> Option<Choice> {
        match *node {
            Node::Op(Op::AtMost, number, Term::Const(most)) => {
                Some(self.through(Choice::truth(number, i64::MIN, most)))
            }
            Node::Op(Op::AtMost, Term::Const(least), number) => {
                Some(self.through(Choice::truth(number, least, i64::MAX)))
            }
            Node::Op(Op::Equal, number, Term::Const(only)) => {
                Some(self.through(Choice::truth(number, only, only)))
            }
            Node::If(condition, yes, no) => {
                let choice = self.through(Choice {
                    number: condition,
                    range: Range::new(i64::MIN, 0),
                    inside: no,
                    outside: yes,
                });
                Some(self.flattened(choice).unwrap_or(choice))
            }
            _ => None,
        }
    }

    /// If its number is itself a choice of constants, it can ask what that asks.
    fn through(&self, choice: Choice) -> Choice {
        let inner = self.of_term(choice.number);
        let inner = inner.and_then(|inner| inner.then(|number| choice.at(number)));
        inner.unwrap_or(choice)
    }

    /// With those of its branches that test the same number, if one range still tells them apart.
    fn flattened(&self, choice: Choice) -> Option<Choice> {
        let alike = |branch| {
            self.of_term(branch)
                .filter(|inner| inner.number == choice.number)
        };
        let inner = [alike(choice.inside), alike(choice.outside)];
        let mut starts: SmallVec<[i64; 8]> = SmallVec::from_slice(&[i64::MIN]);
        for Choice { range, .. } in inner.into_iter().flatten().chain([choice]) {
            starts.push(range.least);
            starts.extend(range.most.checked_add(1));
        }
        starts.sort_unstable();
        let piece = |start| {
            let branch = choice.at(start);
            (start, alike(branch).map_or(branch, |inner| inner.at(start)))
        };
        let mut pieces: SmallVec<[(i64, Term); 8]> = starts.into_iter().map(piece).collect();
        pieces.dedup_by_key(|(_, value)| *value);
        let (range, inside, outside) = match pieces[..] {
            [(least, inside), (end, outside)] => (Range::new(least, end - 1), inside, outside),
            [(_, outside), (least, inside), (end, again)] if again == outside => {
                (Range::new(least, end - 1), inside, outside)
            }
            _ => return None,
        };
        Some(Choice {
            number: choice.number,
            range,
            inside,
            outside,
        })
    }
}
