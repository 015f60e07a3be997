use super::*;

fn axis(title: &str, labels: std::ops::RangeInclusive<u32>) -> Axis {
    Axis {
        title: title.into(),
        labels: labels.map(|label| label.to_string()).collect(),
    }
}

/// As large as the default report's, with `text` wherever a user's words can go.
fn explorer<'a>(document: &'a Document, text: &str) -> Explorer<'a> {
    let shown = |index| {
        let value = 1.0 / f64::from(index);
        Shown {
            exact: Some(value),
            simulated: Some([value, value / 1.1, value.sqrt()]),
        }
    };
    let metric = |_| Measure {
        name: text.into(),
        meaning: text.into(),
        chance: true,
    };
    let rule = |_| Series {
        name: text.into(),
        title: text.into(),
        notes: vec![text.into()],
        figures: (1..=12 * 14 * 14 * 7).map(shown).collect(),
    };
    Explorer {
        finding: document,
        details: document,
        rows: axis(text, 3..=16),
        columns: axis(text, 1..=14),
        choices: vec![axis(text, 1..=12)],
        metrics: (0..7).map(metric).collect(),
        rules: (0..3).map(rule).collect(),
        trials: 100_000,
    }
}

#[test]
fn the_default_grid_makes_a_small_page() {
    let page = explorer(&Document::default(), "d6").html().unwrap();
    assert!(page.len() < 1_450_000, "{}", page.len());
}

#[test]
fn markup_stays_text() {
    let text = "</script><!--<blink>";
    let document = Document {
        title: text.into(),
        blocks: Vec::new(),
    };
    let page = explorer(&document, text).html().unwrap();
    assert!(!page.contains("<blink>") && !page.contains("<!--"));
    assert_eq!(page.matches("</script>").count(), 2);
}

#[test]
fn figures_that_do_not_fill_the_grid_are_refused() {
    let document = Document::default();
    let mut explorer = explorer(&document, "d6");
    explorer.rules[1].figures.pop();
    assert!(
        explorer
            .html()
            .unwrap_err()
            .cause()
            .contains("do not match")
    );
}
