//! Links that each open one rater's deck of one study.

use std::sync::Arc;

use kith_core::base::ids::StudyId;
use kith_store::Store;
use sha2::{Digest, Sha256};

use crate::{
    LabError, Result,
    api::{LinkedRater, NewRaterLink, RaterLink},
    rating::rater_name,
    support::{new_token, now, service},
};

service! {
    /// Makes, checks and withdraws rater links. Only the hashes of their tokens are stored.
    pub struct RaterLinkService {
        store: Arc<Store>,
    }
}

impl RaterLinkService {
    /// The rater's earlier link stops working, and their ratings stay.
    pub fn add_link(&self, study: StudyId, rater: &str) -> Result<NewRaterLink> {
        let (rater, token) =
            (rater_name(rater)?, new_token().map_err(|error| LabError::Task(error.to_string()))?);
        self.store.keep_rater_link(study, rater, &Sha256::digest(&token), &now())?;
        Ok(NewRaterLink { rater: rater.to_owned(), token })
    }

    /// By name.
    pub fn links(&self, study: StudyId) -> Result<Vec<RaterLink>> {
        let links = self.store.rater_links(study)?.into_iter();
        Ok(links.map(|(rater, created)| RaterLink { rater, created }).collect())
    }

    /// The rater's ratings stay.
    pub fn withdraw_link(&self, study: StudyId, rater: &str) -> Result<()> {
        if self.store.remove_rater_link(study, rater.trim())? {
            Ok(())
        } else {
            Err(LabError::input(format!("\"{rater}\" has no link to study {study}")))
        }
    }

    /// None for a token that was never given out, or has been withdrawn.
    pub fn rater_with(&self, token: &str) -> Result<Option<LinkedRater>> {
        Ok(self.store.linked_rater(&Sha256::digest(token))?.map(|(study, name)| LinkedRater { study, name }))
    }
}
