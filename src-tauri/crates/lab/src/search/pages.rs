//! From a query to the passages of its best results.

use std::{collections::HashSet, time::Duration};

use futures::future::join_all;
use kith_engine::web::{Fetcher, Hit, Page, PageKind, SearchClient};
use kith_formats::document::{self, Passage};

use super::provider::connect;
use crate::{LabError, Result, api::SearchProvider, runtime::tasks::off_thread};

const PAGES_PER_QUERY: usize = 5;
/// Each must be embedded before the run can start.
const PASSAGES_PER_PAGE: usize = 100;
/// For finding the text in a page that has arrived.
const READING_TIME: Duration = Duration::from_secs(20);

pub struct PageFinder {
    client: SearchClient,
    fetcher: Fetcher,
    seen: HashSet<String>,
}

pub struct Found {
    pub url: String,
    pub passages: Vec<Passage>,
    /// Why the passages are only those of the snippet.
    pub problem: Option<String>,
}

impl PageFinder {
    pub fn new(provider: &SearchProvider) -> Result<Self> {
        let (client, fetcher) = (connect(provider)?, Fetcher::new().map_err(LabError::Task)?);
        Ok(Self { client, fetcher, seen: HashSet::new() })
    }

    /// Leaves out the pages that an earlier query found.
    pub async fn find(&mut self, query: &str) -> Result<Vec<Found>> {
        let mut hits = self.client.search(query, PAGES_PER_QUERY).await?;
        hits.retain(|hit| self.seen.insert(hit.url.clone()));
        let reading: Vec<_> = hits.into_iter().map(|hit| read_hit(&self.fetcher, hit)).collect();
        Ok(join_all(reading).await)
    }
}

async fn read_hit(fetcher: &Fetcher, hit: Hit) -> Found {
    let Hit { url, snippet } = hit;
    let read = match fetcher.fetch(&url).await {
        Ok(page) => passages_of(page).await,
        Err(problem) => Err(problem),
    };
    let (passages, problem) = match read {
        Ok(passages) => (passages, None),
        Err(problem) => (passages_of(snippet).await.unwrap_or_default(), Some(problem)),
    };
    Found { url, passages, problem }
}

async fn passages_of(page: Page) -> Result<Vec<Passage>, String> {
    let parsing = off_thread(move || {
        Ok(match page.kind {
            PageKind::Html => document::parse_html(&page.bytes),
            PageKind::Text => document::parse_text(&page.bytes),
        })
    });
    let parsed =
        tokio::time::timeout(READING_TIME, parsing).await.map_err(|_| "it takes too long to read")?;
    let mut passages = parsed.map_err(|error| error.to_string())?;
    passages.truncate(PASSAGES_PER_PAGE);
    if passages.is_empty() { Err("the page has no text".into()) } else { Ok(passages) }
}

#[test]
fn a_page_is_read_as_its_kind_says_and_only_so_far() {
    let tasks = crate::runtime::tasks::Tasks::new().unwrap();
    let read = |kind, text: &str| {
        let page = Page { kind, bytes: text.as_bytes().to_vec() };
        tasks.block_on(passages_of(page))
    };
    assert_eq!(read(PageKind::Html, "<b>Trams</b> run.").unwrap()[0].1, "Trams run.");
    assert_eq!(read(PageKind::Text, "<b>Trams</b> run.").unwrap()[0].1, "<b>Trams</b> run.");
    assert_eq!(read(PageKind::Text, &"Trams run. ".repeat(9999)).unwrap().len(), PASSAGES_PER_PAGE);
    assert_eq!(read(PageKind::Html, "<script>run()</script>").unwrap_err(), "the page has no text");
}
