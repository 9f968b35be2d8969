//! `kith serve`: the commands over HTTP, the events over a WebSocket, and the UI's pages.

mod attempts;
mod authorise;
mod calls;
mod downloads;
mod events;
mod hosts;
mod openapi;
mod pages;
mod paths;
mod refusal;
mod scratch;
mod state;
mod uploads;

use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
};

use axum::{
    Router, middleware,
    routing::{get, post},
    serve::ListenerExt,
};
use kith_lab::LabOptions;
use state::Shared;

use crate::error::{Error, Result};

pub const DEFAULT_PORT: u16 = 8642;
/// Some of the lab's calls poll Lance's deep futures on their own thread.
const STACK_BYTES: usize = 16 << 20;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    hosts: hosts::Hosts,
    shared: Arc<Shared>,
}

impl Server {
    /// Opens the lab and listens. `names` are those that requests may give as their `Host`, besides `host` itself.
    pub fn bind(options: LabOptions, host: &str, port: u16, mut names: Vec<String>) -> Result<Self> {
        let bound = TcpListener::bind((host.trim_matches(['[', ']']), port)).and_then(|listener| {
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, listener))
        });
        let (address, listener) = bound.map_err(|error| {
            Error::Failed(format!(
                "cannot listen on {host}, port {port}: {error}. Choose another with --host or --port"
            ))
        })?;
        names.push(host.to_owned());
        let hosts = hosts::Hosts::new(&names, !address.ip().is_loopback());
        Ok(Self { listener, address, hosts, shared: Arc::new(Shared::open(options)?) })
    }

    pub fn is_public(&self) -> bool {
        !self.address.ip().is_loopback()
    }

    pub fn url(&self) -> String {
        let is_everywhere = self.address.ip().is_unspecified();
        let ip = if is_everywhere { Ipv4Addr::LOCALHOST.into() } else { self.address.ip() };
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    pub fn token(&self) -> &str {
        &self.shared.token
    }

    /// Until Ctrl-C. All that was acknowledged is on disk by then, and a run can be resumed.
    pub fn run(self) -> Result {
        let Self { listener, hosts, shared, .. } = self;
        let failed = |error| Error::Failed(format!("the server failed: {error}"));
        let leaving = shared.clone();
        // Without the handler, the next server deletes the uploads.
        let _ = ctrlc::set_handler(move || {
            leaving.scratch.delete();
            std::process::exit(0);
        });
        let routes = Router::new()
            .route("/api/openapi.json", get(openapi::serve))
            .route("/api/events", get(events::connect))
            .route("/api/uploads", post(uploads::receive))
            .route("/api/{command}", post(calls::call))
            .fallback(pages::serve)
            .layer(middleware::from_fn_with_state(shared.clone(), authorise::authorise))
            .layer(middleware::from_fn_with_state(Arc::new(hosts), hosts::check))
            .layer(middleware::map_response(pages::with_policies))
            .with_state(shared);
        let runtime =
            tokio::runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES).enable_all().build();
        let served = runtime.map_err(failed)?.block_on(async {
            let listener =
                tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
            axum::serve(listener, routes.into_make_service_with_connect_info::<SocketAddr>()).await
        });
        served.map_err(failed)
    }
}
