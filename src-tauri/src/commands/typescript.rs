//! Generates the UI's types from the commands, and checks that the committed file is current.

use std::collections::BTreeMap;

use kith_lab::api::{Event, Failure};
use ts_rs::{Config, TS, TypeVisitor};

pub struct Bindings {
    config: Config,
    types: BTreeMap<String, String>,
    commands: String,
}

impl Bindings {
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    pub fn command(&mut self, name: &str, arguments: &[(&str, String)], result: &str) {
        let fields: Vec<_> = arguments.iter().map(|(name, kind)| format!("{name}: {kind}")).collect();
        let arguments = if fields.is_empty() {
            "Record<string, never>".into()
        } else {
            format!("{{ {} }}", fields.join("; "))
        };
        self.commands += &format!("  {name}: {{ args: {arguments}; result: {result} }};\n");
    }
}

impl TypeVisitor for Bindings {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() {
            let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if let Some(known) = self.types.insert(T::ident(&self.config), declaration.clone()) {
                assert_eq!(known, declaration, "two types have one name");
                return;
            }
        }
        T::visit_generics(self);
        T::visit_dependencies(self);
    }
}

#[test]
fn the_generated_types_are_current() {
    let mut bindings = Bindings {
        config: Config::new().with_large_int("number"),
        types: BTreeMap::new(),
        commands: String::new(),
    };
    super::all().for_each(|command| (command.typescript)(&mut bindings));
    bindings.visit::<(Event, Failure)>();
    let types = bindings.types.into_values().collect::<Vec<_>>().join("\n");
    let text = format!(
        "// Generated from the Rust types. Do not edit.\n\n{types}\nexport type Commands = {{\n{}}};\n",
        bindings.commands
    );
    let text: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/src/api/generated.ts");
    if std::env::var_os("KITH_UPDATE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == text,
        "run the tests with KITH_UPDATE=1 to write it anew"
    );
}
