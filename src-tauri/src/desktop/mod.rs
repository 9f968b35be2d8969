//! The window: Tauri commands that call the lab, and one channel that carries its events.

mod commands;
mod declare;
mod events;
#[cfg(test)]
mod typescript;

use kith_lab::{Lab, LabOptions, api::Desk};

use crate::cli::{Error, Result};

/// The rating desk for a browser, which is built with the rest of the UI.
pub const DESK: Desk = Desk {
    script: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/dist-offline/desk.js")),
    style: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/dist-offline/desk.css")),
};

pub fn open(options: LabOptions) -> Result {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(target_os = "linux") && !has_display {
        return Err(Error::Window("there is no display".into()));
    }
    let lab = Lab::open(options)?;
    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(events::Relay::start(&lab))
        .manage(lab)
        .invoke_handler(commands::handler());
    // GTK's failure to reach a display comes as a panic from the windowing library.
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let built =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| builder.build(tauri::generate_context!())));
    std::panic::set_hook(hook);
    let app = built.map_err(|_| Error::Window("the display cannot be reached".into()))?;
    app.map_err(|error| Error::Window(error.to_string()))?.run(|_, _| {});
    Ok(())
}
