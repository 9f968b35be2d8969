//! A command, and the macro that declares one in a line.

use kith_lab::{LabError, Result};
use schemars::{Schema, SchemaGenerator};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::caller::Caller;
#[cfg(test)]
use super::typescript::Bindings;

pub struct Command {
    pub name: &'static str,
    pub about: &'static str,
    /// The path of the module that declares it.
    pub module: &'static str,
    pub access: Access,
    /// Takes the arguments as an object, blocks, and gives the result as JSON.
    pub call: fn(&Caller, Value) -> Result<String>,
    pub arguments: fn(&mut SchemaGenerator) -> Schema,
    pub result: fn(&mut SchemaGenerator) -> Schema,
    #[cfg(test)]
    pub typescript: fn(&mut Bindings),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// The lab's owner, in the window or over HTTP.
    Owner,
    /// The owner, in the window only.
    Window,
    /// Whoever holds a rater's link.
    Rater,
}

/// Declares a module's `COMMANDS`. A group names its `Access`, and the method of `Caller` whose result its commands get.
macro_rules! commands {
    ($($access:ident $given:ident => {
        $($(#[doc = $about:literal])+ $name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*
    })*) => {
        pub const COMMANDS: &[super::declare::Command] = &[$($({
            #[derive(serde::Deserialize, schemars::JsonSchema)]
            #[serde(deny_unknown_fields)]
            struct Arguments {
                $($argument: $type),*
            }

            super::declare::Command {
                name: stringify!($name),
                about: concat!($($about),+),
                module: module_path!(),
                access: super::declare::Access::$access,
                call: |caller, arguments| {
                    let Arguments { $($argument),* } = super::declare::parsed(arguments)?;
                    #[allow(unused_variables, reason = "a command need not use it")]
                    let $given = caller.$given()?;
                    super::declare::written::<$result>($body)
                },
                arguments: <Arguments as schemars::JsonSchema>::json_schema,
                result: schemars::SchemaGenerator::subschema_for::<$result>,
                #[cfg(test)]
                typescript: |bindings| {
                    let arguments = [$((stringify!($argument), bindings.name::<$type>())),*];
                    let result = bindings.name::<$result>();
                    bindings.command(stringify!($name), &arguments, &result);
                },
            }
        },)*)*];
    };
}

pub(super) use commands;

pub fn parsed<T: DeserializeOwned>(arguments: Value) -> Result<T> {
    serde_path_to_error::deserialize(arguments)
        .map_err(|error| LabError::Input(format!("the arguments do not fit the command: {error}")))
}

pub fn written<T: Serialize>(result: Result<T>) -> Result<String> {
    serde_json::to_string(&result?).map_err(|error| LabError::Task(error.to_string()))
}
