//! Making people, trying them, and advice on them.

use std::path::Path;

use kith_core::{
    base::{ids::PersonId, language::Language},
    persona::profile::{Example, Profile, Value, WeightedValue},
    studio::{advice::Advice, crowd::Recipe, portrait::Portrait},
};
use kith_lab::{
    Lab,
    api::{Cause, History, Job, MapOptions, PeopleMap, Person, Trial},
};

use super::{
    CHART_WIDTH,
    arguments::{Crowd, Draft, Try},
    output::{Output, note, word},
    profiles, render,
    watch::Watcher,
};
use crate::error::{Error, Result};

pub fn try_out(lab: &Lab, arguments: Try, seed: Option<u32>, output: Output) -> Result {
    let Try { person, post, against, against_version, action, keep } = arguments;
    let (id, seed) = (PersonId::new(&person), lab.seed_or_drawn(seed));
    let kept = keep.then(|| lab.people.person(&id)).transpose()?;
    let mut profiles = vec![one(lab, &person)?];
    profiles.extend(against.map(|other| one(lab, &other)).transpose()?);
    profiles.extend(against_version.map(|number| lab.people.version(&id, number)).transpose()?);
    let trial = Trial { profiles, post: post.clone(), action: Some(action), seed: Some(seed) };
    let turns = Watcher::new(lab).attend(Job::Trial, |lab| lab.trials.try_profiles(trial))?;
    for turn in &turns {
        let said = turn.reply.clone().unwrap_or_else(|| format!("({}s)", word(&turn.action)));
        let (stance, flags) = (word(&turn.stance), render::flags(&turn.flags));
        output.item(turn, || {
            format!("{} (simulated) · {stance} {:.2}{flags}\n    {said}\n", turn.author, turn.p_agree.get())
        })?;
    }
    note(&format!("Seed {seed}."));
    if let Some((Person { mut profile, revision, .. }, reply)) =
        kept.zip(turns.into_iter().next().and_then(|turn| turn.reply))
    {
        // A prompt takes the first few examples.
        profile.example_replies.insert(0, Example::new(Some(post), reply));
        lab.people.save_person(profile, Some(&revision), Cause::Saved)?;
        note("The reply is now their first example.");
    }
    Ok(())
}

pub fn advise(lab: &Lab, person: &str, output: Output) -> Result {
    let profile = one(lab, person)?;
    let review = Watcher::new(lab).attend(Job::Advice, |lab| lab.studio.review(profile, true))?;
    for advice in &review.advice {
        output.item(advice, || match advice {
            Advice::NoValues => "There are no values. Add a few claims that take a side.".into(),
            Advice::Vague { value } => {
                format!("\"{value}\" is too vague to act on. Say what it is for or against.")
            }
            Advice::Contradiction { value, other } => format!("\"{value}\" contradicts \"{other}\"."),
            Advice::NoExamples => {
                "There are no example replies, and a small model takes its voice from those.".into()
            }
            Advice::NoConflictPrinciple => "Nothing says what they do when they are contradicted.".into(),
            Advice::Twin { person, name, shared, of } => {
                format!("{name} ({person}) holds {shared} of these {of} values too.")
            }
        })?;
    }
    if review.advice.is_empty() { output.heading("Nothing to advise.") } else { Ok(()) }
}

pub fn questions(language: Language, output: Output) -> Result {
    for (number, item) in (1..).zip(kith_lab::questionnaire(language)?) {
        let answers = || {
            (1..)
                .zip(&item.answers)
                .map(|(number, answer)| format!("{number} {}", answer.text))
                .collect::<Vec<_>>()
        };
        output.item(&item, || format!("{number:>2}. {}\n    {}", item.text, answers().join(" · ")))?;
    }
    output.heading(
        "\n`kith people questionnaire --name NAME --answers 5,2,,4` makes a person from the answers.",
    )
}

pub fn answered(lab: &Lab, language: Language, name: &str, answers: &str) -> Result<Person> {
    let answer = |given: &str| {
        let number = Some(given.trim()).filter(|given| !given.is_empty()).map(str::parse).transpose();
        number.map_err(|_| Error::Failed(format!("\"{given}\" is not the number of an answer")))
    };
    let answers = answers.split([',', '，']).map(answer).collect::<Result<Vec<_>>>()?;
    Ok(lab.people.save_person(
        kith_lab::answer_questionnaire(language, name, &answers)?,
        None,
        Cause::Saved,
    )?)
}

