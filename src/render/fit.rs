//! Sharing out a width, whether it is counted in characters or in points.

use std::ops::Range;

/// Forgives the rounding in a sum of widths.
const SLACK: f32 = 0.005;

/// Of a table's columns.
#[derive(Clone, Default)]
pub struct Widths {
    /// With labels and headings wrapped.
    pub least: Vec<f32>,
    /// With nothing wrapped.
    pub most: Vec<f32>,
}

impl Widths {
    /// Widens some columns, the narrowest first and each towards its most, until the room is used.
    pub fn widened(&self, columns: &[usize], room: f32) -> Vec<f32> {
        let widths = |level: f32| {
            let width = move |&at: &usize| level.min(self.most[at]).max(self.least[at]);
            columns.iter().map(width)
        };
        widths(largest(room, |level| fits(widths(level).sum(), room))).collect()
    }

    /// The same from ems to points, for type of this `size`. Each may grow by `air` beyond its need.
    pub fn filling(&self, columns: &[usize], room: f32, air: f32, size: f32) -> Vec<f32> {
        let snug = self.widened(columns, room);
        let needed: f32 = snug.iter().sum();
        let air = ((room - needed) / snug.len() as f32).clamp(0.0, air);
        // What is still too wide wraps.
        let scale = size * (room / needed).min(1.0);
        snug.iter().map(|width| (width + air) * scale).collect()
    }
}

pub fn fits(width: f32, room: f32) -> bool {
    width <= room + SLACK
}

/// Fills line after line. An item wider than the room has a line to itself.
pub fn pack(widths: &[f32], room: f32) -> Vec<Range<usize>> {
    let mut lines: Vec<Range<usize>> = Vec::new();
    let mut used = 0.0;
    for (at, &width) in widths.iter().enumerate() {
        used += width;
        match lines.last_mut() {
            Some(line) if fits(used, room) => line.end += 1,
            _ => {
                lines.push(at..at + 1);
                used = width;
            }
        }
    }
    lines
}

/// The columns in each part of a table, with the labels repeated in every part.
pub fn split(widths: &[f32], labels: usize, room: f32) -> Vec<Vec<usize>> {
    let before = |column: usize| widths[..column].iter().sum::<f32>();
    if widths.len() < 2 || fits(before(widths.len()), room) {
        return vec![(0..widths.len()).collect()];
    }
    // Labels that would crowd out the figures are shown only once, except for the first.
    let widest = widths.iter().skip(labels).copied().reduce(f32::max);
    let for_labels = widest.map_or(0.0, |widest| room - widest.min(room / 2.0));
    let repeated = (1..=labels.min(widths.len() - 1))
        .take_while(|&count| count == 1 || fits(before(count), for_labels))
        .count();
    let rest = &widths[repeated..];
    let room = room - before(repeated);

    // Parts of like width, so that the last is not a lone column.
    let count = pack(rest, room).len();
    let spare = largest(room, |spare| pack(rest, room - spare).len() <= count);
    let columns = |part: Range<usize>| {
        (0..repeated)
            .chain(part.map(|column| column + repeated))
            .collect()
    };
    pack(rest, room - spare).into_iter().map(columns).collect()
}

/// The largest number from 0 to `limit` that passes, by bisection.
fn largest(limit: f32, passes: impl Fn(f32) -> bool) -> f32 {
    if passes(limit) {
        return limit.max(0.0);
    }
    let mut low = 0.0;
    let mut high = limit.max(0.0);
    for _ in 0..f32::MANTISSA_DIGITS {
        let middle = f32::midpoint(low, high);
        if passes(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_are_even_and_repeat_the_labels() {
        let widths = [4.0, 2.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0];
        assert_eq!(split(&widths, 2, 12.0).len(), 1);
        assert_eq!(split(&widths, 2, 11.0), [[0, 1, 2, 3, 4], [0, 1, 5, 6, 7]]);
    }

    #[test]
    fn labels_do_not_crowd_out_the_figures() {
        assert_eq!(split(&[4.0, 6.0, 3.0], 2, 10.0), [[0, 1], [0, 2]]);
    }
}
