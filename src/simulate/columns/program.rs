//! Turns a folded attempt into a list of instructions on numbered columns.

use smallvec::{SmallVec, smallvec};

use super::choice::{Choice, Choices};
use super::dice_rng::{dice_to_a_word, fits};
use super::fold::Folded;
use super::instruction::{Action, Instruction, Operand};
use super::sharing::share_columns;
use super::state::Recollection;
use crate::encounter::{
    Each, Graph, Handful, Node, Op, Range, Roll, Step, Take, Term, Var, schedule,
};

/// Rolls with more ways to fall than this are made only for the trials that need them.
const FEW_WAYS: f64 = 300.0;
/// Keeping more dice than this is left to the interpreter.
const MOST_KEPT: i64 = 64;
const MOST_COLUMNS: usize = 1000;

pub struct Program {
    pub instructions: Vec<Instruction>,
    /// The slots come first.
    pub columns: usize,
    pub traps: Vec<(usize, Operand)>,
    /// Holds every number that is compared, divided or rolled. Others may wrap, since sums and
    /// products still come right wherever their result fits.
    pub range: Range,
}

struct Compiler<'g> {
    graph: &'g Graph,
    choices: Choices,
    instructions: Vec<Instruction>,
    /// Each result has a column of its own until `share_columns`.
    columns: usize,
    operands: Vec<Operand>,
    /// The sums of the crowd that was begun last, and of each crowd by its node.
    sums: Vec<Vec<usize>>,
    crowd: usize,
    /// That crowd's kind.
    kind: usize,
    /// The last `Shake`, while more dice may still join it.
    shake: Option<usize>,
    range: Range,
}

impl Program {
    /// The program, and where it leaves the first `results` of the roots. Of the others, only
    /// the dice are rolled.
    pub fn compile(folded: Folded, results: usize, slots: usize) -> Option<(Self, Vec<Operand>)> {
        let Folded {
            mut graph,
            roots,
            traps,
        } = folded;
        let met: Vec<Term> = traps.iter().map(|(_, met)| *met).collect();
        let wanted = [&roots[..], &met].concat();
        let steps = schedule(&mut graph, &wanted, &|_, roll| few_ways(roll).is_none());
        let mut compiler = Compiler::new(&graph, slots);
        for step in &steps {
            compiler.step(step)?;
        }
        compiler.make_room_for(&met);
        let kept = roots[..results].iter().chain(&met);
        let mut outputs: Vec<Operand> = kept.map(|&term| compiler.operand(term)).collect();
        let mut instructions = compiler.instructions;
        let columns = share_columns(&mut instructions, &mut outputs, slots, compiler.columns);
        let faults = traps.iter().map(|(fault, _)| *fault);
        let program = Self {
            instructions,
            columns,
            traps: faults.zip(outputs.split_off(results)).collect(),
            range: compiler.range,
        };
        (columns <= MOST_COLUMNS).then_some((program, outputs))
    }
}

/// The count and the sides of a plain roll that is cheaper to make for every trial.
fn few_ways(roll: &Roll) -> Option<(i64, i64)> {
    match roll.dice {
        Handful {
            count: Term::Const(count),
            sides: Term::Const(sides),
            explodes: false,
            special: None,
            take: Take::Sum,
        } => {
            (count == 1 || (sides as f64).powi(count as i32) <= FEW_WAYS).then_some((count, sides))
        }
        _ => None,
    }
}

/// Whether it is one plain die, whose sides differ from trial to trial.
fn is_uneven_die(roll: &Roll) -> bool {
    roll.dice.sides.node().is_some() && roll.dice == Handful::plain(Term::ONE, roll.dice.sides)
}

/// If one word holds all of a creature's dice, what is left of it may serve the next creatures.
fn share_words(body: &mut [Instruction]) {
    let mut shakes = body
        .iter_mut()
        .filter_map(|instruction| match &mut instruction.action {
            Action::Shake { ways, creatures } => Some((*ways, creatures)),
            _ => None,
        });
    if let (Some((ways, creatures)), None) = (shakes.next(), shakes.next()) {
        *creatures = u16::try_from(ways).map_or(1, dice_to_a_word);
    }
}

impl<'g> Compiler<'g> {
    fn new(graph: &'g Graph, slots: usize) -> Self {
        let settled = |id| Operand::Const(graph.settled(Term::Node(id)).unwrap_or_default());
        Self {
            graph,
            choices: Choices::of(graph),
            instructions: Vec::new(),
            columns: slots,
            operands: graph.ids().map(settled).collect(),
            sums: vec![Vec::new(); graph.ids().len()],
            crowd: 0,
            kind: 0,
            shake: None,
            range: Range::TRUTH,
        }
    }

    fn make_room_for(&mut self, terms: &[Term]) {
        for &term in terms {
            self.range = self.range.union(self.graph.range(term));
        }
    }

    fn operand(&self, term: Term) -> Operand {
        match term {
            Term::Const(value) => Operand::Const(value),
            Term::Node(id) => self.operands[id],
        }
    }

    fn fresh_column(&mut self) -> usize {
        self.columns += 1;
        self.columns - 1
    }

    fn emit(&mut self, action: Action, inputs: &[Operand]) -> Operand {
        let column = self.fresh_column();
        self.instructions.push(Instruction {
            action,
            inputs: inputs.into(),
            outputs: smallvec![column],
        });
        Operand::Column(column)
    }

    fn emit_on(&mut self, action: Action, terms: &[Term]) -> Operand {
        let inputs: SmallVec<[_; 4]> = terms.iter().map(|&term| self.operand(term)).collect();
        self.emit(action, &inputs)
    }