pub fn draft(lab: &Lab, Draft { from, mut authors, top, runs, save }: Draft, output: Output) -> Result {
    let mut histories = Vec::from_iter(runs.map(|person| History::Runs { person: PersonId::new(person) }));
    if let Some(collection) = from {
        if authors.is_empty() {
            authors = lab
                .collections
                .authors(&collection, "", top)?
                .into_iter()
                .map(|author| author.name)
                .collect();
        }
        histories.extend(
            authors.into_iter().map(|author| History::Author { collection: collection.clone(), author }),
        );
    }
    if histories.is_empty() {
        return Err(Error::Failed(
            "that collection has no authors. Import it with --map COLUMN=author".into(),
        ));
    }
    let portraits = Watcher::new(lab).attend(Job::Portraits, |lab| lab.studio.portraits(&histories))?;
    portraits.iter().try_for_each(|portrait| output.item(portrait, || portrayed(portrait)))?;
    if save {
        add(lab, portraits.into_iter().map(|portrait| portrait.profile).collect(), None)?;
    } else {
        note("These are drafts. --save adds them to the lab.");
    }
    Ok(())
}

pub fn crowd(lab: &Lab, arguments: Crowd, seed: Option<u32>, output: Output) -> Result {
    fn or<T>(given: Vec<T>, standard: Vec<T>) -> Vec<T> {
        if given.is_empty() { standard } else { given }
    }
    let Crowd {
        size,
        language,
        ages,
        regions,
        attributes,
        issues,
        values_each,
        polarisation,
        map: file,
        panel,
        preview,
    } = arguments;
    let standard = kith_lab::standard_crowd(language)?;
    let people = lab.studio.draw_crowd(&Recipe {
        size,
        language,
        seed: seed.unwrap_or(standard.seed),
        ages: or(ages, standard.ages),
        regions: or(regions, standard.regions),
        attributes,
        issues: or(issues, standard.issues),
        values_each: values_each.unwrap_or(standard.values_each),
        polarisation: polarisation.unwrap_or(standard.polarisation),
    })?;
    note(&variety(&map(lab, &people, file.as_deref())?));
    if !preview {
        add(lab, people.clone(), panel.as_deref())?;
    }
    people.iter().try_for_each(|person| {
        output.item(person, || format!("{:<14} {}", person.person_id(), profiles::introduced(person)))
    })
}

pub fn map(lab: &Lab, people: &[Profile], file: Option<&Path>) -> Result<PeopleMap> {
    let map = lab.studio.map_people(people, MapOptions { dark: false, width: CHART_WIDTH })?;
    file.map(|file| lab.files.write_chart(map.svg.clone(), file)).transpose()?;
    Ok(map)
}

pub fn variety(PeopleMap { variety, example_spread, .. }: &PeopleMap) -> String {
    format!(
        "{} people, with a spread of {:.2} (0 for clones; the example people have {example_spread:.2}). {} hold exactly \
         the values of another. The map shows {:.0}% of their differences.",
        variety.people,
        variety.spread,
        variety.twins,
        100.0 * variety.mapped
    )
}

/// Returns those who are new to the lab. The panel gets the others too.
pub fn add(lab: &Lab, people: Vec<Profile>, panel: Option<&str>) -> Result<Vec<Person>> {
    let added = lab.people.add_people(people)?;
    note(&format!("Added to the lab: {}. Already there: {}.", added.people.len(), added.known));
    if let Some(name) = panel {
        let panel = lab.panels.join_panel(name, added.ids, &added.renamed)?;
        note(&format!("People in the panel \"{}\": {}.", panel.name, panel.people.len()));
    }
    Ok(added.people)
}

/// The lab's person with this id, or else the one in this file.
fn one(lab: &Lab, person: &str) -> Result<Profile> {
    match lab.people.person(&PersonId::new(person)) {
        Err(_) if Path::new(person).is_file() => <[Profile; 1]>::try_from(profiles::read(Path::new(person))?)
            .map(|[profile]| profile)
            .map_err(|all| Error::Failed(format!("{person} holds {} people, and this takes one", all.len()))),
        found => Ok(found?.profile),
    }
}

fn portrayed(Portrait { profile, style, votes }: &Portrait) -> String {
    let sources = profile.values.iter().filter_map(|value| match value {
        Value::Weighted(WeightedValue { drawn_from, .. }) => drawn_from.as_ref()?.place.as_deref(),
        Value::Plain(_) => None,
    });
    format!(
        "{}  {:<12} {}\n  {:<12} {} texts and {votes} votes: {:.0} words, formality {:.2}, sentiment {:+.2}, questions in {:.0}%, emoji in {:.0}%\n",
        profiles::described(profile),
        "sources",
        sources.collect::<Vec<_>>().join(", "),
        "measured on",
        style.texts,
        style.words,
        style.formality,
        style.sentiment,
        100.0 * style.questions,
        100.0 * style.emoji,
    )
}
