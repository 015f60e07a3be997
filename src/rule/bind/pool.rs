//! Pools: dice that are rolled one by one, so that the same dice can be read in several ways.

use super::{Binder, Fraction};
use crate::dice::{Comparator, Dice, Expr, ExprKind, Function, Keep};
use crate::encounter::{DieFace, Handful, MOST_EXPLOSIONS, Op, Range, SpecialDie, Term};
use crate::error::Span;
use crate::rule::Role;
use crate::rule::language::Apartness;

const MOST_IN_POOL: i64 = 100;

/// One die of a pool. Where the number of dice varies, it may not be there.
#[derive(Clone)]
struct PoolDie {
    is_there: Term,
    /// With its explosions.
    total: Term,
    /// Each roll that went into that total: whether it was made, and its face.
    rolls: Vec<(Term, Term)>,
}

struct BoundPool {
    dice: Vec<PoolDie>,
    /// How many are there. Reading it meets any fault in that number.
    size: Term,
}

impl BoundPool {
    /// With no dice as yet. It gets none if its size is a fault.
    fn empty(size: Term) -> Self {
        Self {
            dice: Vec::new(),
            size,
        }
    }
}

impl PoolDie {
    fn single(is_there: Term, total: Term) -> Self {
        Self {
            is_there,
            total,
            rolls: vec![(is_there, total)],
        }
    }
}

