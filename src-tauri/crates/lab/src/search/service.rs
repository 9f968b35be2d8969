use std::sync::Arc;

use kith_store::Store;

use crate::{runtime::tasks::Tasks, support::service};

service! {
    /// Searches the web through the service that the user set, and reads what it finds into the lab.
    pub struct SearchService {
        pub(super) store: Arc<Store>,
        pub(super) tasks: Tasks,
    }
}
