//! Drops instructions whose results go unread, and reuses columns so that a chunk stays in cache.

use super::instruction::{Action, Instruction, Operand};

/// Renumbers the columns after the slots, and gives how many there now are.
pub fn share_columns(
    instructions: &mut Vec<Instruction>,
    results: &mut [Operand],
    slots: usize,
    columns: usize,
) -> usize {
    drop_unread(instructions, results, columns);
    let mut freed_after = vec![Vec::new(); instructions.len()];
    for (column, last) in last_uses(instructions, results, columns)
        .into_iter()
        .enumerate()
        .skip(slots)
    {
        if let Some(freed) = freed_after.get_mut(last) {
            freed.push(column);
        }
    }
    let mut renamed: Vec<usize> = (0..columns).collect();
    let mut free = Vec::new();
    let mut count = slots;
    let rename = |renamed: &[usize], operands: &mut [Operand]| {
        for operand in operands {
            if let Operand::Column(column) = operand {
                *column = renamed[*column];
            }
        }
    };
    for (instruction, freed) in instructions.iter_mut().zip(freed_after) {
        rename(&renamed, &mut instruction.inputs);
        // A result goes to a spare column and is then swapped in, so it may replace an input.
        free.extend(freed.into_iter().map(|column| renamed[column]));
        for output in &mut instruction.outputs {
            renamed[*output] = free.pop().unwrap_or(count);
            count = count.max(renamed[*output] + 1);
            *output = renamed[*output];
        }
    }
    rename(&renamed, results);
    count
}

fn columns_of(operands: &[Operand]) -> impl Iterator<Item = usize> {
    operands.iter().filter_map(|operand| match operand {
        Operand::Column(column) => Some(*column),
        Operand::Const(_) => None,
    })
}

fn drop_unread(instructions: &mut Vec<Instruction>, results: &[Operand], columns: usize) {
    let mut read = vec![false; columns];
    columns_of(results).for_each(|column| read[column] = true);
    instructions.reverse();
    instructions.retain(|instruction| {
        let is_arithmetic = matches!(
            instruction.action,
            Action::Attempt | Action::Op(_) | Action::Choose(_) | Action::Recall(_)
        );
        let is_kept = !is_arithmetic || read[instruction.outputs[0]];
        columns_of(&instruction.inputs).for_each(|column| read[column] |= is_kept);
        is_kept
    });
    instructions.reverse();
}

/// The instruction after which each column is no longer needed, if there is one.
fn last_uses(instructions: &[Instruction], results: &[Operand], columns: usize) -> Vec<usize> {
    let mut last = vec![usize::MAX; columns];
    let mut made = vec![0; columns];
    let mut crowd = None;
    let mut from_outside = Vec::new();
    for (at, instruction) in instructions.iter().enumerate() {
        instruction
            .outputs
            .iter()
            .for_each(|&column| made[column] = at);
        for column in columns_of(&instruction.inputs) {
            last[column] = at;
            from_outside.extend(crowd.filter(|&start| made[column] <= start).map(|_| column));
        }
        match instruction.action {
            Action::Crowd { .. } => crowd = Some(at),
            // The next creature reads these again.
            Action::Next => {
                from_outside.drain(..).for_each(|column| last[column] = at);
                crowd = None;
            }
            _ => {}
        }
    }
    columns_of(results).for_each(|column| last[column] = usize::MAX);
    last
}
