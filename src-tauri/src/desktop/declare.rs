use kith_lab::{LabError, api::Failure};

/// Declares each command once, for Tauri and for TypeScript. A group is named after the method of `Opened` whose result
/// its commands get.
macro_rules! commands {
    ($($given:ident => { $($name:ident($($argument:ident: $type:ty),*) -> $result:ty = $body:expr;)* })*) => {
        $($(
            #[tauri::command]
            async fn $name(
                state: tauri::State<'_, std::sync::Arc<super::opened::Opened>>,
                $($argument: $type),*
            ) -> Result<$result, kith_lab::api::Failure> {
                let opened = state.inner().clone();
                super::declare::off_the_window(move || {
                    #[allow(unused_variables, reason = "a command need not use it")]
                    let $given = opened.$given()?;
                    $body
                })
                .await
            }
        )*)*

        pub fn handler() -> impl Fn(tauri::ipc::Invoke) -> bool + Send + Sync + 'static {
            tauri::generate_handler![super::events::subscribe, $($($name),*),*]
        }

        #[cfg(test)]
        pub fn describe(bindings: &mut super::typescript::Bindings) {
            $($(
                let arguments = [$((stringify!($argument), bindings.name::<$type>())),*];
                let result = bindings.name::<$result>();
                bindings.command(stringify!($name), &arguments, &result);
            )*)*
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
