//! Small helpers that every layer uses.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Declares a service, whose fields are all that it can touch. Its `new` takes a clone of each, in their order.
macro_rules! service {
    ($(#[$doc:meta])* pub struct $name:ident { $($visibility:vis $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name {
            $($visibility $field: $type,)*
        }

        impl $name {
            #[allow(clippy::too_many_arguments, reason = "there is one for each field")]
            pub(crate) fn new($($field: &$type),*) -> std::sync::Arc<Self> {
                std::sync::Arc::new(Self { $($field: $field.clone()),* })
            }
        }
    };
}

pub(crate) use service;

/// No lock in this crate guards data that a panic could leave half changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn now() -> String {
    chrono::Utc::now().to_rfc3339_opts(chrono::SecondsFormat::Secs, true)
}

/// A number that differs from call to call, for what the user left to chance.
pub fn random() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(())
}

pub fn digest(bytes: &[u8]) -> String {
    use sha2::Digest;
    format!("{:.16x}", sha2::Sha256::digest(bytes))
}

/// A secret of 256 bits from the system, as 64 hexadecimal digits.
pub fn new_token() -> std::io::Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| std::io::Error::other(error.to_string()))?;
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}
