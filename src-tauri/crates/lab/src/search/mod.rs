//! The web as a source of knowledge: the lab's search service, what is sent to it, and the pages that it finds.

mod pages;
mod provider;
mod queries;
mod service;
mod sources;

pub use service::SearchService;
