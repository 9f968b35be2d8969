//! The window's lab. It is opened on first use, so that the page can show why it failed, and try again.

use std::sync::{Mutex, PoisonError};

use kith_lab::{Lab, LabOptions, Result};

use super::events::Relay;

pub struct Opened {
    options: LabOptions,
    relay: Relay,
    lab: Mutex<Option<Lab>>,
}

impl Opened {
    pub fn new(options: LabOptions, relay: Relay) -> Self {
        Self { options, relay, lab: Mutex::default() }
    }

    pub fn options(&self) -> Result<LabOptions> {
        Ok(self.options.clone())
    }

    pub fn lab(&self) -> Result<Lab> {
        let mut kept = self.lab.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(lab) = &*kept {
            return Ok(lab.clone());
        }
        let lab = Lab::open(self.options.clone())?;
        self.relay.carry(&lab);
        Ok(kept.insert(lab).clone())
    }
}
