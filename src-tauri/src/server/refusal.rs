//! A failure as an HTTP answer.

use axum::{
    Json,
    http::{HeaderMap, StatusCode, header},
    response::{IntoResponse, Response},
};
use kith_lab::{
    LabError,
    api::{Failure, FailureKind},
};

pub type Answer<T = Response> = Result<T, Refusal>;

#[derive(Debug)]
pub struct Refusal {
    pub status: StatusCode,
    pub failure: Failure,
}

impl Refusal {
    pub fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self { status, failure: Failure { kind: FailureKind::Input, message: message.into() } }
    }

    pub fn bad_request(message: impl Into<String>) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn too_large(limit: u64) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, format!("this request may hold at most {} MB", limit >> 20))
    }
}

/// Refuses a body that says it is too large, before any of it is read.
pub fn check_length(headers: &HeaderMap, limit: u64) -> Answer<()> {
    let length = headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    if length > Some(limit) { Err(Refusal::too_large(limit)) } else { Ok(()) }
}

/// For work that touches the disk or waits for the lab.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Answer<T> + Send + 'static) -> Answer<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| LabError::Task(error.to_string()))?
}

impl From<LabError> for Refusal {
    fn from(error: LabError) -> Self {
        let own = match &error {
            LabError::Task(_) => Some(StatusCode::INTERNAL_SERVER_ERROR),
            _ if error.is_missing() => Some(StatusCode::NOT_FOUND),
            _ => error.is_busy().then_some(StatusCode::CONFLICT),
        };
        let failure = Failure::from(error);
        let status = match failure.kind {
            FailureKind::Input | FailureKind::File | FailureKind::Model => StatusCode::BAD_REQUEST,
            FailureKind::Conflict | FailureKind::Stopped => StatusCode::CONFLICT,
            FailureKind::Download | FailureKind::Endpoint => StatusCode::BAD_GATEWAY,
            FailureKind::Storage => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Self { status: own.unwrap_or(status), failure }
    }
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        let message = format!("the server cannot keep the file: {error}");
        Self {
            status: StatusCode::INTERNAL_SERVER_ERROR,
            failure: Failure { kind: FailureKind::File, message },
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let challenge =
            (self.status == StatusCode::UNAUTHORIZED).then_some([(header::WWW_AUTHENTICATE, "Bearer")]);
        (self.status, challenge, Json(self.failure)).into_response()
    }
}
