//! Cuts an attempt into stages, each starting with one roll, and finds what each must remember.

use super::budget::{Budget, Result};
use super::planned_step::{PlannedStep, Register, Registers};
use super::pool::{self, SortedPool};
use crate::encounter::{Each, Encounter, Graph, Id, Node, Roll, Step, Term, Var, schedule};

/// Rolls with more totals than this are made only where they are needed.
const FEW_TOTALS: i64 = 12;
/// So are smaller ones, if they have more ways than this to fall together.
const FEW_TOGETHER: i64 = 2000;

pub struct Plan {
    pub graph: Graph,
    pub registers: Registers,
    pub roots: Vec<Register>,
    /// What does not read the state, and so is worked out only once.
    pub once: Vec<Stage>,
    /// What reads the state and no dice, and so is worked out once for each attempt.
    pub of_state: Vec<PlannedStep>,
    pub each_attempt: Vec<Stage>,
    pub reads_attempt: bool,
    pub pools: Vec<SortedPool>,
}

#[derive(Default)]
pub struct Stage {
    pub draw: Option<Draw>,
    steps: Vec<Id>,
    pub planned: Vec<PlannedStep>,
    /// The values that later stages read. Cases that agree on these merge.
    pub remember: Vec<Id>,
}

pub enum Draw {
    Roll {
        id: Id,
        only_if: Term,
    },
    /// The next die of a pool that is drawn in order.
    Rank {
        id: Id,
        pool: usize,
        before: Term,
        is_last: bool,
    },
    Each {
        id: Id,
        crowd: Box<Crowd>,
    },
}

/// The work that is done for each creature.
pub struct Crowd {
    pub each: Each,
    pub outputs: Vec<Term>,
    pub stages: Vec<Stage>,
    /// The values that it reads from outside.
    pub shared: Vec<Id>,
    /// The running sums that it reads.
    pub sums_read: Vec<usize>,
}

impl Plan {
    pub fn new(encounter: &Encounter, roots: &[Term]) -> Result<Self> {
        let mut graph = encounter.graph.clone();
        let mut roots = roots.to_vec();
        let pools = pool::draw_in_order(&mut graph, &mut roots);
        // Where creatures come back, most rounds find few or none to roll for.
        let has_returns = (encounter.fight).is_some_and(|fight| fight.quiet_until < fight.rounds);
        let few = match has_returns {
            true => 1,
            false => most_unguarded_totals(&graph),
        };
        // A draw from a pool cannot be skipped, since only the last makes their weights chances.
        let is_costly = |graph: &Graph, roll: &Roll| {
            totals(graph, roll) > few && pool::drawn_from(roll).is_none()
        };
        let steps = schedule(&mut graph, &roots, &is_costly);
        let reads_attempt = steps
            .iter()
            .any(|step| matches!(graph[step.id], Node::Read(Var::Attempt, _)));
        let hastens = has_returns || has_wide_rolls(&graph, &steps);
        let (once, rest) = before_the_state(&graph, steps, hastens);
        let is_random = |step: &Step| graph.facts(Term::Node(step.id)).random;
        let (rest, of_state): (Vec<Step>, Vec<Step>) = rest.into_iter().partition(is_random);
        let of_state: Vec<Id> = of_state.iter().map(|step| step.id).collect();
        let mut all = stages(&graph, once, hastens)?;
        let stages_once = all.len();
        all.extend(stages(&graph, rest, hastens)?);
        mark_last_draws(&mut all);
        remember(&graph, &mut all, &roots)?;
        let mut registers = Registers::new(&graph);
        compile(&graph, &mut all, &mut registers);
        let each_attempt = all.split_off(stages_once);
        Ok(Self {
            roots: roots.iter().map(|&root| registers.of(root)).collect(),
            of_state: registers.compile(&graph, &of_state),
            registers,
            graph,
            once: all,
            each_attempt,
            reads_attempt,
            pools,
        })
    }
}

fn compile(graph: &Graph, stages: &mut [Stage], registers: &mut Registers) {
    for stage in stages {
        stage.planned = registers.compile(graph, &stage.steps);
        if let Some(Draw::Each { crowd, .. }) = &mut stage.draw {
            compile(graph, &mut crowd.stages, registers);
        }
    }
}

fn most_unguarded_totals(graph: &Graph) -> i64 {
    let all_totals = graph.ids().filter_map(|id| match &graph[id] {
        Node::Roll(roll) => Some(totals(graph, roll)),
        _ => None,
    });
    let small = all_totals.filter(|&totals| totals <= FEW_TOTALS);
    if small.fold(1, i64::saturating_mul) <= FEW_TOGETHER {
        FEW_TOTALS
    } else {
        1
    }
}

fn totals(graph: &Graph, roll: &Roll) -> i64 {
    let range = roll.dice.map(|term| graph.range(term)).range();
    range.most - range.least + 1
}

