//! Finding each request's seat, and keeping it to the routes that the seat may use.

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::guard::Source;
use super::page;
use crate::seats::register::{Register, Seat};

/// The routes that any seat may use. Every other is the instructor's.
const SHARED: [&str; 2] = ["/", "/socket"];

/// A request that is let through carries its [`Seat`], unless it is for one of the page's files. Those are the same for
/// every story, and need none.
pub async fn seat(
    State(register): State<Register>,
    Extension(source): Extension<Source>,
    mut request: Request,
    next: Next,
) -> Response {
    let (path, query) = (request.uri().path(), request.uri().query().unwrap_or_default());
    if page::has_file(path) {
        return next.run(request).await;
    }
    let usual = if source == Source::Own { Seat::Instructor } else { Seat::Screen };
    let why_not = match register.admit(query, usual) {
        None => "This link is not to a seat in this exercise. Ask the instructor for yours.\n",
        Some(seat) if source != Source::Own && seat != Seat::Screen => "Another site's page can only be a screen.\n",
        Some(seat) if seat != Seat::Instructor && !SHARED.contains(&path) => "That is for the instructor.\n",
        Some(seat) => {
            request.extensions_mut().insert(seat);
            return next.run(request).await;
        }
    };
    (StatusCode::FORBIDDEN, why_not).into_response()
}
