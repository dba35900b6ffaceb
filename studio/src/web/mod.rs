//! The web server: the page's files, its socket, and the beat that moves the clock.

mod guard;
mod page;
mod protocol_socket;
mod review;
mod seating;
mod socket;

use std::io;
use std::net::TcpListener;

use axum::middleware::from_fn_with_state;
use axum::routing::get;
use axum::serve::ListenerExt;
use axum::{Extension, Router};
use tokio::time::{MissedTickBehavior, interval};

use crate::clock::BEAT;
use crate::desk::Desk;
use crate::seats::register::Register;
pub use guard::{Origin, Sites};
pub use protocol_socket::ProtocolSocket;

/// Serves until the session stops taking jobs. Any socket that is still open then is simply dropped.
pub fn serve(listener: TcpListener, desk: Desk, sites: Sites, register: Register) -> io::Result<()> {
    let routes = Router::new()
        .route("/socket", get(socket::accept))
        .route("/review", get(review::page))
        .route("/review.csv", get(review::spreadsheet))
        .fallback(get(page::file))
        // The last of these runs first, and they guard only the routes above them.
        .layer(Extension(register.clone()))
        .layer(from_fn_with_state(register, seating::seat))
        .layer(from_fn_with_state(sites, guard::admit))
        .with_state(desk.clone());
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // A reply and the frame after it are two small writes, and the second must not wait for the first's receipt.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::select! {
            outcome = axum::serve(listener, routes) => outcome,
            () = keep_time(&desk) => Ok(()),
        }
    })
}

async fn keep_time(desk: &Desk) {
    let mut beats = interval(BEAT);
    beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
    while desk.ask(|session| session.beat()).await.is_some() {
        beats.tick().await;
    }
}
