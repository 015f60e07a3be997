//! Holds the page's types to the core's. `UPDATE_TYPES=1 cargo test --all-features web::types`
//! writes them afresh.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::call::{CallReply, PageCall};

const FILE: &str = "workbench/src/core/types.ts";

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type of ours has a declaration.
        if T::output_path().is_none() {
            return;
        }
        let name = T::ident(&self.config);
        let docs = T::docs().unwrap_or_default();
        let declaration = format!("{docs}export {}\n", T::decl(&self.config));
        match self.by_name.insert(name.clone(), declaration.clone()) {
            Some(other) => assert_eq!(other, declaration, "two types are called {name}"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_page_has_the_types_of_the_core() {
    let mut declarations = Declarations {
        config: Config::new().with_large_int("number"),
        by_name: BTreeMap::new(),
    };
    declarations.visit::<PageCall>();
    declarations.visit::<CallReply>();
    let mut types =
        String::from("// Made from the core's types by src/web/types.rs. Do not edit.\n");
    for declaration in declarations.by_name.values() {
        types += "\n";
        types.extend(declaration.lines().flat_map(|line| [line.trim_end(), "\n"]));
    }
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&file, &types).unwrap();
    }
    let is_current = fs::read_to_string(file).is_ok_and(|kept| kept == types);
    assert!(
        is_current,
        "{FILE} is out of date: run this test with UPDATE_TYPES=1"
    );
}
