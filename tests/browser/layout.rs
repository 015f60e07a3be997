//! What is in sight, on screens of several sizes.

use serde_json::json;

use crate::reader::{Reader, control, in_report};

const ANSWER: &str = "document.querySelector('.opening p > strong:only-child').parentElement";

#[test]
#[ignore = "needs Chromium"]
fn the_first_screen_has_the_rules_the_answer_and_its_picture() {
    let reader = &mut Reader::new(1280, 800);
    assert!(
        reader
            .text(ANSWER)
            .starts_with("The d20 is a little kinder than the d6")
    );
    assert_eq!(
        reader.run("document.querySelectorAll('.opening li').length"),
        3
    );
    for part in [
        "document.querySelector('.opening')",
        "document.querySelector('.picture .wide')",
    ] {
        assert!(reader.sees(part), "{part}");
    }
    reader.browser.resize(380, 844);
    assert!(reader.sees(ANSWER));

    let nowhere = "[...document.querySelectorAll('nav a')]
        .filter(link => document.getElementById(link.hash.slice(1))?.firstElementChild.textContent != link.text)";
    assert_eq!(reader.run(nowhere), json!([]));
    let links = reader
        .run("[...document.querySelectorAll('#method a')].map(link => link.getAttribute('href'))");
    let links = links
        .as_array()
        .unwrap()
        .iter()
        .map(|link| link.as_str().unwrap());
    let (sources, files): (Vec<&str>, Vec<&str>) =
        links.partition(|link| link.starts_with("https://"));
    assert!(sources.len() >= 3 && files.contains(&"d6.csv"));
    assert!(files.iter().all(|file| in_report(file).exists()));
}

#[test]
#[ignore = "needs Chromium"]
fn the_readout_never_hides_a_control_that_has_the_focus() {
    let reader = &mut Reader::new(1920, 970);
    for (width, height) in [(1920, 970), (380, 844)] {
        reader.browser.resize(width, height);
        reader.run(&format!("{}.focus(); scrollTo(0, 0)", control("d6")));
        // The other two rules, and three menus.
        for _ in 0..5 {
            reader.browser.press("Tab");
            assert_eq!(reader.run("document.activeElement.form.id"), "controls");
            assert!(reader.sees("document.activeElement"), "{width}");
            // The worst case: it is at the very foot of the screen.
            reader.run(
                "scrollBy(0, document.activeElement.getBoundingClientRect().bottom - innerHeight)",
            );
            assert!(reader.sees("document.activeElement"), "{width}");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_phone_shows_the_worst_case_and_says_what_it_hides() {
    let reader = &mut Reader::new(380, 844);
    reader.settle();
    let overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth";
    assert_eq!(reader.run(overflow), 0);

    let worst =
        "[...document.querySelectorAll('#claim td')].find(cell => cell.textContent == '+10')";
    for part in [worst, "document.querySelector('.picture .narrow')"] {
        reader.run(&format!(
            "scrollBy(0, {part}.getBoundingClientRect().top - 100)"
        ));
        assert!(reader.sees(part), "{part}");
    }
    let boxes = reader.run(
        "[...document.querySelectorAll('.scroll')]
            .map(box => [box.scrollWidth > box.clientWidth + 1, box.previousElementSibling.checkVisibility()])",
    );
    let boxes = boxes.as_array().unwrap();
    assert!(boxes.contains(&json!([true, true])));
    assert!(
        boxes
            .iter()
            .all(|overflow_and_cue| overflow_and_cue[0] == overflow_and_cue[1])
    );
}
