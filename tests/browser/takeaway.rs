//! Tables that are copied, downloaded or printed.

use serde_json::json;

use crate::reader::{Reader, table};

fn button(label: &str) -> String {
    format!(
        "[...{}.closest('.heat').querySelectorAll('button')].find(button => button.textContent == '{label}')",
        table("d6")
    )
}

#[test]
#[ignore = "needs Chromium"]
fn a_table_is_copied_and_downloaded_with_its_caption() {
    let reader = &mut Reader::new(1280, 800);
    let without_tools = "[...document.querySelectorAll('table')]
        .filter(table => !table.closest('.takeaway')?.querySelector('.tools')).length";
    assert_eq!(reader.run(without_tools), 0);

    let permissions = json!({ "permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"] });
    reader.browser.call("Browser.grantPermissions", permissions);
    reader.browser.click(&button("Copy"));
    reader.settle();
    let copied = reader.run("navigator.clipboard.readText()");
    let copied: Vec<&str> = copied.as_str().unwrap().lines().collect();
    assert_eq!(
        copied[..2],
        [
            "The d6",
            "Chance of success (%); Hit Dice: 1; Group size: 10"
        ]
    );
    assert_eq!(copied[3], "Turn number\t1\t2\t3\t4");
    assert!(copied.contains(&"7\t17\t33\t50\t67"), "{copied:?}");

    let by_hand = reader.run(&format!(
        "getSelection().selectAllChildren({}.tBodies[0]); getSelection().toString()",
        table("d6")
    ));
    assert!(
        by_hand.as_str().unwrap().contains("7\t17\t33\t50\t67"),
        "{by_hand}"
    );

    let folder = reader.path("downloads");
    reader.browser.download(&button("Download"), &folder);
    let saved = std::fs::read_to_string(folder.join("the-d6.csv")).unwrap();
    assert!(
        saved.starts_with("\u{feff}The d6\r\n") && saved.contains("\r\n7,17,33,50,67\r\n"),
        "{saved}"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn print_keeps_tables_and_charts_whole_and_can_give_one_table_alone() {
    let reader = &mut Reader::new(700, 1000);
    let medium = |reader: &mut Reader, media| {
        reader
            .browser
            .call("Emulation.setEmulatedMedia", json!({ "media": media }));
    };
    medium(reader, "print");
    let may_break = "[...document.querySelectorAll('table, figure')]
        .filter(part => getComputedStyle(part.closest('figure, .takeaway')).breakInside != 'avoid'
            || part.getBoundingClientRect().right > innerWidth).length";
    assert_eq!(reader.run(may_break), 0);

    // The dialogue would block, and its closing would end the choice.
    medium(reader, "screen");
    reader.run("window.print = () => {}; null");
    reader.browser.click(&button("Print"));
    medium(reader, "print");
    let printed = "[...document.querySelectorAll('h1, h2, caption, figure')]
        .filter(part => part.checkVisibility()).map(part => part.firstChild.textContent)";
    assert_eq!(reader.run(printed), json!(["The d6"]));
    reader.run("dispatchEvent(new Event('afterprint'))");
    assert!(reader.run(printed).as_array().unwrap().len() > 10);
}
