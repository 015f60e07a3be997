//! A book's table, from the form's grid back to text.

/// The rows as a rule file holds them, in columns that line up.
pub fn typed(rows: &[Vec<String>]) -> String {
    let needs_bars = rows.iter().flatten().any(|entry| {
        let is_separator = |character: char| "|;,\"".contains(character);
        entry.is_empty() || entry.contains(char::is_whitespace) || entry.contains(is_separator)
    });
    let rows: Vec<Vec<String>> = rows
        .iter()
        .map(|row| row.iter().map(|entry| quoted(entry)).collect())
        .collect();
    let mut widths = Vec::new();
    for row in &rows {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, entry) in widths.iter_mut().zip(row) {
            *width = entry.chars().count().max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(entry, &width)| match needs_bars {
                // A quotation mark counts only straight after the bar.
                true if entry.starts_with('"') => entry.clone(),
                true => format!(" {entry:width$} "),
                false => format!("{entry:width$}  "),
            });
        let padded: Vec<String> = padded.collect();
        format!(
            "{}\n",
            padded.join(if needs_bars { "|" } else { "" }).trim()
        )
    };
    rows.iter().map(line).collect()
}

/// The first entry of each row under the headings.
pub fn row_names(rows: &[Vec<String>]) -> impl Iterator<Item = &String> {
    let under_title = rows.iter().skip_while(|row| row.len() < 2);
    under_title.skip(1).filter_map(|row| row.first())
}

fn quoted(entry: &str) -> String {
    let entry = entry.split_whitespace().collect::<Vec<_>>().join(" ");
    if entry.contains(['|', '"']) {
        format!("\"{}\"", entry.replace('"', "\"\""))
    } else {
        entry
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::table_rows;

    #[test]
    fn the_rule_reader_finds_the_entries_that_were_typed() {
        for name in ["Ghoul", "Barrow wight", "Lich, elder", "a|b", "\"Bob\"", ""] {
            let rows = [
                ["undead", "1", "2+"],
                [name, "7*", "D"],
                ["Lich", "-", "11"],
            ];
            let rows = rows.map(|row| row.map(String::from).to_vec());
            assert_eq!(table_rows(&typed(&rows)), rows, "{name}");
        }
    }
}
