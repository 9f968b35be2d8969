//! The window: one Tauri command that calls the lab's commands, and one channel that carries its events.

use std::{
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use kith_lab::{
    LabError, LabOptions,
    api::{Event, Failure},
};
use tauri::{
    State,
    ipc::{Channel, Response},
};

use crate::{
    commands::{self, Caller, Opened},
    error::{Error, Result},
};

#[derive(Clone, Default)]
struct Page(Arc<Mutex<Option<Channel<Vec<Event>>>>>);

pub fn open(options: LabOptions) -> Result {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(target_os = "linux") && !has_display {
        return Err(Error::Window("there is no display".into()));
    }
    paint_directly_without_a_gpu();
    // The window's dialogs ask before a file is replaced.
    let (options, page) = (LabOptions { may_replace: true, ..options }, Page::default());
    let listener = page.clone();
    let opened = Opened::new(options, move |events| listener.tell(events));
    let builder = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(Caller { opened, link: None })
        .manage(page)
        .invoke_handler(tauri::generate_handler![call, subscribe]);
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

/// The lab's calls touch the disk, and the window never waits for that.
#[tauri::command]
async fn call(
    caller: State<'_, Caller>,
    command: String,
    args: serde_json::Value,
) -> std::result::Result<Response, Failure> {
    let found =
        commands::named(&command).ok_or_else(|| LabError::Input(format!("there is no command {command}")))?;
    let caller = caller.inner().clone();
    let result = tauri::async_runtime::spawn_blocking(move || (found.call)(&caller, args)).await;
    Ok(Response::new(result.map_err(|error| LabError::Task(error.to_string()))??))
}

/// A page that reloads subscribes again, and takes the old one's place.
#[tauri::command]
fn subscribe(page: State<'_, Page>, channel: Channel<Vec<Event>>) {
    *page.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(channel);
}

impl Page {
    fn tell(&self, events: Vec<Event>) {
        let channel = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if let Some(Err(error)) = channel.map(|channel| channel.send(events)) {
            tracing::debug!("the page missed some events: {error}");
        }
    }
}

/// WebKitGTK would composite through OpenGL in software, which takes several times as long a frame.
#[expect(unsafe_code, reason = "WebKitGTK takes this from the environment")]
fn paint_directly_without_a_gpu() {
    const SETTING: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    let has_gpu = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|device| Path::new(device).exists());
    if cfg!(target_os = "linux") && !has_gpu && std::env::var_os(SETTING).is_none() {
        // SAFETY: the program has no other thread until the lab and the window are opened.
        unsafe { std::env::set_var(SETTING, "1") };
    }
}