impl<'r> Binder<'r, '_> {
    pub(super) fn pool_total(&mut self, formula: &'r Expr, apart: Apartness) -> Term {
        let pool = self.pool(formula, apart);
        let mut total = Term::ZERO;
        for die in &pool.dice {
            let part = self.graph.and(die.is_there, die.total);
            total = self.graph.op(Op::Add, total, part);
        }
        self.after(pool.size, total)
    }

    /// `highest`, `lowest`, `middle` or `matches`. Each is 0 for a pool with no dice.
    pub(super) fn read_pool(&mut self, function: Function, formula: &'r Expr) -> Term {
        let pool = self.pool(formula, Apartness::ByDie);
        let end = match function {
            Function::Lowest => Keep::Lowest,
            _ => Keep::Highest,
        };
        let sorted = self.sorted(&pool, end);
        let value = match function {
            Function::Matches => self.matches(&sorted),
            // Of an even number, this is the lower of the two in the middle.
            Function::Middle => {
                let rank = self.graph.op(Op::Divide, pool.size, Term::Const(2));
                self.ranked(&sorted, rank)
            }
            Function::Highest | Function::Lowest => self.ranked(&sorted, Term::ZERO),
            _ => unreachable!("not a reading of a pool"),
        };
        self.after(pool.size, value)
    }

    pub(super) fn successes(&mut self, test: &'r Expr) -> Term {
        let ExprKind::Compare(formula, sign, target) = &test.kind else {
            unreachable!("validated as a comparison");
        };
        let target = self.number(target);
        if let ExprKind::Dice(dice) = &formula.kind
            && let Some(successes) = self.counted_dice(dice, *sign, target)
        {
            return successes;
        }
        let pool = self.pool(formula, Apartness::ByRoll);
        let successes = self.count_successes(&pool, *sign, target, &test.span);
        // The target's faults count too, even against no dice.
        let successes = self.after(target.top, successes);
        self.after(pool.size, successes)
    }

    fn count_successes(
        &mut self,
        pool: &BoundPool,
        sign: Comparator,
        target: Fraction,
        at: &Span,
    ) -> Term {
        // Dice that must be remembered until a later roll have far fewer cases once in order.
        let waits = pool
            .dice
            .iter()
            .all(|die| die.rolls.len() == 1 && die.total < target.top);
        let dice = if waits && self.graph.facts(target.top).random {
            self.sorted(pool, Keep::Highest)
        } else {
            pool.dice.clone()
        };
        let mut successes = Term::ZERO;
        for &(is_made, face) in dice.iter().flat_map(|die| &die.rolls) {
            let meets = self.compare(Fraction::whole(face), sign, target, at);
            let counts = self.graph.and(is_made, meets);
            successes = self.graph.op(Op::Add, successes, counts);
        }
        successes
    }

    fn pool(&mut self, formula: &'r Expr, apart: Apartness) -> BoundPool {
        if let Some(fault) = self.too_many_steps(&formula.span) {
            return BoundPool::empty(fault);
        }
        match &formula.kind {
            ExprKind::Dice(dice) => self.pool_of_dice(dice, apart),
            ExprKind::Name(name) => {
                let (_, name, definition) = self
                    .rule
                    .definitions
                    .get_full(name)
                    .expect("a validated pool");
                let Role::Value { formula, .. } = &definition.role else {
                    unreachable!("validated as a pool");
                };
                self.within_definition(name, definition, |binder| {
                    binder.pool(formula, definition.apart)
                })
            }
            ExprKind::Call(function, parts) => {
                let end = match function {
                    Function::KeepLowest => Keep::Lowest,
                    _ => Keep::Highest,
                };
                let pool = self.pool(&parts[0], Apartness::ByDie);
                let kept = self.kept_number(&parts[1]);
                self.keep(&pool, end, kept)
            }
            _ => self.joined_pool(formula, apart),
        }
    }

    /// `2d6 + 1d8`.
    fn joined_pool(&mut self, sum: &'r Expr, apart: Apartness) -> BoundPool {
        let mut all = BoundPool::empty(Term::ZERO);
        // Dice that are written only here are read only as part of this pool.
        let written = |part: &'r Expr| match &part.kind {
            ExprKind::Dice(dice) if dice.picks.is_empty() => Some(&**dice),
            _ => None,
        };
        let is_written_out = sum.parts().into_iter().all(|part| written(part).is_some());
        for part in sum.parts() {
            let more = match written(part).filter(|_| is_written_out) {
                Some(dice) => self.rolled_pool(dice, apart),
                None => self.pool(part, apart),
            };
            all.dice.extend(more.dice);
            all.size = self.graph.op(Op::Add, all.size, more.size);
            if all.dice.len() as i64 > 2 * MOST_IN_POOL {
                let cause = format!(
                    "the joined pools can pass the limit of {} dice",
                    2 * MOST_IN_POOL
                );
                let fault = self.fault(sum.span.error(cause));
                return BoundPool::empty(fault);
            }
        }
        if is_written_out {
            self.note_pool(&all);
        }
        all
    }

    fn note_pool(&mut self, pool: &BoundPool) {
        let dice = pool.dice.iter().filter_map(|die| die.total.node());
        let is_sure = |die: &PoolDie| die.is_there == Term::ONE && die.total.node().is_some();
        self.graph
            .note_pool(dice.collect(), pool.dice.iter().all(is_sure));
    }

    fn pool_of_dice(&mut self, dice: &'r Dice, apart: Apartness) -> BoundPool {
        let mut pool = self.rolled_pool(dice, apart);
        if self.graph.fault(pool.size).is_some() {
            return pool;
        }
        self.note_pool(&pool);
        for pick in &dice.picks {
            let (end, kept) = self.kept(pick, pool.size);
            pool = self.keep(&pool, end, kept);
        }
        pool
    }

    /// Before any are kept or dropped.
    fn rolled_pool(&mut self, dice: &'r Dice, apart: Apartness) -> BoundPool {
        let allowed = Range::new(0, MOST_IN_POOL);
        let size = self.whole_within(&dice.count, allowed, "the number of dice in a pool");
        let one = self.handful(dice, Term::ONE);
        let mut pool = BoundPool::empty(self.after(one.sides, size));
        if self.graph.fault(pool.size).is_some() {
            return pool;
        }
        // Dice that are kept or dropped count with their explosions.
        let by_roll =
            apart == Apartness::ByRoll && dice.explosion.is_some() && dice.picks.is_empty();
        for position in 0..self.graph.range(size).most.min(MOST_IN_POOL) {
            let is_there = self.holds_more_than(size, position);
            let die = if by_roll {
                self.die_by_roll(dice, &one, position as usize, is_there)
            } else {
                let total = self.roll(dice, one.clone(), Some(position as usize));
                PoolDie::single(is_there, total)
            };
            pool.dice.push(die);
        }
        pool
    }

    /// An exploding die, with a step for each roll that it may come to.
    fn die_by_roll(
        &mut self,
        dice: &'r Dice,
        one: &Handful<Term>,
        position: usize,
        is_there: Term,
    ) -> PoolDie {
        const ROLLS: usize = MOST_EXPLOSIONS as usize + 1;
        let (unexploding, exploding) = match &one.special {
            Some(special) => (
                Handful::special(Term::ONE, without_explosions(special)),
                exploding_runs(special),
            ),
            None => (
                Handful::plain(Term::ONE, one.sides),
                vec![(one.sides, one.sides)],
            ),
        };
        let mut die = PoolDie {
            is_there,
            total: Term::ZERO,
            rolls: Vec::new(),
        };
        let mut is_made = is_there;
        for depth in 0..ROLLS {
            if let Some(fault) = self.too_many_steps(&dice.count.span) {
                return PoolDie::single(is_there, fault);
            }
            let face = self.roll(dice, unexploding.clone(), Some(position * ROLLS + depth));
            let part = self.graph.and(is_made, face);
            die.total = self.graph.op(Op::Add, die.total, part);
            die.rolls.push((is_made, face));
            let mut explodes = Term::ZERO;
            for &(least, most) in &exploding {
                let reaches = self.graph.op(Op::AtMost, least, face);
                let stays = self.graph.op(Op::AtMost, face, most);
                let is_within = self.graph.and(reaches, stays);
                explodes = self.graph.or(explodes, is_within);
            }
            is_made = self.graph.and(is_made, explodes);
        }
        die
    }

    fn keep(&mut self, pool: &BoundPool, end: Keep, kept: Term) -> BoundPool {
        let size = self.graph.op(Op::Min, pool.size, kept);
        let mut dice = self.sorted(pool, end);
        dice.truncate(self.graph.range(size).most.max(0) as usize);
        for (position, die) in dice.iter_mut().enumerate() {
            *die = PoolDie::single(self.holds_more_than(size, position as i64), die.total);
        }
        BoundPool { dice, size }
    }

    /// From one `end` to the other, with the dice that are not there last. Each die sinks to its
    /// place among the earlier ones, and steps that nothing reads are never taken.
    fn sorted(&mut self, pool: &BoundPool, end: Keep) -> Vec<PoolDie> {
        let ranges = pool.dice.iter().map(|die| self.graph.range(die.total));
        let range = ranges.reduce(Range::union).unwrap_or(Range::TRUTH);
        let (better, worse, worst) = match end {
            Keep::Highest => (Op::Max, Op::Min, range.least),
            Keep::Lowest => (Op::Min, Op::Max, range.most),
        };
        let mut totals: Vec<Term> = Vec::new();
        for die in &pool.dice {
            let mut sinking = self
                .graph
                .choose(die.is_there, die.total, Term::Const(worst));
            for placed in &mut totals {
                let earlier = *placed;
                *placed = self.graph.op(better, earlier, sinking);
                sinking = self.graph.op(worse, earlier, sinking);
            }
            totals.push(sinking);
        }
        let in_order = (0..).zip(totals);
        in_order
            .map(|(position, total)| {
                PoolDie::single(self.holds_more_than(pool.size, position), total)
            })
            .collect()
    }

    /// The die that has `rank` others before it, or 0 if there is none.
    fn ranked(&mut self, sorted: &[PoolDie], rank: Term) -> Term {
        let mut value = Term::ZERO;
        for (position, die) in (0..).zip(sorted) {
            let is_it = self.graph.op(Op::Equal, rank, Term::Const(position));
            let shown = self.graph.and(die.is_there, die.total);
            value = self.graph.choose(is_it, shown, value);
        }
        value
    }

    /// The longest run of like dice.
    fn matches(&mut self, sorted: &[PoolDie]) -> Term {
        let mut longest = Term::ZERO;
        let mut run = Term::ZERO;
        let mut previous = Term::ZERO;
        for die in sorted {
            let is_alike = self.graph.op(Op::Equal, die.total, previous);
            let so_far = self.graph.and(is_alike, run);
            let with_this = self.graph.op(Op::Add, so_far, Term::ONE);
            run = self.graph.and(die.is_there, with_this);
            longest = self.graph.op(Op::Max, longest, run);
            previous = die.total;
        }
        longest
    }

    fn holds_more_than(&mut self, size: Term, position: i64) -> Term {
        self.graph.op(Op::AtMost, Term::Const(position + 1), size)
    }

    /// `value`, unless working out `first` meets a fault.
    fn after(&mut self, first: Term, value: Term) -> Term {
        if !self.graph.facts(first).risky {
            return value;
        }
        let test = self.graph.is_none(first);
        self.graph.choose(test, value, value)
    }
}

fn without_explosions(die: &SpecialDie) -> SpecialDie {
    let faces = die.faces.iter().map(|&face| DieFace {
        explodes: false,
        ..face
    });
    SpecialDie::new(faces.collect(), die.written.clone())
}

/// The least and the most of each run of faces that explode.
fn exploding_runs(die: &SpecialDie) -> Vec<(Term, Term)> {
    let mut faces = die.faces.clone();
    faces.sort_by_key(|face| face.value);
    let runs = faces.chunk_by(|face, next| face.explodes == next.explodes);
    runs.filter(|run| run[0].explodes)
        .map(|run| {
            (
                Term::Const(run[0].value),
                Term::Const(run[run.len() - 1].value),
            )
        })
        .collect()
}
