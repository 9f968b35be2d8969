//! Which search service the lab uses, and its key.

use kith_engine::web::{Protocol, SearchClient, service_address};

use super::service::SearchService;
use crate::{
    LabError, Result,
    api::{NewSearchProvider, SearchKind, SearchProvider},
};

const SETTING: &str = "search";

impl SearchService {
    /// None while web search is off.
    pub fn provider(&self) -> Result<Option<SearchProvider>> {
        Ok(self.store.setting(SETTING)?)
    }

    /// Sends nothing.
    pub fn set_provider(&self, new: NewSearchProvider) -> Result<SearchProvider> {
        let NewSearchProvider { service, address, api_key } = new;
        // The message does not repeat the address, which may hold a secret.
        let address = service_address(&address).ok_or_else(|| {
            LabError::input(
                "a search service's address starts with http:// or https://, and cannot hold a password or a query",
            )
        })?;
        let mut key_in_keyring = self
            .provider()?
            .is_some_and(|old| old.key_in_keyring && old.service == service && old.address == address);
        if let Some(key) = given(api_key) {
            if service == SearchKind::Searxng {
                return Err(LabError::input(
                    "SearXNG takes no key. Leave it out, or choose Brave as the service",
                ));
            }
            keyring_entry(&address).and_then(|entry| entry.set_password(&key)).map_err(keyring_failed)?;
            key_in_keyring = true;
        }
        let provider = SearchProvider { service, address, key_in_keyring };
        self.replace_provider(Some(provider.clone()))?;
        Ok(provider)
    }

    /// Runs keep the pages that they have.
    pub fn turn_off(&self) -> Result<()> {
        self.replace_provider(None)
    }

    pub(super) fn required_provider(&self) -> Result<SearchProvider> {
        self.provider()?.ok_or_else(|| {
            LabError::input(
                "web search is off. Set a search service with `kith search set ADDRESS`, or on the Models screen",
            )
        })
    }

    fn replace_provider(&self, new: Option<SearchProvider>) -> Result<()> {
        let keyed = |provider: Option<SearchProvider>| {
            provider.filter(|provider| provider.key_in_keyring).map(|provider| provider.address)
        };
        let (old_key, new_key) = (keyed(self.provider()?), keyed(new.clone()));
        self.store.update_setting(SETTING, |provider: &mut Option<SearchProvider>| *provider = new)?;
        if let Some(address) = old_key.filter(|address| Some(address) != new_key.as_ref())
            && let Err(error) = keyring_entry(&address).and_then(|entry| entry.delete_credential())
        {
            tracing::warn!("the key of {address} may still be in the keyring: {error}");
        }
        Ok(())
    }
}

pub fn connect(provider: &SearchProvider) -> Result<SearchClient> {
    let protocol = match provider.service {
        SearchKind::Searxng => Protocol::Searxng,
        SearchKind::Brave => Protocol::Brave { key: key_of(provider)? },
    };
    Ok(SearchClient::new(&provider.address, protocol)?)
}

fn key_of(provider: &SearchProvider) -> Result<String> {
    let in_environment = given(std::env::var("KITH_SEARCH_KEY").ok());
    if provider.key_in_keyring {
        let kept = keyring_entry(&provider.address).and_then(|entry| entry.get_password());
        return kept.or_else(|error| in_environment.ok_or_else(|| keyring_failed(error)));
    }
    in_environment.ok_or_else(|| {
        LabError::input(
            "Brave Search needs a key. Set the service again with one, or put it in KITH_SEARCH_KEY",
        )
    })
}

fn given(key: Option<String>) -> Option<String> {
    key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty())
}

fn keyring_entry(address: &str) -> Result<keyring::Entry, keyring::Error> {
    keyring::Entry::new("kith", &format!("web search at {address}"))
}

fn keyring_failed(error: keyring::Error) -> LabError {
    LabError::input(format!(
        "the search service's key cannot be kept in the system's keyring ({error}). Leave it out, and set KITH_SEARCH_KEY"
    ))
}
