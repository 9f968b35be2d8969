//! Lets a request below `/api` through only with a token that allows it, before its body is read.

use std::{net::SocketAddr, sync::Arc, time::Instant};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, StatusCode, header},
    middleware::Next,
    response::IntoResponse,
};
use subtle::ConstantTimeEq;

use super::{
    refusal::{Answer, Refusal, blocking},
    state::Shared,
};
use crate::commands::{self, Access, Caller};

/// Gives the request its [`Caller`].
pub async fn authorise(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Answer {
    let Some(route) = request.uri().path().strip_prefix("/api") else { return Ok(next.run(request).await) };
    let command = route.strip_prefix('/').and_then(commands::named);
    let is_for_raters = command.is_some_and(|command| command.access == Access::Rater);
    let unknown = || Refusal::new(StatusCode::UNAUTHORIZED, "this needs a valid token");
    let token = token_in(request.headers()).ok_or_else(unknown)?.to_owned();
    let Some(wait) = shared.attempts.admit(peer.ip(), &token, Instant::now()) else {
        let message = "too many wrong tokens came from this address. Wait a minute, and try again";
        return Ok(
            ([(header::RETRY_AFTER, "30")], Refusal::new(StatusCode::UNAUTHORIZED, message)).into_response()
        );
    };
    if !wait.is_zero() {
        tokio::time::sleep(wait).await;
    }
    let caller = caller_with(&shared, token.clone()).await?;
    shared.attempts.settle(peer.ip(), &token, caller.is_some());
    let caller = caller.ok_or_else(unknown)?;
    match (caller.link.is_some(), is_for_raters) {
        (true, false) => {
            Err(Refusal::new(StatusCode::FORBIDDEN, "a rater's link opens only that rater's deck"))
        }
        (false, true) => Err(Refusal::new(StatusCode::FORBIDDEN, "this needs a rater's link")),
        _ => {
            request.extensions_mut().insert(caller);
            Ok(next.run(request).await)
        }
    }
}

/// A page cannot give a WebSocket an `Authorization` header, so it offers the token as its second subprotocol.
fn token_in(headers: &HeaderMap) -> Option<&str> {
    let second = |name, separator, first: &str| {
        let (found, token) = headers.get(name)?.to_str().ok()?.split_once(separator)?;
        found.eq_ignore_ascii_case(first).then_some(token.trim())
    };
    second(header::AUTHORIZATION, ' ', "bearer")
        .or_else(|| second(header::SEC_WEBSOCKET_PROTOCOL, ',', "kith"))
}

async fn caller_with(shared: &Shared, token: String) -> Answer<Option<Caller>> {
    let opened = shared.opened.clone();
    if token.as_bytes().ct_eq(shared.token.as_bytes()).into() {
        return Ok(Some(Caller { opened, link: None }));
    }
    // Whoever sent it may be anybody, and is not told what is wrong with the lab.
    let busy = |_| Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "the lab cannot be read just now");
    blocking(move || {
        let link = opened.lab().and_then(|lab| lab.rater_links.rater_with(&token)).map_err(busy)?;
        Ok(link.map(|link| Caller { opened, link: Some(link) }))
    })
    .await
}
