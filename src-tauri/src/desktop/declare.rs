use kith_lab::{LabError, api::Failure};

/// Declares each command once, for Tauri and for TypeScript.
macro_rules! commands {
    ($lab:ident => $($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)*) => {
        $(
            #[tauri::command]
            async fn $name(
                state: tauri::State<'_, kith_lab::Lab>,
                $($argument: $type),*
            ) -> Result<$result, kith_lab::api::Failure> {
                #[allow(unused_variables, reason = "a command need not use the lab")]
                let $lab = state.inner().clone();
                super::declare::off_the_window(move || $body).await
            }
        )*

        pub fn handler() -> impl Fn(tauri::ipc::Invoke) -> bool + Send + Sync + 'static {
            tauri::generate_handler![super::events::subscribe, $($name),*]
        }

        #[cfg(test)]
        pub fn describe(bindings: &mut super::typescript::Bindings) {
            $(
                let arguments = [$((stringify!($argument), bindings.name::<$type>())),*];
                let result = bindings.name::<$result>();
                bindings.command(stringify!($name), &arguments, &result);
            )*
        }
    };
}

pub(super) use commands;

/// The lab's calls touch the disk, and the window never waits for that.
pub async fn off_the_window<T: Send + 'static>(
    call: impl FnOnce() -> kith_lab::Result<T> + Send + 'static,
) -> Result<T, Failure> {
    Ok(tauri::async_runtime::spawn_blocking(call)
        .await
        .map_err(|error| LabError::Task(error.to_string()))??)
}
