use kith_lab::LabOptions;
use serde_json::json;

use super::output::{Output, warn};
use crate::{bundle, error::Result, server::Server};

pub fn serve(options: LabOptions, host: &str, port: u16, names: Vec<String>, output: Output) -> Result {
    let server = Server::bind(options, host, port, names)?;
    if let Err(error) = bundle::pages() {
        warn(&error.to_string());
    }
    if server.is_public() {
        warn(
            "other machines can reach this server, and its traffic is not encrypted. Use an SSH tunnel or a reverse proxy with TLS",
        );
    }
    let (url, token) = (server.url(), server.token());
    output.item(&json!({"url": url, "token": token}), || {
        format!("Kith is listening. Open this address, and keep it secret:\n\n    {url}/#token={token}\n\nCtrl-C stops it.")
    })?;
    server.run()
}
