//! People, panels, memories and imports.

use std::path::PathBuf;

use kith_core::{
    base::ids::{MemoryId, PersonId},
    base::language::Language,
    persona::memory::MemoryContent,
    persona::mood::Mood,
    persona::profile::Profile,
    record::memory::Memory,
    record::options::NewPost,
    record::turn::Turn,
    studio::crowd::Recipe,
    studio::item,
    studio::portrait::Portrait,
};
use kith_lab::api::*;

use super::{
    declare::commands,
    files::{FileToRead, FileToWrite},
};

commands! { Owner lab => {
    /// Lists the lab's people with their profiles.
    list_people() -> People = lab.people.list();
    /// Gives a text that changes whenever a profile does.
    people_stamp() -> String = lab.people.people_stamp();
    /// Adds a person, or changes the one whose revision is given.
    save_person(profile: Profile, revision: Option<String>, cause: Cause) -> Person = lab.people.save_person(profile, revision.as_deref(), cause);
    /// Adds several people.
    add_people(profiles: Vec<Profile>) -> Added = lab.people.add_people(profiles);
    /// Removes people's profiles, and keeps what they wrote.
    remove_people(people: Vec<PersonId>) -> () = lab.people.remove_people(&people);
    /// Takes people and all their texts out of the lab for good.
    erase_people(people: Vec<PersonId>) -> Erased = lab.erasure.erase_people(people);
    /// Writes people's profiles.
    export_people(people: Vec<PersonId>, format: ExportFormat, path: FileToWrite) -> Vec<PathBuf> = lab.people.export_people(&lab.people.profiles(&people)?, format, &path);
    /// Lists the versions of a profile.
    list_versions(person: PersonId) -> Vec<Version> = lab.people.versions(&person);
    /// Reads a profile from its JSON text.
    parse_profile(text: String) -> Parsed = kith_lab::parse_profile(&text);
    /// Gives the mood that a word stands for.
    mood_of(word: String) -> Option<Mood> = Ok(Mood::from_word(&word));
    /// Adds the example people.
    add_example_people() -> People = lab.examples.add_example_people();
    /// Lists the panels.
    list_panels() -> Vec<Panel> = lab.panels.list();
    /// Makes or replaces a panel.
    save_panel(name: String, membership: Membership, replaces: Option<String>) -> Panel = lab.panels.save_panel(&name, membership, replaces.as_deref());
    /// Adds people to a panel.
    join_panel(name: String, people: Vec<PersonId>) -> Panel = lab.panels.join_panel(&name, people, &[]);
    /// Removes a panel, and keeps its people.
    remove_panel(name: String) -> Panel = lab.panels.remove_panel(&name);
    /// Has profiles react to a post, and records nothing.
    try_profiles(trial: Trial) -> Vec<Turn> = lab.trials.try_profiles(trial);
    /// Gives advice on a profile.
    review(profile: Profile, download: bool) -> Review = lab.studio.review(profile, download);
    /// Lists the questions from which a profile can be made.
    questionnaire(language: Language) -> Vec<item::Item> = kith_lab::questionnaire(language);
    /// Makes a profile from answers to the questionnaire.
    answer_questionnaire(language: Language, name: String, answers: Vec<Option<usize>>) -> Profile = kith_lab::answer_questionnaire(language, &name, &answers);
    /// Draws profiles from people's histories.
    draw_portraits(histories: Vec<History>) -> Vec<Portrait> = lab.studio.portraits(&histories);
    /// Gives the recipe of the standard crowd.
    standard_crowd(language: Language) -> Recipe = kith_lab::standard_crowd(language);
    /// Maps the crowd that a recipe would make.
    map_crowd(recipe: Recipe, options: MapOptions) -> PeopleMap = lab.studio.map_people(&lab.studio.draw_crowd(&recipe)?, options);
    /// Adds the crowd that a recipe makes.
    add_crowd(recipe: Recipe) -> Added = lab.studio.add_crowd(&recipe);
    /// Maps how people differ.
    map_people(people: Vec<PersonId>, options: MapOptions) -> PeopleMap = lab.studio.map_people(&lab.people.profiles(&people)?, options);
    /// Lists or searches a person's memories.
    list_memories(query: MemoryQuery) -> Vec<Memory> = lab.memories.list(&query);
    /// Gives a person memories.
    add_memories(person: PersonId, contents: Vec<MemoryContent>) -> Vec<Memory> = lab.memories.add_memories(&person, contents);
    /// Gives a person the memories in a file, and returns the warnings.
    import_memories(person: PersonId, path: FileToRead) -> Vec<String> = lab.memories.import_memories(&person, &path).map(|read| read.warnings);
    /// Rewrites or pins a memory.
    change_memory(memory: MemoryId, content: MemoryContent, pinned: bool) -> Memory = lab.memories.change_memory(memory, content, pinned);
    /// Deletes a memory.
    delete_memory(memory: MemoryId) -> () = lab.memories.delete_memory(memory);
    /// Tells what an import would read.
    preview_import(request: ImportRequest) -> Preview = lab.imports.preview_import(&request);
    /// Imports people, texts and votes.
    import_files(request: ImportRequest) -> Imported = lab.imports.import(request);
    /// Lists the imported collections.
    list_collections() -> Vec<Collection> = lab.collections.list();
    /// Removes a collection.
    remove_collection(collection: String) -> () = lab.collections.remove_collection(&collection);
    /// Lists a collection's authors.
    list_authors(collection: String, search: String, limit: u32) -> Vec<Author> = lab.collections.authors(&collection, &search, limit);
    /// Lists or searches imported texts.
    list_texts(query: TextQuery) -> Vec<StoredText> = lab.collections.texts(&query);
    /// Gives a collection's top posts, ready for a run.
    top_posts(collection: String, count: u32) -> Vec<NewPost> = lab.collections.top_posts(&collection, count);
}}
