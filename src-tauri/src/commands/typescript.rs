//! Generates the UI's types from the commands.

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

/// The text of the UI's file of types. `declare` adds the commands.
pub fn generated(declare: impl FnOnce(&mut Bindings)) -> String {
    let mut bindings = Bindings {
        config: Config::new().with_large_int("number"),
        types: BTreeMap::new(),
        commands: String::new(),
    };
    declare(&mut bindings);
    bindings.visit::<(Event, Failure)>();
    let types = bindings.types.into_values().collect::<Vec<_>>().join("\n");
    let text = format!(
        "// Generated from the Rust types. Do not edit.\n\n{types}\nexport type Commands = {{\n{}}};\n",
        bindings.commands
    );
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}