/// The steps to take before the state is read, and the rest.
fn before_the_state(graph: &Graph, steps: Vec<Step>, hastens: bool) -> (Vec<Step>, Vec<Step>) {
    let mut is_later = vec![false; graph.ids().len()];
    // Once dice meet the state, moving more dice ahead could only multiply the cases.
    let mut have_met = false;
    steps.into_iter().partition(|step| {
        let facts = graph.facts(Term::Node(step.id));
        let reads_state = facts.reads_state || graph.facts(step.only_if).reads_state;
        have_met |= reads_state && facts.random;
        let node = &graph[step.id];
        let reads_what_is_known = || {
            let mut operands = node.operands().into_iter().filter_map(Term::node);
            matches!(node, Node::Op(..) | Node::If(..)) && operands.all(|id| !is_later[id])
        };
        is_later[step.id] = reads_state || (have_met && !(hastens && reads_what_is_known()));
        !is_later[step.id]
    })
}

/// Whether there are pools, or creatures to wound. Their dice fall in many ways that come to the
/// same, and would otherwise be remembered until their last reading.
fn has_wide_rolls(graph: &Graph, steps: &[Step]) -> bool {
    steps.iter().any(|step| match &graph[step.id] {
        Node::Roll(roll) => roll.in_pool.is_some(),
        Node::Each(each) => each.pass.is_some(),
        _ => false,
    })
}

/// Takes each step as soon as its operands are known.
fn hasten(graph: &Graph, steps: &mut [Step]) {
    // How many draws must come before each step's value is known.
    let mut draws_before = vec![0; graph.ids().len()];
    let mut draws = 0;
    for step in &*steps {
        draws_before[step.id] = match &graph[step.id] {
            Node::Roll(_) | Node::Each(_) => {
                draws += 1;
                draws
            }
            node => {
                let operands = node.operands().into_iter().filter_map(Term::node);
                operands.map(|id| draws_before[id]).max().unwrap_or(0)
            }
        };
    }
    steps.sort_by_key(|step| draws_before[step.id]);
}

/// There is always at least one stage.
fn stages(graph: &Graph, mut steps: Vec<Step>, hastens: bool) -> Result<Vec<Stage>> {
    if hastens {
        hasten(graph, &mut steps);
    }
    let mut stages = Vec::new();
    let mut stage = Stage::default();
    for Step { id, only_if, body } in steps {
        let draw = match &graph[id] {
            Node::Roll(roll) => match pool::drawn_from(roll) {
                Some((pool, before)) => Draw::Rank {
                    id,
                    pool,
                    before,
                    is_last: false,
                },
                None => Draw::Roll { id, only_if },
            },
            Node::Each(each) => Draw::Each {
                id,
                crowd: crowd(graph, each, body)?.into(),
            },
            _ => {
                stage.steps.push(id);
                continue;
            }
        };
        if stage.draw.is_some() || !stage.steps.is_empty() {
            stages.push(std::mem::take(&mut stage));
        }
        stage.draw = Some(draw);
    }
    stages.push(stage);
    Ok(stages)
}

fn mark_last_draws(stages: &mut [Stage]) {
    let mut ended = Vec::new();
    for stage in stages.iter_mut().rev() {
        if let Some(Draw::Rank { pool, is_last, .. }) = &mut stage.draw
            && !ended.contains(pool)
        {
            ended.push(*pool);
            *is_last = true;
        }
    }
}

fn crowd(graph: &Graph, each: &Each, body: Vec<Step>) -> Result<Crowd> {
    let sum_read = |step: &Step| match graph[step.id] {
        Node::Read(Var::SoFar(sum), _) => Some(sum),
        _ => None,
    };
    let sums_read = body.iter().filter_map(sum_read).collect();
    let outputs = each.outputs();
    let hastens = has_wide_rolls(graph, &body);
    let mut stages = stages(graph, body, hastens)?;
    mark_last_draws(&mut stages);
    let shared = remember(graph, &mut stages, &outputs)?;
    Ok(Crowd {
        each: each.clone(),
        outputs,
        stages,
        shared,
        sums_read,
    })
}

/// Fills in what each stage remembers, and gives the values that are read from outside.
fn remember(graph: &Graph, stages: &mut [Stage], roots: &[Term]) -> Result<Vec<Id>> {
    let mut wanted: Vec<Id> = roots.iter().filter_map(|root| root.node()).collect();
    let mut remembered = 0;
    for stage in stages.iter_mut().rev() {
        wanted.sort_unstable();
        wanted.dedup();
        remembered += wanted.len();
        Budget::hold(remembered / Budget::WORDS_TO_A_STATE)?;
        stage.remember = wanted.clone();
        let mut made = stage.steps.clone();
        let mut want = |terms: &[Term]| wanted.extend(terms.iter().filter_map(|term| term.node()));
        for &id in &stage.steps {
            want(&graph[id].operands());
        }
        match &stage.draw {
            Some(Draw::Roll { id, only_if }) => {
                want(&graph[*id].operands());
                want(&[*only_if]);
                made.push(*id);
            }
            Some(Draw::Rank { id, before, .. }) => {
                want(&[*before]);
                made.push(*id);
            }
            Some(Draw::Each { id, crowd }) => {
                want(&crowd.each.inputs());
                wanted.extend(&crowd.shared);
                made.push(*id);
            }
            None => {}
        }
        made.sort_unstable();
        wanted.retain(|id| made.binary_search(id).is_err());
    }
    wanted.sort_unstable();
    wanted.dedup();
    // What comes from outside, or needs no dice, is the same in every case.
    let varies = |id: &Id| graph.facts(Term::Node(*id)).random && wanted.binary_search(id).is_err();
    for stage in stages {
        stage.remember.retain(varies);
    }
    Ok(wanted)
}
