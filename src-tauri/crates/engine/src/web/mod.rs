//! Asking a search service, and fetching the pages that it names.

mod address;
mod fetch;
mod page;
mod search;

pub use fetch::Fetcher;
pub use page::{Page, PageKind};
pub use search::{Hit, Protocol, SearchClient, service_address};

#[cfg(test)]
mod tests;
