//! Charts are read back by a real SVG renderer, which measures text for itself.

use resvg::usvg::{Group, Node, Rect};

use super::*;
use crate::render::png;

const LONG: &str = "Greater barrow-wight of the <b>drowned</b> & forgotten \"kings\"\u{7}";

fn chart(plot: Plot) -> Chart {
    Chart {
        title: "The chance that the first attempt removes at least one creature, by level and Turn number".into(),
        subtitle: "Against ten creatures of 1 HD. Exact.".into(),
        notes: vec![LONG.repeat(4), "Outlined tiles differ by more than 5 points.".into()],
        x_title: "Level".into(),
        y_title: "Turn number".into(),
        unit: "Chance of success (%)".into(),
        plot,
    }
}

fn map(title: &str, columns: usize, rows: usize) -> HeatMap {
    let tile = |x: usize, y: usize| {
        let value = ((x as f64 - y as f64 + 5.0) * 100.0 / 6.0).clamp(0.0, 100.0);
        let label = if x == y + 1 {
            ">99".into()
        } else {
            format!("{value:.0}")
        };
        Some(Tile {
            value,
            label,
            margin: None,
            marked: false,
        })
    };
    HeatMap {
        title: title.into(),
        columns: (1..=columns).map(|x| x.to_string()).collect(),
        rows: (0..rows).map(|y| (y + 3).to_string()).collect(),
        tiles: (0..rows)
            .map(|y| (0..columns).map(|x| tile(x, y)).collect())
            .collect(),
    }
}

fn heat(panels: Vec<HeatMap>) -> Chart {
    chart(Plot::Heat {
        scale: Scale::Rising(100.0),
        panels,
    })
}

fn three_maps() -> Chart {
    let mut maps = ["d6", "d20", "percentile"].map(|title| map(title, 14, 14));
    maps[1].rows = (3..17)
        .map(|turn| format!("{turn} ({})", 3 * turn - 2))
        .collect();
    heat(maps.into())
}

fn gaps(scale: f64) -> Chart {
    let mut map = map("", 14, 14);
    for tile in map.tiles.iter_mut().flatten().flatten() {
        tile.value = (tile.value / 16.0).sin() * scale;
        tile.label = format!("{:+.1}", tile.value);
        tile.margin = Some("±0.3".into());
        tile.marked = tile.value.abs() > 8.0;
    }
    map.tiles[13][0] = None;
    chart(Plot::Heat {
        scale: Scale::Diverging(scale),
        panels: vec![map],
    })
}

fn panel(curves: usize, places: u8, name: &str) -> Curves {
    let point = |curve: usize, x: f64| {
        let y = (130.0 - x * 130.0 / f64::from(places) - curve as f64 * 7.0).clamp(0.0, 100.0);
        Point {
            x,
            y,
            interval: Some(((y - 3.0).max(0.0), (y + 3.0).min(100.0))),
        }
    };
    let places = || (1..=places).map(f64::from);
    let curve = |index| Curve {
        name: format!("{name} {index}"),
        points: places().map(|x| point(index, x)).collect(),
    };
    Curves {
        title: name.into(),
        ticks: places().map(|x| (x, x.to_string())).collect(),
        curves: (0..curves).map(curve).collect(),
    }
}

fn lines(panels: Vec<Curves>) -> Chart {
    chart(Plot::Curves {
        top: Some(100.0),
        panels,
    })
}

fn gallery() -> Vec<(&'static str, Chart)> {
    let mut named = map(LONG, 6, 5);
    named.rows[1] = LONG.into();
    named.rows[2] = "W".repeat(300);
    named.columns[0] = LONG.into();
    let mut creatures = panel(2, 9, LONG);
    creatures
        .ticks
        .iter_mut()
        .for_each(|tick| tick.1 += " skeleton warriors");
    creatures.curves[0].points[8].y = -35.0;
    vec![
        ("one", heat(vec![map("d6", 14, 14)])),
        ("three", three_maps()),
        ("twelve", heat(vec![map("HD 1", 14, 14); 12])),
        ("tiny", heat(vec![map("d6", 1, 1)])),
        ("huge", heat(vec![map("", 100, 100)])),
        ("empty", heat(vec![map("", 0, 0)])),
        ("named", heat(vec![named; 3])),
        ("gaps", gaps(10.0)),
        ("no gaps", gaps(0.0)),
        ("curves", lines(vec![panel(3, 27, "rule"); 3])),
        ("sixteen", lines(vec![panel(16, 12, "HD")])),
        ("dense", lines(vec![panel(2, 100, "rule"); 5])),
        ("point", lines(vec![panel(1, 1, "d6"), panel(0, 0, "")])),
        ("creatures", lines(vec![creatures; 2])),
    ]
}

