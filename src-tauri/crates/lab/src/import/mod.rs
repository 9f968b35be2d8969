//! Bringing people into the lab's folder, and texts and votes into a collection.

mod mentions;

use std::{
    fs::File,
    io::Read as _,
    path::{Path, PathBuf},
    sync::Arc,
};

use kith_core::{
    base::{ids::PersonId, language::is_blank},
    persona::{
        history::{Vote, Writing},
        profile::Profile,
    },
};
use kith_formats::{
    FormatError,
    import::{self, Item},
};
use kith_store::{Batch, CollectionRow, Store};
use mentions::Mentions;

use crate::{
    LabError, Result,
    api::{Counts, ImportRequest, Imported, Job, Preview, ReadOptions, Stage},
    people::{
        PeopleService,
        accounts::{self, short_digest},
        first_free,
        panels::PanelService,
    },
    runtime::tasks::{Tasks, off_thread},
    support::{digest, service},
};

/// A transaction takes this many texts and votes, or bytes. A file with less goes in whole or not at all.
const BATCH_ITEMS: usize = 50_000;
const BATCH_BYTES: usize = 32 << 20;
const PREVIEW_ROWS: usize = 20_000;
const PREVIEW_PEOPLE: usize = 40;
const PREVIEW_TEXTS: usize = 6;
/// A file is known again by its size and this much of its start.
const SIGNATURE_BYTES: u64 = 1 << 20;

/// An import under way.
struct Importer<'a> {
    service: &'a ImportService,
    request: &'a ImportRequest,
    origin: Origin,
    collection: Option<CollectionRow>,
    /// None until there is a collection, and where names are kept.
    mentions: Option<Mentions>,
    new: Counts,
    people: Vec<Profile>,
    /// Of the people who have been stored, or were known.
    ids: Vec<PersonId>,
    renamed: Vec<(PersonId, PersonId)>,
    batch: Batch,
    batch_bytes: usize,
}

struct Origin {
    /// Of the files' contents. It is the collection's salt too, so who has the files or the lab can test a guessed name.
    digest: String,
    path: String,
    collection: String,
}

service! {
    /// Imports files.
    pub struct ImportService {
        store: Arc<Store>,
        tasks: Tasks,
        people: Arc<PeopleService>,
        panels: Arc<PanelService>,
    }
}

impl ImportService {
    /// Stores nothing. A file that cannot be imported has its problem in its report.
    pub fn preview_import(&self, request: &ImportRequest) -> Result<Preview> {
        let (files, warnings) = files(&request.path)?;
        let origin = self.origin(request, &files)?;
        let salt = self.store.collection(&origin.collection).map_or(origin.digest, |known| known.salt);
        let mut mentions = Mentions::new(&salt, []);
        let mut preview = Preview { warnings, collection: origin.collection, ..Preview::default() };
        for file in files {
            let mut rows = 0;
            let mut keep = |items: Vec<Item>, _| {
                for item in items {
                    if let Item::Text(Writing { author: Some(author), .. })
                    | Item::Vote(Vote { author, .. }) = &item
                    {
                        mentions.meet(author);
                    }
                    match item {
                        Item::Person(person) if preview.people.len() < PREVIEW_PEOPLE => {
                            preview.people.push(*person)
                        }
                        Item::Text(writing) if preview.texts.len() < PREVIEW_TEXTS => {
                            let author = writing
                                .author
                                .as_ref()
                                .map(|name| accounts::account(&salt, name, request.keep_names).name);
                            preview.texts.push(Writing { author, ..writing });
                        }
                        _ => {}
                    }
                }
                rows += 1;
                rows < PREVIEW_ROWS
            };
            let (report, _) = import::read(&file, options_for(request, &file), &mut keep);
            preview.files.push(report);
        }
        preview
            .texts
            .iter_mut()
            .filter(|_| !request.keep_names)
            .for_each(|writing| mentions.hide_in(writing));
        Ok(preview)
    }

