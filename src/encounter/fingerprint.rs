//! What seeds are made from. Every field is written out as little-endian 64-bit words, since a
//! derived `Hash` differs between processors and may between compilers.

use xxhash_rust::xxh3::xxh3_128;

use super::{
    Count, Each, Encounter, Facts, Handful, Id, Measure, Node, Op, Roll, Summary, Take, Term, Var,
};
use crate::dice::Keep;
use crate::number::Number;

pub struct Fingerprint {
    bytes: Vec<u8>,
    /// By node, its place among those that count.
    places: Vec<usize>,
}

impl Default for Fingerprint {
    fn default() -> Self {
        Self {
            bytes: Vec::with_capacity(1024),
            places: Vec::new(),
        }
    }
}

impl Fingerprint {
    pub fn finish(&self) -> u128 {
        xxh3_128(&self.bytes)
    }

    #[inline]
    pub fn whole(&mut self, whole: i64) -> &mut Self {
        self.bytes.extend_from_slice(&whole.to_le_bytes());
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
        self.bytes.extend_from_slice(text.as_bytes());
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

    fn id(&mut self, id: Id) -> &mut Self {
        self.index(self.places[id])
    }

    fn term(&mut self, term: Term) -> &mut Self {
        match term {
            Term::Const(value) => self.whole(0).whole(value),
            Term::Node(id) => self.whole(1).id(id),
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
            Node::Total(each, sum) => self.whole(5).id(each).index(sum),
            Node::Fault(fault) => self.whole(6).index(fault),
            Node::Roster(each) => self.whole(7).id(each),
        }
    }

    /// No engine asks how such a node comes about.
    fn settled(&mut self, value: i64, facts: Facts) -> &mut Self {
        self.whole(8).whole(value).truth(facts.random);
        self.truth(facts.reads_state).truth(facts.own)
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

    fn limits(&mut self, encounter: &Encounter) -> &mut Self {
        self.optional(encounter.limit, Self::whole)
            .whole(encounter.longest)
    }

    fn measures(&mut self, encounter: &Encounter) -> &mut Self {
        encounter.measures.iter().fold(self, Self::measure)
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
        print.limits(self);
        print.bytes.extend_from_slice(&self.cell.to_le_bytes());
        print.finish()
    }

    /// Encounters that have the same have the same figures, whatever their cells.
    pub fn likeness(&self) -> u128 {
        let mut print = self.mechanics();
        print.limits(self).measures(self);
        print.finish()
    }

    /// Encounters that have the same have the same first attempt, however many may follow.
    pub fn first_likeness(&self) -> u128 {
        let mut print = self.mechanics();
        print.truth(self.limit == Some(0)).measures(self);
        print.finish()
    }

    fn mechanics(&self) -> Fingerprint {
        let Self {
            graph,
            slots,
            kinds,
            counters,
            count,
            // Only some prints take these.
            limit: _,
            longest: _,
            // These are among the roots.
            over: _,
            effect: _,
            fight: _,
            // The graph says what these are.
            rosters: _,
            portions,
            faults: _,
            cell: _,
            measures: _,
        } = self;
        let mut print = Fingerprint::default();
        let mut ends = self.roots();
        print.index(ends.len());
        // Steps that lead nowhere do not count. Idle dice do, since they bear on the exact
        // engine's plan, and so on its last digit.

        let is_roll = |&id: &Id| matches!(graph[id], Node::Roll(_));
        ends.extend(graph.ids().filter(is_roll).map(Term::Node));
        ends.extend(portions.iter().flat_map(|portion| portion.effect.terms()));
        let settled = |id| graph.settled(Term::Node(id));
        let counts = graph.under(&ends, |id| settled(id).is_some());
        print.places = vec![0; counts.len()];
        for (place, id) in graph.ids().filter(|&id| counts[id]).enumerate() {
            print.places[id] = place;
            match settled(id) {
                Some(value) => print.settled(value, graph.facts(Term::Node(id))),
                None => print.node(&graph[id]),
            };
        }
        print.whole(-1).terms(&ends).index(slots.len());
        for slot in slots {
            print.whole(slot.start);
        }
        print.index(*kinds).index(*counters).whole(*count);
        print
    }
}
