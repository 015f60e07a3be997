//! What seeds are made from. Every field is written out as little-endian 64-bit words, since a
//! derived `Hash` differs between processors and may between compilers.

use xxhash_rust::xxh3::Xxh3Default;

use super::{Count, Each, Encounter, Handful, Measure, Node, Op, Roll, Summary, Take, Term, Var};
use crate::dice::Keep;
use crate::number::Number;

#[derive(Default)]
pub struct Fingerprint(Xxh3Default);

impl Fingerprint {
    pub fn finish(&self) -> u128 {
        self.0.digest128()
    }

    pub fn whole(&mut self, whole: i64) -> &mut Self {
        self.0.update(&whole.to_le_bytes());
        self
    }

    /// A place in a list, or a list's length.
    pub fn index(&mut self, index: usize) -> &mut Self {
        self.whole(index as i64)
    }

    pub fn truth(&mut self, truth: bool) -> &mut Self {
        self.whole(truth.into())
    }

    pub fn number(&mut self, number: Number) -> &mut Self {
        self.whole(*number.numer()).whole(*number.denom())
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        self.index(text.len());
        self.0.update(text.as_bytes());
        self
    }

    pub fn optional<T>(
        &mut self,
        value: Option<T>,
        write: impl FnOnce(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        match value {
            None => self.truth(false),
            Some(value) => write(self.truth(true), value),
        }
    }

    fn term(&mut self, term: Term) -> &mut Self {
        match term {
            Term::Const(value) => self.whole(0).whole(value),
            Term::Node(id) => self.whole(1).index(id),
        }
    }

    fn terms(&mut self, terms: &[Term]) -> &mut Self {
        self.index(terms.len());
        for &term in terms {
            self.term(term);
        }
        self
    }

    fn node(&mut self, node: &Node) -> &mut Self {
        match *node {
            Node::Read(var, range) => self.whole(0).var(var).whole(range.least).whole(range.most),
            Node::Op(op, a, b) => self.whole(1).op(op).term(a).term(b),
            Node::If(condition, yes, no) => self.whole(2).term(condition).term(yes).term(no),
            Node::Roll(ref roll) => self.whole(3).roll(roll),
            Node::Each(ref each) => self.whole(4).each(each),
            Node::Total(each, sum) => self.whole(5).index(each).index(sum),
            Node::Fault(fault) => self.whole(6).index(fault),
            Node::Roster(each) => self.whole(7).index(each),
        }
    }

    fn var(&mut self, var: Var) -> &mut Self {
        match var {
            Var::Attempt => self.whole(0),
            Var::Slot(slot) => self.whole(1).index(slot),
            Var::SoFar(sum) => self.whole(2).index(sum),
            Var::Memory(place) => self.whole(3).index(place),
        }
    }

    fn op(&mut self, op: Op) -> &mut Self {
        self.whole(match op {
            Op::Add => 0,
            Op::Subtract => 1,
            Op::Multiply => 2,
            Op::Divide => 3,
            Op::Min => 4,
            Op::Max => 5,
            Op::AtMost => 6,
            Op::Equal => 7,
        })
    }

    fn measure(&mut self, measure: &Measure) -> &mut Self {
        let Measure {
            quantity,
            summary,
            shortfall: _,
        } = *measure;
        match quantity.count {
            Count::First(term) => self.whole(0).term(term),
            Count::Total { each, last } => self.whole(1).term(each).term(last),
            Count::Attempts => self.whole(2),
        };
        self.whole(quantity.untried).whole(match summary {
            Summary::Mean => 0,
            Summary::Any => 1,
            Summary::Nothing => 2,
            Summary::Share => 3,
        })
    }

    fn each(&mut self, each: &Each) -> &mut Self {
        self.index(each.kind)
            .term(each.times)
            .terms(&each.outputs());
        for (place, _) in each.pass.iter().flat_map(|pass| &pass.writes) {
            self.index(*place);
        }
        self
    }

    fn roll(&mut self, roll: &Roll) -> &mut Self {
        let Roll {
            site,
            in_pool,
            own,
            dice,
        } = roll;
        let Handful {
            count,
            sides,
            explodes,
            ref special,
            take,
        } = *dice;
        self.index(*site).truth(*own);
        self.term(count).term(sides).truth(explodes);
        // Each of these starts with a number that no `Take` does.
        if let Some(position) = in_pool {
            self.whole(-1).index(*position);
        }
        for face in special.iter().flat_map(|die| &die.faces) {
            self.whole(-2).whole(face.value);
            self.truth(face.rerolls).truth(face.explodes);
        }
        match take {
            Take::Sum => self.whole(0),
            Take::Keep(Keep::Highest, kept) => self.whole(1).term(kept),
            Take::Keep(Keep::Lowest, kept) => self.whole(2).term(kept),
            Take::Successes(low, high) => self.whole(3).term(low).term(high),
        }
    }
}

impl Encounter {
    /// What the rule does in this cell: not how it was spelled, where it is kept, or what is
    /// measured. No two cells have the same.
    pub fn fingerprint(&self) -> u128 {
        let mut print = self.mechanics();
        print.0.update(&self.cell.to_le_bytes());
        print.finish()
    }

    /// Encounters that have the same have the same figures, whatever their cells.
    pub fn likeness(&self) -> u128 {
        let mut print = self.mechanics();
        for measure in &self.measures {
            print.measure(measure);
        }
        print.finish()
    }

    fn mechanics(&self) -> Fingerprint {
        let Self {
            graph,
            slots,
            kinds,
            counters,
            count,
            limit,
            longest,
            // These are among the roots.
            over: _,
            effect: _,
            fight: _,
            // The graph says what these are.
            rosters: _,
            // These only say again what the roots do.
            portions: _,
            faults: _,
            cell: _,
            measures: _,
        } = self;
        let mut print = Fingerprint::default();
        print.index(graph.ids().len());
        for id in graph.ids() {
            print.node(&graph[id]);
        }
        print.terms(&self.roots()).index(slots.len());
        for slot in slots {
            print.whole(slot.start);
        }
        print.index(*kinds).index(*counters).whole(*count);
        print.optional(*limit, Fingerprint::whole).whole(*longest);
        print
    }
}
