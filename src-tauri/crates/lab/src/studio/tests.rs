use std::collections::HashSet;

use super::*;

fn drawn(change: impl FnOnce(&mut Recipe)) -> Result<Vec<Profile>, String> {
    let mut recipe = standard_crowd(Language::En).unwrap();
    change(&mut recipe);
    crowd::draw(&recipe, &stock(recipe.language).unwrap()).map_err(|error| error.to_string())
}

fn holders(people: &[Profile], value: &str) -> HashSet<PersonId> {
    people
        .iter()
        .filter(|person| person.values.iter().any(|held| held.text() == value))
        .map(Profile::person_id)
        .collect()
}

#[test]
fn a_crowd_has_the_asked_shares_and_follows_its_seed() {
    let crowd = |seed| {
        drawn(|recipe| {
            (recipe.size, recipe.seed, recipe.values_each) = (1000, seed, 12);
            (recipe.regions[0].weight, recipe.issues[0].share) = (7.0, 0.25);
        })
        .unwrap()
    };
    let (people, issues) = (crowd(5), stock(Language::En).unwrap().issues);
    let count =
        |holds: fn(&Identity) -> bool| people.iter().filter(|person| holds(&person.core_identity)).count();
    assert_eq!(count(|identity| identity.age.is_some_and(|age| (18..30).contains(&age))), 200);
    assert_eq!(count(|identity| identity.region.as_deref() == Some("a big city")), 700);
    assert_eq!([&issues[0].pro, &issues[0].con].map(|value| holders(&people, value).len()), [250, 750]);
    assert_eq!(people.iter().map(Profile::name).collect::<HashSet<_>>().len(), 1000);
    assert!(people == crowd(5) && people[0].core_identity != crowd(6)[0].core_identity);
}

#[test]
fn polarisation_ties_a_persons_views_together_and_narrows_the_crowd() {
    let issues = stock(Language::En).unwrap().issues;
    let [(loose, loose_twins), (tied, tied_twins)] = [0.0, 1.0].map(|polarisation| {
        let people =
            drawn(|recipe| (recipe.size, recipe.values_each, recipe.polarisation) = (400, 12, polarisation))
                .unwrap();
        (
            holders(&people, &issues[0].pro).intersection(&holders(&people, &issues[1].pro)).count(),
            variety::of(&people).twins,
        )
    });
    assert!((80..120).contains(&loose) && tied == 200, "{loose} {tied}");
    assert!(loose_twins < 80 && tied_twins == 400, "{loose_twins} {tied_twins}");
}

#[test]
fn a_recipe_that_cannot_be_drawn_names_its_fault() {
    let faults: [(fn(&mut Recipe), _); 5] = [
        (|recipe| recipe.size = 0, "from 1 to 10000 people"),
        (|recipe| recipe.ages[0].to = 3, "age band"),
        (|recipe| recipe.regions.iter_mut().for_each(|region| region.weight = 0.0), "not all zero"),
        (|recipe| recipe.issues[0].share = f64::NAN, "share"),
        (|recipe| recipe.issues[0].con.clear(), "both its sides"),
    ];
    for (fault, message) in faults {
        assert!(drawn(fault).unwrap_err().contains(message), "{message}");
    }
}

#[test]
fn answers_become_values_by_strength_and_behaviour() {
    let mut answers = vec![None; 14];
    (answers[0], answers[1], answers[2], answers[8], answers[13]) =
        (Some(4), Some(1), Some(3), Some(4), Some(3));
    for language in Language::ALL {
        let (profile, stock) =
            (answer_questionnaire(language, "A", &answers).unwrap(), stock(language).unwrap());
        let values: Vec<_> = profile.values.iter().map(|value| (value.text(), value.strength())).collect();
        assert_eq!(values, [(stock.issues[1].pro.as_str(), 0.95), (&stock.issues[0].pro, 0.6)]);
        let behavior = profile.behavior_traits;
        assert_eq!(
            (behavior.argument_style.as_deref(), behavior.tendencies.ask),
            (Some("sarcastic"), Some(0.85))
        );
        assert_eq!(behavior.conflict_principle.as_ref(), stock.conflict_principles.get("sarcastic"));
    }
    let error = |answers: &[_]| answer_questionnaire(Language::En, "A", answers).unwrap_err().to_string();
    assert_eq!(error(&[None, Some(0)]), "question 2 has answers from 1 to 5, not 0");
    assert_eq!(error(&[None; 15]), "there are 15 answers, and only 14 questions");
}

#[test]
fn no_built_in_value_is_called_vague() {
    let crowds =
        Language::ALL.map(|language| drawn(|recipe| *recipe = standard_crowd(language).unwrap()).unwrap());
    for person in crowds.concat().iter().chain(&example_people().unwrap()) {
        assert!(
            advice::plain(person).iter().all(|advice| *advice == advice::Advice::NoExamples),
            "{:?}",
            advice::plain(person)
        );
    }
}
