//! Renders one part of a language's template. What users wrote goes in as data, and is never a template.

use std::sync::LazyLock;

use minijinja::{Environment, Error, ErrorKind, syntax::SyntaxConfig, value::Serde};
use serde_json::Value;

use crate::{agent::TurnError, language::Language};

pub fn render(language: Language, part: &str, context: &Value) -> Result<String, TurnError> {
    static TEMPLATES: LazyLock<Result<Environment<'static>, Error>> = LazyLock::new(|| {
        let mut environment = Environment::new();
        environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        environment.add_template(Language::En.name(), include_str!("en.jinja"))?;
        environment.add_template(Language::Zh.name(), include_str!("zh.jinja"))?;
        Ok(environment)
    });
    let templates =
        TEMPLATES.as_ref().map_err(|error| Error::new(ErrorKind::SyntaxError, error.to_string()))?;
    let mut context = context.clone();
    context["part"] = part.into();
    Ok(templates.get_template(language.name())?.render(Serde(&context))?.trim().to_owned())
}
