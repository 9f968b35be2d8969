//! The commands for the lab's search service.

use clap::Subcommand;
use kith_lab::api::SearchKind;

use super::word;

#[derive(Subcommand)]
pub enum SearchCommand {
    /// Shows the service (the default)
    Show,
    /// Sets the service, and sends nothing
    Set {
        /// Such as http://localhost:8888 or https://api.search.brave.com
        address: String,
        /// searxng or brave
        #[arg(long, default_value = "searxng", value_parser = word::<SearchKind>)]
        service: SearchKind,
        /// Reads Brave's key from stdin, and keeps it in the system's keyring [default: KITH_SEARCH_KEY]
        #[arg(long)]
        key_stdin: bool,
    },
    /// Forgets the service and its key
    Off,
    /// Sends one query, and shows what people could consult
    Try {
        #[arg(allow_hyphen_values = true)]
        query: String,
    },
}
