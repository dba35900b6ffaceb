//! Keeping other sites out. Loopback alone does not: any page in the user's browser can reach it.

use std::net::IpAddr;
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

const HEADERS: [(HeaderName, &str); 4] = [
    // An address may hold a seat's token.
    (header::REFERRER_POLICY, "no-referrer"),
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

/// The names that a server answers to, and the pages that it lets in.
#[derive(Clone, Debug)]
pub struct Sites {
    /// Where it listens. It answers to that and to loopback.
    pub address: IpAddr,
    /// A site besides its own whose pages may connect.
    pub allowed: Option<Origin>,
}

/// Where a request comes from. Every request that is let in carries one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The server's own page, or a program that is no browser.
    Own,
    AllowedSite,
}

pub async fn admit(State(sites): State<Sites>, mut request: Request, next: Next) -> Response {
    let mut response = match sites.source_of(request.headers()) {
        Err(why) => (StatusCode::FORBIDDEN, why).into_response(),
        Ok(source) => {
            request.extensions_mut().insert(source);
            next.run(request).await
        }
    };
    for (name, value) in HEADERS {
        // The review has a policy of its own.
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

impl Sites {
    /// `Host` stops a site that has pointed its own name at this server; its port is free, so that a tunnel works.
    /// `Origin` stops a site that opens the socket. A program that is no browser sends none.
    fn source_of(&self, headers: &HeaderMap) -> Result<Source, &'static str> {
        let host = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let Some(host) = host.filter(|host| self.answers_to(host.host())) else {
            return Err("Callboard answers only to localhost, and to the address that it printed.\n");
        };
        let origins = || headers.get_all(header::ORIGIN).iter();
        let is_from = |site: &str| origins().all(|origin| origin.as_bytes().eq_ignore_ascii_case(site.as_bytes()));
        match &self.allowed {
            _ if is_from(&format!("http://{host}")) => Ok(Source::Own),
            Some(Origin(site)) if is_from(site) => Ok(Source::AllowedSite),
            _ => Err("Callboard does not answer to this site's pages.\n"),
        }
    }

    fn answers_to(&self, host: &str) -> bool {
        LOOPBACK.iter().any(|name| host.eq_ignore_ascii_case(name))
            || host.trim_matches(['[', ']']).parse() == Ok(self.address)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// These are addresses for documentation, and nothing here opens a socket.
    #[test]
    fn a_classroom_answers_to_its_own_address_and_its_own_pages_alone() {
        for (address, own) in [("192.0.2.7", "192.0.2.7:7420"), ("2001:db8::7", "[2001:db8::7]:7420")] {
            let sites = Sites { address: address.parse().unwrap(), allowed: None };
            let source = |host: &str, origin: &str| {
                let headers = [(header::HOST, host.to_owned()), (header::ORIGIN, format!("http://{origin}"))];
                sites.source_of(&headers.into_iter().map(|(name, it)| (name, it.parse().unwrap())).collect()).ok()
            };
            assert_eq!(source(own, own), Some(Source::Own));
            for other in ["192.0.2.8:7420", "192.0.2.7.other.test:7420", "other.test:7420"] {
                assert_eq!((source(other, other), source(own, other)), (None, None), "{other}");
            }
        }
    }
}
