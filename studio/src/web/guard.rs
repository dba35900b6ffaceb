//! Keeping other sites out. Loopback alone does not: any page in the user's browser can reach it.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

const LOOPBACK: [&str; 3] = ["127.0.0.1", "localhost", "[::1]"];

/// The page loads nothing from elsewhere, cannot be framed, and cannot turn text into markup even by mistake.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

const HEADERS: [(HeaderName, &str); 3] = [
    (header::CONTENT_SECURITY_POLICY, POLICY),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // Another version of Callboard may be on this port tomorrow.
    (header::CACHE_CONTROL, "no-store"),
];

pub async fn admit(request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers()) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// `Host` stops a site that has pointed its own name at loopback; its port is free, so that a tunnel works.
/// `Origin` stops a site that opens the socket. A program that is no browser sends none.
fn objection(headers: &HeaderMap) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let Some(host) = host.filter(|host| LOOPBACK.iter().any(|name| host.host().eq_ignore_ascii_case(name))) else {
        return Some("The studio answers only to 127.0.0.1 and localhost.\n");
    };
    let own = format!("http://{host}");
    let is_foreign =
        headers.get_all(header::ORIGIN).iter().any(|origin| !origin.as_bytes().eq_ignore_ascii_case(own.as_bytes()));
    is_foreign.then_some("The studio answers only to its own page.\n")
}
