//! The text of a web page. It is taken from the tokens, because building a tree takes quadratic time on deep nesting.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

const LEFT_OUT: [&str; 16] = [
    "aside", "button", "dialog", "footer", "header", "iframe", "nav", "noembed", "noframes", "noscript",
    "script", "select", "style", "template", "textarea", "title",
];
/// These are left out where their attributes say so. Others may have no end tag, and would take the rest of the page.
const CONTAINERS: [&str; 5] = ["div", "ol", "section", "span", "ul"];
const BLOCKS: [&str; 17] = [
    "article",
    "blockquote",
    "caption",
    "dd",
    "div",
    "dt",
    "figcaption",
    "hr",
    "li",
    "main",
    "ol",
    "p",
    "pre",
    "section",
    "table",
    "tr",
    "ul",
];
const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];

/// With paragraphs and headings as Markdown has them.
pub fn text(html: &str) -> String {
    let mut emitter = DefaultEmitter::<()>::default();
    emitter.naively_switch_states(true);
    let mut text: Vec<u8> = Vec::new();
    // The element that is being left out, and how many of its name are open.
    let (mut skipped, mut depth) = (Vec::<u8>::new(), 0_usize);
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) if depth > 0 => depth += usize::from(tag.name.0 == skipped),
            Token::EndTag(tag) if depth > 0 => depth -= usize::from(tag.name.0 == skipped),
            Token::StartTag(tag) if is_left_out(&tag) => (skipped, depth) = (tag.name.0, 1),
            Token::StartTag(tag) if HEADINGS.contains(&name(&tag.name.0)) => text.extend(b"\n\n# "),
            Token::StartTag(tag) => text.extend(gap(name(&tag.name.0)).bytes()),
            Token::EndTag(tag) => text.extend(gap(name(&tag.name.0)).bytes()),
            Token::String(words) if depth == 0 => {
                text.extend(words.value.0.into_iter().map(|byte| if byte == b'\n' { b' ' } else { byte }));
            }
            _ => {}
        }
    }
    String::from_utf8_lossy(&text).into_owned()
}

fn is_left_out(tag: &StartTag<()>) -> bool {
    let (name, attribute) = (name(&tag.name.0), |key: &str| tag.attributes.get(key.as_bytes()));
    let is_navigation =
        attribute("role").is_some_and(|role| role.value.0.eq_ignore_ascii_case(b"navigation"));
    LEFT_OUT.contains(&name)
        || (name == "svg" && !tag.self_closing)
        || (CONTAINERS.contains(&name) && (is_navigation || attribute("hidden").is_some()))
}

fn gap(name: &str) -> &'static str {
    match name {
        "br" | "td" | "th" => " ",
        _ if BLOCKS.contains(&name) || HEADINGS.contains(&name) => "\n\n",
        _ => "",
    }
}

fn name(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap_or_default()
}
