//! Who calls a command, and on which lab.

use std::sync::{Arc, Mutex, PoisonError};

use kith_lab::{
    Lab, LabError, LabOptions, Result,
    api::{Event, LinkedRater},
};

use super::events;

#[derive(Clone)]
pub struct Caller {
    pub opened: Arc<Opened>,
    /// None for the owner.
    pub link: Option<LinkedRater>,
}

pub struct Rater {
    pub lab: Lab,
    pub link: LinkedRater,
}

/// A lab that is opened on first use, so that the window can show why it failed, and try again.
pub struct Opened {
    options: LabOptions,
    listener: Arc<dyn Fn(Vec<Event>) + Send + Sync>,
    lab: Mutex<Option<Lab>>,
}

impl Caller {
    pub fn options(&self) -> Result<LabOptions> {
        Ok(self.opened.options.clone())
    }

    pub fn lab(&self) -> Result<Lab> {
        self.opened.lab()
    }

    pub fn rater(&self) -> Result<Rater> {
        let link = self.link.clone().ok_or_else(|| LabError::Input("this needs a rater's link".into()))?;
        Ok(Rater { lab: self.lab()?, link })
    }
}

impl Opened {
    /// The listener gets the lab's events, at most once a frame.
    pub fn new(options: LabOptions, listener: impl Fn(Vec<Event>) + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self { options, listener: Arc::new(listener), lab: Mutex::default() })
    }

    pub fn lab(&self) -> Result<Lab> {
        let mut kept = self.lab.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(lab) = &*kept {
            return Ok(lab.clone());
        }
        let (lab, listener) = (Lab::open(self.options.clone())?, self.listener.clone());
        events::carry(&lab, move |events| listener(events));
        Ok(kept.insert(lab).clone())
    }
}
