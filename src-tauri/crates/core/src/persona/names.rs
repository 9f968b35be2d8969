//! Whom a text calls on. It costs the same however many people there are.

use std::{collections::BTreeMap, ops::Range};

use aho_corasick::AhoCorasick;

use crate::base::{
    ids::PersonId,
    language::{first_name, is_han, is_within_word},
};

/// A name that more people than this share calls none of them.
const MOST_NAMESAKES: usize = 8;

/// The names, first names and ids of a run's people.
#[derive(Default)]
pub struct Names {
    people: Vec<(PersonId, String)>,
    forms: Vec<Form>,
    finder: Option<AhoCorasick>,
}

struct Form {
    text: String,
    /// It is a name or a first name, and not only an id.
    is_name: bool,
    seats: Vec<usize>,
}

impl Names {
    /// From each person's id and name, in speaking order.
    pub fn new(people: Vec<(PersonId, String)>) -> Self {
        let mut seats = BTreeMap::<_, Vec<_>>::new();
        for (seat, (id, name)) in people.iter().enumerate() {
            for form in [(name.as_str(), true), (first_name(name), true), (&id.0, false)] {
                let sharing = seats.entry(form).or_default();
                sharing.extend((sharing.last() != Some(&seat)).then_some(seat));
            }
        }
        let forms = seats.into_iter().filter(|((text, _), _)| !text.is_empty());
        let forms: Vec<_> =
            forms.map(|((text, is_name), seats)| Form { text: text.into(), is_name, seats }).collect();
        // It fails only beyond two billion states, which the limits on names and people rule out.
        let finder = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .build(forms.iter().map(|form| &form.text))
            .ok();
        Self { people, forms, finder }
    }

    /// The people whom the text names, in speaking order.
    ///
    /// After `@`, a name, first name or id counts in any letter case. Without it, a name counts only as the profile
    /// spells it, so that "will" does not call Will. Chinese has no spaces, so a Chinese name may run into the next
    /// word. Where two names start at one place, as 林晓 and 林晓东 do, the longer has it.
    pub fn mentioned(&self, text: &str) -> Vec<PersonId> {
        let calls = |(form, place): &(&Form, Range<usize>)| {
            let is_distinct = form.text.chars().count() >= if form.text.chars().any(is_han) { 2 } else { 3 };
            let is_whole = !is_within_word(text, place.start) && !is_within_word(text, place.end);
            is_whole
                && (text[..place.start].ends_with(['@', '＠'])
                    || (form.is_name && is_distinct && text[place.clone()] == form.text))
        };
        let found: Vec<_> = self.found_in(text).filter(calls).collect();
        let is_outdone = |own: &Range<usize>| {
            found
                .iter()
                .any(|(_, other)| other.len() > own.len() && other.start <= own.start && own.end <= other.end)
        };
        let called =
            found.iter().filter(|(form, place)| form.seats.len() <= MOST_NAMESAKES && !is_outdone(place));
        let mut seats: Vec<_> = called.flat_map(|(form, _)| &form.seats).copied().collect();
        seats.sort_unstable();
        seats.dedup();
        seats.into_iter().map(|seat| self.people[seat].0.clone()).collect()
    }

    /// For each name or first name that stands anywhere in the text, the whole name of somebody who has it, other
    /// than `own`.
    pub fn others_in<'a>(&'a self, text: &'a str, own: &str) -> Vec<&'a str> {
        let other = |(form, _): (&'a Form, _)| {
            let names = form.seats.iter().take(MOST_NAMESAKES).map(|seat| self.people[*seat].1.as_str());
            names.filter(|name| form.is_name && *name != own).min_by_key(|name| name.len())
        };
        self.found_in(text).filter_map(other).collect()
    }

    fn found_in<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (&'a Form, Range<usize>)> {
        let all = self.finder.iter().flat_map(move |finder| finder.find_overlapping_iter(text));
        all.map(|found| (&self.forms[found.pattern().as_usize()], found.range()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mentions_are_found_in_both_languages() {
        let names = ["Will", "Ann Lee", "Ann Ray", "Jo", "林晓", "林晓东", "Zoë", "Dr. Kim", "The Baker"];
        let names = crate::testing::plan(&names.map(|name| (name, "")), 1).names();
        for (text, expected) in [
            ("Will, it will do. Annex it.", &["Will"][..]),
            ("@will and @JO's dog", &["Will", "Jo"]),
            ("Jo will write to me@joplin.org", &[]),
            ("The Dr. is in", &[]),
            ("Kim, ask The Baker", &["Dr. Kim", "The Baker"]),
            ("Ann Ray is right", &["Ann Ray"]),
            ("Zoë? Ann?", &["Ann Lee", "Ann Ray", "Zoë"]),
            ("@林晓你怎么看？", &["林晓"]),
            ("我觉得＠林晓东说得对", &["林晓东"]),
            ("林晓东和林晓，还有@Will你们呢", &["Will", "林晓", "林晓东"]),
        ] {
            assert_eq!(names.mentioned(text).iter().map(|id| &id.0).collect::<Vec<_>>(), expected, "{text}");
        }
    }

    #[test]
    fn a_first_name_that_a_crowd_shares_calls_nobody() {
        let names = Names::new(
            (1..=9).map(|number| (PersonId(format!("a{number}")), format!("Ann No{number}"))).collect(),
        );
        assert_eq!(names.mentioned("Ann, ask Ann No3 or @A5"), ["a3", "a5"].map(PersonId::new));
    }
}
