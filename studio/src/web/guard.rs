//! Keeping other sites out. Loopback alone does not: any page in the user's browser can reach it.

use std::str::FromStr;

use axum::extract::{Request, State};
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

/// One site, as a browser names it in the `Origin` header.
#[derive(Clone, Debug)]
pub struct Origin(String);

impl FromStr for Origin {
    type Err = &'static str;

    /// `null` and `*` are refused, since any page at all could claim the one and would match the other.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.strip_suffix('/').unwrap_or(text);
        let is_one_site = |(scheme, site): (&str, &str)| {
            !scheme.is_empty() && Authority::from_str(site).is_ok() && !site.contains(['*', '@'])
        };
        if !text.split_once("://").is_some_and(is_one_site) {
            return Err("an origin is one site's scheme, host and port, such as http://localhost:5173");
        }
        // A browser leaves out its scheme's usual port.
        let usual_port = if text.starts_with("https:") { ":443" } else { ":80" };
        Ok(Self(text.strip_suffix(usual_port).unwrap_or(text).to_owned()))
    }
}

/// `allowed` is a site besides the server's own whose pages may connect.
pub async fn admit(State(allowed): State<Option<Origin>>, request: Request, next: Next) -> Response {
    let mut response = match objection(request.headers(), allowed.as_ref()) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        // The review has a policy of its own.
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// `Host` stops a site that has pointed its own name at loopback; its port is free, so that a tunnel works.
/// `Origin` stops a site that opens the socket. A program that is no browser sends none.
fn objection(headers: &HeaderMap, allowed: Option<&Origin>) -> Option<&'static str> {
    let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
    let Some(host) = host.filter(|host| LOOPBACK.iter().any(|name| host.host().eq_ignore_ascii_case(name))) else {
        return Some("Callboard answers only to 127.0.0.1 and localhost.\n");
    };
    let own = format!("http://{host}");
    let is_welcome = |origin: &HeaderValue| {
        let mut sites = std::iter::once(&own).chain(allowed.map(|Origin(site)| site));
        sites.any(|site| origin.as_bytes().eq_ignore_ascii_case(site.as_bytes()))
    };
    let is_foreign = !headers.get_all(header::ORIGIN).iter().all(is_welcome);
    is_foreign.then_some("Callboard does not answer to this site's pages.\n")
}
