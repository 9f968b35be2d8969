//! Setting and trying the lab's search service.

use kith_lab::{
    Lab,
    api::{FoundPage, Job, NewSearchProvider, PlannedSearch, SearchProvider},
};

use super::{
    arguments::SearchCommand,
    output::{Output, note, word},
    watch::Watcher,
};
use crate::error::Result;

pub fn search(lab: &Lab, command: Option<SearchCommand>, output: Output) -> Result {
    match command.unwrap_or(SearchCommand::Show) {
        SearchCommand::Show => {}
        SearchCommand::Set { address, service, key_stdin } => {
            let api_key = std::io::stdin().lines().take(key_stdin.into()).next().transpose()?;
            lab.search.set_provider(NewSearchProvider { service, address, api_key })?;
        }
        SearchCommand::Off => lab.search.turn_off()?,
        SearchCommand::Try { query } => return try_query(lab, &query, output),
    }
    let provider = lab.search.provider()?;
    output.item(&provider, || match &provider {
        Some(SearchProvider { service, address, key_in_keyring }) => {
            let key = if *key_in_keyring { ", with a key in the system's keyring" } else { "" };
            format!("{} at {address}{key}", word(service))
        }
        None => "Web search is off. `kith search set ADDRESS` turns it on.".into(),
    })
}

/// Says what is about to leave the machine.
pub fn announce(PlannedSearch { address, queries }: &PlannedSearch) {
    note(&format!("These queries go to {address}, and the pages that it finds are fetched:"));
    queries.iter().for_each(|query| note(&format!("  {query}")));
}

fn try_query(lab: &Lab, query: &str, output: Output) -> Result {
    announce(&lab.search.preflight_query(query)?);
    let pages = Watcher::new(lab).attend(Job::Search, |lab| lab.search.try_query(query))?;
    if pages.is_empty() {
        note("The service found nothing.");
    }
    pages.iter().try_for_each(|page| output.item(page, || described(page)))
}

fn described(FoundPage { url, passages, excerpt, problem }: &FoundPage) -> String {
    let problem = problem.as_ref().map(|cause| format!(" (only its snippet: {cause})")).unwrap_or_default();
    format!("{passages:>5} passages  {url}{problem}\n      {excerpt}")
}
