//! A run's searches. Their pages are kept as documents, so a resume or a fork needs no network.

use kith_core::record::{
    knowledge::{Document, KnowledgeSource, WebOptions},
    post::Post,
};

use super::{
    pages::{Found, PageFinder},
    queries::queries,
    service::SearchService,
};
use crate::{
    Result,
    api::{Event, FoundPage, Job, PlannedSearch, Stage, Task},
    support::digest,
};

impl SearchService {
    /// What trying this query would send.
    pub fn preflight_query(&self, query: &str) -> Result<PlannedSearch> {
        self.planned(&WebOptions { queries: vec![query.to_owned()], people: Vec::new() }, &[])
    }

    /// Searches and fetches as a run would, and stores nothing.
    pub fn try_query(&self, query: &str) -> Result<Vec<FoundPage>> {
        let query = self.preflight_query(query)?.queries.concat();
        let mut finder = PageFinder::new(&self.required_provider()?)?;
        let found = self.tasks.attend(self, Job::Search, move |service, task| async move {
            let report = service.tasks.reporter(&task, Stage::Search, &query);
            report(0, 1);
            finder.find(&query).await
        })?;
        let described = |Found { url, passages, problem }: Found| FoundPage {
            url,
            passages: passages.len() as u32,
            excerpt: passages.into_iter().next().map(|(_, text)| text).unwrap_or_default(),
            problem,
        };
        Ok(found.into_iter().map(described).collect())
    }

    /// Sends nothing.
    pub(crate) fn planned(&self, web: &WebOptions, posts: &[Post]) -> Result<PlannedSearch> {
        let address = self.required_provider()?.address;
        let queries = queries(&web.queries, posts.iter().map(|post| post.text.as_str()))?;
        Ok(PlannedSearch { address, queries })
    }

    /// One for each query.
    pub(crate) fn sources(&self, web: WebOptions, posts: &[Post]) -> Result<Vec<KnowledgeSource>> {
        let PlannedSearch { address, queries } = self.planned(&web, posts)?;
        let finder = PageFinder::new(&self.required_provider()?)?;
        let source = |query: String| KnowledgeSource {
            folder: address.clone(),
            query: Some(query),
            people: web.people.clone(),
            documents: Vec::new(),
        };
        let sources: Vec<_> = queries.into_iter().map(source).collect();
        self.tasks.attend(self, Job::Search, move |service, task| service.fill(task, finder, sources))
    }

    async fn fill(
        self,
        task: Task,
        mut finder: PageFinder,
        mut sources: Vec<KnowledgeSource>,
    ) -> Result<Vec<KnowledgeSource>> {
        let (total, mut pages, mut unread) = (sources.len() as u64, 0_usize, 0_usize);
        for (done, source) in sources.iter_mut().enumerate() {
            let query = source.query.clone().unwrap_or_default();
            let report = self.tasks.reporter(&task, Stage::Search, &query);
            report(done as u64, total);
            for Found { url, passages, problem } in finder.find(&query).await? {
                pages += 1;
                unread += usize::from(problem.is_some());
                if !passages.is_empty() {
                    let digest = digest(serde_json::json!(passages).to_string().as_bytes());
                    let id = self.store.add_document(&digest, &passages)?;
                    source.documents.push(Document { id, file: url });
                }
            }
        }
        if let Some(message) = shortfall(pages, unread) {
            self.tasks.emit(Event::Warning { task, message });
        }
        Ok(sources)
    }
}

fn shortfall(pages: usize, unread: usize) -> Option<String> {
    match (pages, unread) {
        (0, _) => Some("the web search found nothing, so the run goes without it".into()),
        (_, 0) => None,
        _ => Some(format!(
            "{unread} of {pages} web pages could not be read, so people have only their snippets. `kith search try` shows why"
        )),
    }
}
