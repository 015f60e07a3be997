//! A small report, open in a browser.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::chromium::{self, Browser};

pub type Row = HashMap<String, String>;

const REPORT: &str = "report --level 1..4 --hd 1..3 --turn 2..10 --trials 500 --force --out";

pub struct Reader {
    pub browser: Browser,
    folder: TempDir,
}

/// JavaScript that finds a control by its label.
pub fn control(label: &str) -> String {
    format!(
        "[...document.querySelectorAll('#controls label')]
            .find(label => (label.querySelector('span') ?? label).textContent == '{label}').control"
    )
}

/// JavaScript that finds one of the tables to explore.
pub fn table(label: &str) -> String {
    format!("document.querySelector('table[aria-label=\"{label}\"]')")
}

/// JavaScript that finds a cell by its labels, as a reader does.
pub fn cell(label: &str, turn: &str, level: &str) -> String {
    format!(
        "(table => {{
            const column = [...table.tHead.rows[1].cells].findIndex(th => th.textContent == '{level}');
            const row = [...table.tBodies[0].rows].find(tr => tr.cells[0].textContent == '{turn}');
            return row.cells[column];
        }})({})",
        table(label)
    )
}

/// A file of the report, which is written once for all the tests.
pub fn in_report(name: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("browser-report");
        let mut command = Command::new(env!("CARGO_BIN_EXE_turnodds"));
        let run = command
            .args(REPORT.split(' '))
            .arg(&folder)
            .output()
            .unwrap();
        assert!(
            run.status.success(),
            "{}",
            String::from_utf8_lossy(&run.stderr)
        );
        folder
    });
    FOLDER.join(name)
}

impl Reader {
    pub fn new(width: u32, height: u32) -> Self {
        let program = chromium::find().expect("Chromium is on PATH");
        // A confined Chromium cannot read the system's temporary folder.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let browser = Browser::start(&program, &folder.path().join("profile"));
        let mut reader = Self { browser, folder };
        reader.browser.resize(width, height);
        reader.browser.open(&in_report("index.html"));
        reader
    }

    /// In a folder of this reader's own.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Those of one of the report's CSV files.
    pub fn rows(&self, name: &str) -> Vec<Row> {
        let mut csv = csv::Reader::from_path(in_report(name)).unwrap();
        csv.deserialize().map(Result::unwrap).collect()
    }

    pub fn run(&mut self, script: &str) -> Value {
        self.browser.run(script)
    }

    /// `option` is its value.
    pub fn choose(&mut self, label: &str, option: &str) {
        let menu = control(label);
        let chosen = self.run(&format!(
            "{menu}.value = '{option}';
            {menu}.dispatchEvent(new Event('input', {{ bubbles: true }}));
            {menu}.value"
        ));
        assert_eq!(chosen, option);
    }

    pub fn text(&mut self, element: &str) -> String {
        let text = self.run(&format!("{element}?.textContent ?? ''"));
        text.as_str().unwrap().into()
    }

    /// Empty if the readout has no such part.
    pub fn readout(&mut self, part: &str) -> String {
        self.text(&format!("document.querySelector('#readout #{part}')"))
    }

    /// Whether all of an element is on the screen, with nothing over its middle.
    pub fn sees(&mut self, element: &str) -> bool {
        let is_seen = self.run(&format!(
            "{{ const found = {element};
                const box = found.getBoundingClientRect();
                const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
                box.width > 0 && box.top >= 0 && box.bottom <= innerHeight + 1
                    && box.left >= 0 && box.right <= innerWidth && found.contains(top) }}"
        ));
        is_seen == true
    }

    /// Lets the page answer a change of size.
    pub fn settle(&mut self) {
        self.run("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert!(
                self.browser.errors().is_empty(),
                "{:?}",
                self.browser.errors()
            );
        }
    }
}
