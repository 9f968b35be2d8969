//! `kith serve`, over HTTP.

mod api;
mod client;
mod files;
mod guards;
mod raters;
