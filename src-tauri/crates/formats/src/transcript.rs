//! A thread as Markdown, in which everybody's text stays text.

use kith_core::base::language::single_spaced;

/// A post, or a reply to one.
pub struct Entry {
    pub author: String,
    /// Such as the turn, the stance and whom it answers.
    pub details: String,
    pub text: String,
}

/// Each section has a heading and its entries.
pub fn markdown(title: &str, notes: &[String], sections: &[(String, Vec<Entry>)]) -> String {
    let line = |text: &str| escaped(&single_spaced(text));
    let mut parts = vec![format!("# {}", line(title))];
    parts.extend(notes.iter().map(|note| line(note)));
    for (heading, entries) in sections {
        parts.push(format!("## {}", line(heading)));
        for Entry { author, details, text } in entries {
            parts.push(format!("**{}** · {}", line(author), line(details)));
            let quoted: Vec<_> = text.split(['\n', '\r']).map(|own| format!("> {}", line(own))).collect();
            parts.extend((!text.is_empty()).then(|| quoted.join("  \n")));
        }
    }
    parts.join("\n\n") + "\n"
}

fn escaped(line: &str) -> String {
    let list_mark = line.find(|character: char| !character.is_ascii_digit());
    let mut text = String::new();
    for (place, character) in line.char_indices() {
        let opens_block = (place == 0 && "-+=".contains(character))
            || (place > 0 && Some(place) == list_mark && ".)".contains(character));
        text.extend((opens_block || "\\`*_[]<>#|~&$".contains(character)).then_some('\\'));
        text.push(character);
    }
    text
}

#[test]
fn markup_in_a_reply_is_shown_as_it_was_typed() {
    let text = "# Hi <img src=x>\n- ![a](http://b) 好\n1. One".into();
    assert_eq!(
        markdown(
            "A\nB",
            &[],
            &[("Round 1".into(), vec![Entry { author: "*Ann*".into(), details: "t1".into(), text }])]
        ),
        "# A B\n\n## Round 1\n\n**\\*Ann\\*** · t1\n\n> \\# Hi \\<img src=x\\>  \n> \\- !\\[a\\](http://b) 好  \n> 1\\. One\n"
    );
}