    /// A file of a folder that cannot be read holds up no other, and has its problem in its report. What a stopped
    /// or failed import has stored stays, and is not stored twice by the next.
    pub fn import(&self, request: ImportRequest) -> Result<Imported> {
        self.tasks.attend(self, Job::Import, async move |service, task| {
            let name = request.path.file_name().unwrap_or_default().to_string_lossy();
            let report = service.tasks.reporter(&task, Stage::Read, &name);
            off_thread(move || service.import_files(&request, &report)).await
        })
    }

    fn import_files(&self, request: &ImportRequest, report: &dyn Fn(u64, u64) -> bool) -> Result<Imported> {
        let (files, mut warnings) = files(&request.path)?;
        let (new, people, batch) = Default::default();
        let origin = self.origin(request, &files)?;
        let mut importer = Importer {
            service: self,
            request,
            origin,
            collection: None,
            mentions: None,
            new,
            people,
            ids: Vec::new(),
            renamed: Vec::new(),
            batch,
            batch_bytes: 0,
        };
        let (mut reports, mut first_error, mut read) = (Vec::new(), None, Counts::default());
        let (total, mut before) = (files.iter().map(|file| size(file)).sum(), 0);
        for file in &files {
            let (mut stored, mut rows, had) = (Ok(()), 0_u64, importer.new);
            let (file_report, result) = import::read(file, options_for(request, file), &mut |items, done| {
                rows += 1;
                stored = if rows % 256 == 1 && !report(before + done, total) {
                    Err(LabError::Stopped)
                } else {
                    importer.take(items)
                };
                stored.is_ok()
            });
            stored?;
            match result {
                Ok(()) => {
                    importer.store()?;
                    read = Counts {
                        people: read.people + file_report.people,
                        texts: read.texts + file_report.texts,
                        votes: read.votes + file_report.votes,
                    };
                }
                Err(error) => drop(first_error.get_or_insert(importer.give_up(error, had))),
            }
            reports.push(file_report);
            before += size(file);
        }
        if let Some(error) = first_error.filter(|_| reports.iter().all(|report| report.problem.is_some())) {
            return Err(error);
        }
        let new = importer.new;
        let known = Counts {
            people: read.people.saturating_sub(new.people),
            texts: read.texts.saturating_sub(new.texts),
            votes: read.votes.saturating_sub(new.votes),
        };
        warnings.extend(importer.renamed.first().map(|(wanted, given)| {
            format!("people who got another id, since theirs was taken: {}. The first is \"{given}\", for \"{wanted}\"", importer.renamed.len())
        }));
        let panel = request.panel.as_deref().filter(|name| !is_blank(name) && !importer.ids.is_empty());
        Ok(Imported {
            panel: panel
                .map(|name| self.panels.join_panel(name, importer.ids, &importer.renamed))
                .transpose()?
                .map(|panel| panel.name),
            files: reports,
            warnings,
            collection: importer.collection.map(|found| found.name),
            new,
            known,
        })
    }

    fn origin(&self, request: &ImportRequest, files: &[PathBuf]) -> Result<Origin> {
        let mut signature = Vec::new();
        for file in files {
            // A file that cannot be read says so when its turn comes.
            let mut start = size(file).to_le_bytes().to_vec();
            let _ = File::open(file).and_then(|file| file.take(SIGNATURE_BYTES).read_to_end(&mut start));
            signature.extend(digest(&start).bytes());
        }
        let absolute = std::fs::canonicalize(&request.path).unwrap_or_else(|_| request.path.clone());
        let (path, digest, store) = (absolute.display().to_string(), digest(&signature), &self.store);
        let given =
            request.collection.as_deref().filter(|name| !is_blank(name)).map(|name| name.trim().to_owned());
        let collection = match given.or(store.collection_from(&digest)?).or(store.collection_from(&path)?) {
            Some(name) => name,
            None => {
                let taken = store.collections()?;
                let stem = if absolute.is_dir() { absolute.file_name() } else { absolute.file_prefix() };
                first_free(&stem.unwrap_or("texts".as_ref()).to_string_lossy(), |name| {
                    taken.iter().any(|other| other.name == name)
                })
            }
        };
        Ok(Origin { digest, path, collection })
    }
}

