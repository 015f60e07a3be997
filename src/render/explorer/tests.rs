use super::*;

/// With `text` wherever a user's words can go, and this many figures for a grid of four.
fn page(text: &str, figures: usize) -> Result<String> {
    let axis = || ExplorerAxis {
        key: text.into(),
        title: text.into(),
        labels: vec![text.into(); 2],
    };
    let series = || Series {
        key: text.into(),
        label: text.into(),
        title: text.into(),
        notes: vec![text.into()],
        figures: vec![ShownFigure::default(); figures].into_iter().collect(),
    };
    let paragraph = Block::Paragraph(text.into());
    let section = || ReportSection {
        id: text.into(),
        title: text.into(),
        blocks: vec![paragraph.clone()],
    };
    let explorer = Explorer {
        rows: axis(),
        columns: axis(),
        choices: Vec::new(),
        metrics: vec![ExplorerMetric {
            key: text.into(),
            title: text.into(),
            meaning: text.into(),
            is_chance: true,
        }],
        rules: vec![series(), series()],
        changes: vec![SeriesDifference {
            base: 0,
            other: 1,
            series: series(),
        }],
        trials: 100,
    };
    let closing = section();
    let page = ReportPage {
        title: text,
        opening: std::slice::from_ref(&paragraph),
        picture: &paragraph,
        findings: &[section()],
        explorer,
        closing: vec![&closing],
    };
    page.html()
}

#[test]
fn markup_stays_text() {
    let page = page("\"></script><!--<blink>", 4).unwrap();
    assert!(!page.contains("<blink>") && !page.contains("<!--"));
    assert_eq!(page.matches("</script>").count(), 2);
}

#[test]
fn a_figure_that_comes_up_often_is_written_once() {
    let page = page("d6", 4).unwrap();
    assert!(page.contains(r#""distinct":["|0"]"#) && page.contains(r#""order":[0,0,0,0]"#));
}

#[test]
fn figures_that_do_not_fill_the_grid_are_refused() {
    assert!(page("d6", 3).unwrap_err().cause().contains("do not match"));
}
