use super::*;
use crate::render::picture::{Ink, Shape};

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

fn dots(panels: Vec<Curves>) -> Chart {
    chart(Plot::Dots { top: None, panels })
}

fn bars(panels: Vec<Curves>) -> Chart {
    chart(Plot::Bars { top: None, panels })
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
        ("creatures", dots(vec![creatures; 2])),
        ("many names", dots(vec![panel(2, 120, "rule")])),
        ("bars", bars(vec![panel(3, 11, "rule")])),
        ("many bars", bars(vec![panel(2, 250, "rule"); 2])),
    ]
}

fn drawn(chart: &Chart) -> Picture {
    let shaper = Shaper::new(None).unwrap();
    let proof = chart.proof(&shaper, Palette::Colour, WIDTHS).unwrap();
    Picture::stack(proof.pictures)
}

fn read(chart: &Chart) -> Vec<Ink> {
    drawn(chart).legible(4.0)
}

fn find<'a>(texts: &'a [Ink], wanted: &str) -> &'a Ink {
    let found = texts.iter().find(|ink| ink.text == wanted);
    found.unwrap_or_else(|| panic!("no {wanted} in {texts:?}"))
}

#[test]
fn all_text_is_legible_and_of_one_size_but_the_title() {
    for (name, chart) in gallery() {
        println!("{name}");
        let texts = read(&chart);
        let rest = texts.iter().skip_while(|ink| ink.size > canvas::TYPE);
        assert!(rest.clone().count() > 5);
        assert!(rest.into_iter().all(|ink| ink.size == canvas::TYPE));
    }
}

#[test]
fn a_chart_fits_a_narrow_column() {
    let shaper = Shaper::new(None).unwrap();
    for (name, chart) in gallery() {
        println!("{name}");
        let picture = chart.in_column(&shaper, Palette::Grey, 330.0, 8.0).unwrap();
        assert!(picture.width < 330.01);
        picture.legible(-5.0);
    }
}

#[test]
fn three_rules_stand_side_by_side() {
    let texts = read(&heat(
        ["a", "b", "c"].map(|title| map(title, 14, 14)).into(),
    ));
    assert_eq!(find(&texts, "a").top, find(&texts, "c").top);
}

#[test]
fn a_figure_stands_in_its_row_and_column() {
    let mut map = map("", 14, 14);
    map.tiles[4][9].as_mut().unwrap().label = "xx".into();
    map.rows[4] = "r".into();
    map.columns[9] = "c".into();
    let texts = read(&heat(vec![map]));
    let middle = |ink: &Ink| f32::midpoint(ink.left, ink.right);
    let figure = find(&texts, "xx");
    assert!((middle(figure) - middle(find(&texts, "c"))).abs() < 0.2);
    assert!((figure.top - find(&texts, "r").top).abs() < 0.2);
}

#[test]
fn bars_stand_side_by_side_as_tall_as_their_values() {
    let mut panel = panel(2, 1, "d6");
    for (curve, y) in panel.curves.iter_mut().zip([20.0, 60.0]) {
        curve.points[0].y = y;
    }
    let picture = drawn(&bars(vec![panel]));
    let blocks = picture.marks.iter().filter_map(|mark| match mark.shape {
        Shape::Block { width, height, .. } => Some((mark.x..mark.x + width, mark.y, height)),
        _ => None,
    });
    let blocks: Vec<_> = blocks.collect();
    let (first, _, short) = &blocks[0];
    let (second, top, tall) = &blocks[1];
    assert!(first.end <= second.start);
    assert!((tall / short - 3.0).abs() < 0.01);
    let texts = picture.legible(4.0);
    assert!((find(&texts, "60").top..find(&texts, "60").bottom).contains(top));
}

#[test]
fn names_all_have_labels_and_no_line_joins_them() {
    let mut names = panel(1, 60, "");
    for (_, label) in &mut names.ticks {
        label.insert_str(0, "Ghoul ");
    }
    let longest_stroke = |chart: &Chart| {
        let marks = drawn(chart).marks.into_iter();
        let strokes = marks.filter_map(|mark| match mark.shape {
            Shape::Stroke(outline, _) => Some(outline.0.len()),
            _ => None,
        });
        strokes.max().unwrap()
    };
    assert!(longest_stroke(&lines(vec![names.clone()])) >= 60);
    let chart = dots(vec![names]);
    assert!(longest_stroke(&chart) < 10);
    let texts = read(&chart);
    let labels = texts.iter().filter(|ink| ink.text.starts_with("Ghoul"));
    assert_eq!(labels.count(), 60);
}

#[test]
fn a_crowded_axis_keeps_round_numbers() {
    let texts = read(&lines(vec![panel(1, 99, "d6")]));
    assert_eq!(find(&texts, "4").top, find(&texts, "96").top);
    assert!(texts.iter().all(|ink| ink.text != "5"));
}

#[test]
fn markup_stays_text() {
    let mut chart = gaps(10.0);
    chart.title = "<b>& a=\"1\"/>\0".into();
    let svg = chart.svg().unwrap();
    assert!(svg.contains(">&lt;b&gt;&amp; a=&quot;1&quot;/&gt;\u{fffd}</text>"));
    assert!(!svg.contains("<b>"));
}

#[test]
fn the_axis_grows_to_hold_every_value() {
    let mut panel = panel(1, 2, "d6");
    panel.curves[0].points[0].y = -30.0;
    panel.curves[0].points[1].y = 140.0;
    let texts = read(&lines(vec![panel]));
    assert!(find(&texts, "150").top < find(&texts, "−50").top);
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
        let scale = Scale::Diverging(value);
        let panels = vec![map("", 2, 2)];
        assert!(read(&chart(Plot::Heat { scale, panels })).len() > 5);
    }
}

#[test]
fn refusals_say_why() {
    let refused = |chart: Chart, cause| {
        let error = chart.svg().unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    };
    refused(heat(Vec::new()), "nothing to show");
    refused(heat(vec![map("", 1, 1); 25]), "25 panels; the limit is 24");
    refused(
        heat(vec![map("", 100, 100); 5]),
        "50,000 tiles; the limit is 40,000",
    );
    refused(lines(vec![panel(17, 2, "")]), "the limit is 16");
    refused(
        lines(vec![panel(9, 2, "a"), panel(9, 2, "b")]),
        "18 different curves",
    );
    refused(heat(vec![map("", 1, 501)]), "501 rows in a panel");
    refused(gaps(f64::NAN), "NaN");
}