impl Importer<'_> {
    fn take(&mut self, items: Vec<Item>) -> Result<()> {
        for item in items {
            match item {
                Item::Person(person) => self.people.push(*person),
                Item::Vote(vote) => self.batch.votes.push(vote),
                Item::Text(writing) => {
                    let Writing { author, context, time, text, .. } = &writing;
                    let [author, context, time] =
                        [author, context, time].map(|part| part.as_deref().unwrap_or_default());
                    self.batch_bytes += text.len() + context.len();
                    let digest = short_digest(&[text, author, context, time]);
                    self.batch.texts.push((writing, digest));
                }
            }
        }
        let is_full =
            self.batch.texts.len() + self.batch.votes.len() >= BATCH_ITEMS || self.batch_bytes >= BATCH_BYTES;
        if is_full { self.store() } else { Ok(()) }
    }

    fn store(&mut self) -> Result<()> {
        let (mut batch, people, store) =
            (std::mem::take(&mut self.batch), std::mem::take(&mut self.people), &self.service.store);
        self.batch_bytes = 0;
        if !people.is_empty() {
            let added = self.service.people.add_people(people)?;
            self.new.people += added.people.len() as u64;
            self.ids.extend(added.ids);
            self.renamed.extend(added.renamed);
        }
        if batch.texts.is_empty() && batch.votes.is_empty() {
            return Ok(());
        }
        let Origin { digest, path, collection: name } = &self.origin;
        let collection = match &mut self.collection {
            Some(collection) => collection,
            unopened => {
                unopened.insert(store.open_collection(name, digest, &[digest.clone(), path.clone()])?)
            }
        };
        if !self.request.keep_names && self.mentions.is_none() {
            self.mentions = Some(Mentions::new(&collection.salt, store.account_digests(collection.id)?));
        }
        if let Some(mentions) = &mut self.mentions {
            let writers = batch.texts.iter().filter_map(|(writing, _)| writing.author.as_ref());
            writers
                .chain(batch.votes.iter().map(|vote| &vote.author))
                .for_each(|author| mentions.meet(author));
            batch.texts.iter_mut().for_each(|(writing, _)| mentions.hide_in(writing));
            batch.votes.iter_mut().for_each(|vote| mentions.hide_in_id(&mut vote.on));
        }
        let (texts, votes) = store.add_batch(collection.id, &batch, |name| {
            accounts::account(&collection.salt, name, self.request.keep_names)
        })?;
        self.new.texts += u64::from(texts);
        self.new.votes += u64::from(votes);
        Ok(())
    }

    /// Forgets what was read of a failed file and not yet stored. `had` is what was new before that file.
    fn give_up(&mut self, error: FormatError, had: Counts) -> LabError {
        (self.batch, self.people, self.batch_bytes) = Default::default();
        match (self.new.texts - had.texts) + (self.new.votes - had.votes) {
            0 => error.into(),
            kept => LabError::input(format!(
                "{error}. {kept} rows before it are in the collection \"{}\", and importing it again adds only the rest",
                self.origin.collection
            )),
        }
    }
}

fn files(path: &Path) -> Result<(Vec<PathBuf>, Vec<String>)> {
    let found = import::files(path)?;
    if found.value.is_empty() {
        return Err(LabError::input(format!("{} holds no file of a kind that Kith imports", path.display())));
    }
    Ok((found.value, found.warnings))
}

fn options_for<'a>(request: &'a ImportRequest, file: &Path) -> &'a ReadOptions {
    request.file_options.get(&file.display().to_string()).unwrap_or(&request.options)
}

fn size(file: &Path) -> u64 {
    file.metadata().map_or(0, |found| found.len())
}