/// Each text, with the box around its ink.
fn texts(group: &Group) -> Vec<(String, Rect)> {
    let inside = |node: &Node| match node {
        Node::Group(group) => texts(group),
        Node::Text(text) => {
            let ink = text
                .flattened()
                .bounding_box()
                .transform(text.abs_transform());
            vec![(
                text.chunks().iter().map(|chunk| chunk.text()).collect(),
                ink.unwrap(),
            )]
        }
        _ => Vec::new(),
    };
    group.children().iter().flat_map(inside).collect()
}

fn read(chart: &Chart) -> Vec<(String, Rect)> {
    texts(png::parse(&chart.svg().unwrap(), None).unwrap().root())
}

#[test]
fn no_text_overlaps_or_leaves_the_page() {
    for (name, chart) in gallery() {
        let tree = png::parse(&chart.svg().unwrap(), None).unwrap();
        let (page, texts) = (tree.size(), texts(tree.root()));
        assert!(texts.len() > 5, "{name}");
        for (index, (text, ink)) in texts.iter().enumerate() {
            let room = [
                ink.left(),
                ink.top(),
                page.width() - ink.right(),
                page.height() - ink.bottom(),
            ];
            assert!(room.iter().all(|room| *room > 4.0), "{name}: {text} clips");
            for (other, place) in &texts[..index] {
                assert!(
                    ink.intersect(place).is_none(),
                    "{name}: {text} is on {other}"
                );
            }
        }
    }
}

#[test]
fn three_rules_stand_side_by_side_in_a_small_file() {
    let chart = three_maps();
    let texts = read(&chart);
    let top = |title| {
        texts
            .iter()
            .find(|(text, _)| text == title)
            .unwrap()
            .1
            .top()
    };
    assert!((top("d6") - top("percentile")).abs() < 2.0);
    assert!(chart.svg().unwrap().len() < 70_000);
}

#[test]
fn a_figure_stands_in_its_row_and_column() {
    let mut chart = three_maps();
    let Plot::Heat { panels, .. } = &mut chart.plot else {
        unreachable!()
    };
    panels[2].tiles[4][9].as_mut().unwrap().label = "xx".into();
    panels[2].rows[4] = "r".into();
    panels[2].columns[9] = "c".into();
    let texts = read(&chart);
    let middle = |wanted| {
        let (_, ink) = texts.iter().find(|(text, _)| text == wanted).unwrap();
        (ink.x() + ink.width() / 2.0, ink.y() + ink.height() / 2.0)
    };
    assert!((middle("xx").0 - middle("c").0).abs() < 2.0);
    assert!((middle("xx").1 - middle("r").1).abs() < 2.0);
}

#[test]
fn markup_stays_text() {
    let mut chart = gaps(10.0);
    chart.title = "<b>& opacity=\"1\"/>\0".into();
    assert_eq!(read(&chart)[0].0, "<b>& opacity=\"1\"/>\u{fffd}");
}

#[test]
fn the_axis_grows_to_hold_every_value() {
    let mut panel = panel(1, 2, "d6");
    (panel.curves[0].points[0].y, panel.curves[0].points[1].y) = (-30.0, 140.0);
    let texts = read(&lines(vec![panel]));
    assert!(
        ["-50", "150"]
            .iter()
            .all(|end| texts.iter().any(|(text, _)| text == end))
    );
}

#[test]
fn extreme_numbers_still_draw() {
    for value in [0.0, 5e-324, -1e-295, 1e-12, -3.0, 9e299] {
        let mut panel = panel(1, 2, "d6");
        panel.curves[0].points = vec![Point {
            x: value,
            y: value,
            interval: None,
        }];
        for top in [None, Some(value)] {
            let panels = vec![panel.clone()];
            assert!(read(&chart(Plot::Curves { top, panels })).len() > 5);
        }
        let (scale, panels) = (Scale::Diverging(value), vec![map("", 2, 2)]);
        assert!(read(&chart(Plot::Heat { scale, panels })).len() > 5);
    }
}

#[test]
fn refusals_say_why() {
    let check = |chart: Chart, cause| {
        let error = chart.svg().unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    };
    check(heat(Vec::new()), "nothing to show");
    check(heat(vec![map("", 1, 1); 25]), "25 panels; the limit is 24");
    check(
        heat(vec![map("", 100, 100); 5]),
        "50,000 tiles; the limit is 40,000",
    );
    check(lines(vec![panel(17, 2, "")]), "the limit is 16");
    check(
        lines(vec![panel(9, 2, "a"), panel(9, 2, "b")]),
        "18 different curves",
    );
    check(gaps(f64::NAN), "NaN");
}