    fn step(&mut self, step: &Step) -> Option<()> {
        let graph = self.graph;
        if let Some(choice) = self.choices.get(step.id) {
            self.operands[step.id] = self.choose(choice);
            return Some(());
        }
        self.operands[step.id] = match graph[step.id] {
            Node::Read(Var::Attempt, _) => self.emit(Action::Attempt, &[]),
            Node::Read(Var::Slot(slot), _) => Operand::Column(slot),
            Node::Read(Var::SoFar(sum), _) => Operand::Column(self.sums[self.crowd][sum]),
            Node::Total(each, sum) => Operand::Column(self.sums[each][sum]),
            Node::Read(Var::Memory(place), _) => {
                let kind = self.kind;
                self.emit(Action::Recall(Recollection { kind, place }), &[])
            }
            // Rosters are changed where they lie, so their number says nothing here.
            Node::Fault(_) | Node::Roster(_) => Operand::Const(0),
            Node::Op(op, a, b) => {
                if !matches!(op, Op::Add | Op::Subtract | Op::Multiply) {
                    self.make_room_for(&[a, b]);
                }
                self.emit_on(Action::Op(op), &[a, b])
            }
            Node::If(..) => unreachable!("it is a choice"),
            Node::Roll(ref roll) => {
                self.make_room_for(&[Term::Node(step.id)]);
                self.make_room_for(&graph[step.id].operands());
                match few_ways(roll) {
                    Some((count, sides)) => self.faces(count, sides as u16),
                    None if is_uneven_die(roll) => self.emit_on(Action::Die, &[roll.dice.sides]),
                    None => self.pool(roll, step.only_if)?,
                }
            }
            Node::Each(ref each) => {
                self.crowd(step, each)?;
                Operand::Const(0)
            }
        };
        Some(())
    }

    fn choose(&mut self, choice: Choice) -> Operand {
        let Choice {
            number,
            range,
            inside,
            outside,
        } = choice;
        let ends = [range.least, range.most].into_iter();
        for end in ends.filter(|end| ![i64::MIN, i64::MAX].contains(end)) {
            self.make_room_for(&[Term::Const(end)]);
        }
        self.make_room_for(&[number]);
        self.emit_on(Action::Choose(range), &[number, inside, outside])
    }

    fn crowd(&mut self, step: &Step, each: &Each) -> Option<()> {
        let sums: Vec<usize> = each.adds.iter().map(|_| self.fresh_column()).collect();
        self.make_room_for(&[each.times]);
        let times = self.operand(each.times);
        let most = self.graph.range(each.times).most;
        self.instructions.push(Instruction {
            action: Action::Crowd { most },
            inputs: smallvec![times],
            outputs: sums.as_slice().into(),
        });
        self.sums[step.id] = sums.clone();
        self.crowd = step.id;
        self.kind = each.kind;
        self.shake = None;
        let start = self.instructions.len();
        step.body.iter().try_for_each(|step| self.step(step))?;
        share_words(&mut self.instructions[start..]);
        for &(place, value) in each.pass.iter().flat_map(|pass| &pass.writes) {
            let kind = each.kind;
            let value = self.operand(value);
            self.instructions.push(Instruction {
                action: Action::Remember(Recollection { kind, place }),
                inputs: smallvec![value],
                outputs: smallvec![],
            });
        }
        let mut inputs: SmallVec<_> = smallvec![times];
        inputs.extend(each.adds.iter().map(|&add| self.operand(add)));
        inputs.extend(sums.into_iter().map(Operand::Column));
        self.instructions.push(Instruction {
            action: Action::Next,
            inputs,
            outputs: smallvec![],
        });
        self.shake = None;
        Some(())
    }

    /// Takes as many dice from each random word as it will fairly give.
    fn faces(&mut self, mut count: i64, sides: u16) -> Operand {
        let mut total = Operand::Const(0);
        while count > 0 {
            let mut taken = 0;
            if let Some(Action::Shake { ways, .. }) =
                self.shake.map(|at| &mut self.instructions[at].action)
            {
                while taken < count && (*ways == 1 || fits(*ways, sides)) {
                    *ways *= u32::from(sides);
                    taken += 1;
                }
            }
            if taken == 0 {
                self.shake = Some(self.instructions.len());
                self.instructions.push(Instruction {
                    action: Action::Shake {
                        ways: 1,
                        creatures: 1,
                    },
                    inputs: smallvec![],
                    outputs: smallvec![],
                });
            } else {
                let faces = Action::Faces {
                    count: taken as u32,
                    sides,
                };
                let faces = self.emit(faces, &[]);
                total = match total {
                    Operand::Const(_) => faces,
                    Operand::Column(_) => self.emit(Action::Op(Op::Add), &[total, faces]),
                };
                count -= taken;
            }
        }
        total
    }

    fn pool(&mut self, roll: &Roll, only_if: Term) -> Option<Operand> {
        let keeps_oddly = |kept| !matches!(kept, Term::Const(..=MOST_KEPT));
        if roll.dice.sides.node().is_some()
            || matches!(roll.dice.take, Take::Keep(_, kept) if keeps_oddly(kept))
        {
            return None;
        }
        let mut terms = Vec::new();
        let dice = roll.dice.map(|term| {
            terms.push(term);
            terms.len() - 1
        });
        let (guard, needed) = self.choices.test(only_if);
        terms.push(guard);
        // A die that is not kept still needs a lane, with a value to spare on either side.
        let one_die = roll.dice.map(|term| self.graph.range(term)).one_die();
        self.make_room_for(&[one_die.least - 1, one_die.most + 1].map(Term::Const));
        Some(self.emit_on(
            Action::Pool {
                dice,
                most: self.graph.range(roll.dice.count).most,
                needed,
            },
            &terms,
        ))
    }
}
