//! The built UI, which is a part of the program wherever Node was there to build it.

use include_dir::Dir;
use kith_lab::{LabError, Result, api::Desk};

#[cfg(has_ui)]
static PAGES: Option<Dir> = Some(include_dir::include_dir!("$CARGO_MANIFEST_DIR/ui/dist"));
#[cfg(not(has_ui))]
static PAGES: Option<Dir> = None;

#[cfg(has_ui)]
const DESK: Option<Desk> = Some(Desk {
    script: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/dist-offline/desk.js")),
    style: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/dist-offline/desk.css")),
});
#[cfg(not(has_ui))]
const DESK: Option<Desk> = None;

pub fn pages() -> Result<&'static Dir<'static>> {
    PAGES.as_ref().ok_or_else(missing)
}

/// What a page for rating offline is made of.
pub fn desk() -> Result<Desk> {
    DESK.ok_or_else(missing)
}

fn missing() -> LabError {
    LabError::Input(
        "this Kith has no pages, because it was built without Node. Install Node and build it again".into(),
    )
}
