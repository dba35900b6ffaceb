//! `serve --listen`: the bare protocol on a WebSocket, behind the studio's guards.

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use callboard_protocol::Server;
use tokio::sync::{mpsc, oneshot};

use super::guard::{self, Origin, Sites};

/// How long to wait for a message before looking for a signal.
const PATIENCE: Duration = Duration::from_millis(100);

/// Where every connection sends its messages, each with a way to reply.
type Inbox = mpsc::Sender<(Bytes, oneshot::Sender<Option<String>>)>;

/// A port on loopback, at which any number of clients can reach one drama.
#[derive(Debug)]
pub struct ProtocolSocket {
    listener: TcpListener,
    address: SocketAddr,
    allowed: Option<Origin>,
}

impl ProtocolSocket {
    /// Listens on loopback. Port 0 asks for any that is free. No web page can connect but those of `allowed`.
    ///
    /// # Errors
    /// If the port cannot be had.
    pub fn bind(port: u16, allowed: Option<Origin>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { address: listener.local_addr()?, listener, allowed })
    }

    /// Where a client connects.
    pub fn address(&self) -> String {
        format!("ws://{}/", self.address)
    }

    /// Answers messages one at a time, until `stop` is set.
    ///
    /// # Errors
    /// If the server cannot start.
    pub fn run(self, mut answer: impl FnMut(&[u8]) -> Option<String>, stop: &AtomicBool) -> io::Result<()> {
        let (inbox, mut messages): (Inbox, _) = mpsc::channel(1);
        let sites = Sites { address: self.address.ip(), allowed: self.allowed };
        let routes = Router::new()
            .route("/", get(accept))
            .layer(axum::middleware::from_fn_with_state(sites, guard::admit))
            .with_state(inbox);
        let answer_until_stopped = async {
            while !stop.load(Ordering::Relaxed) {
                if let Ok(Some((message, reply))) = tokio::time::timeout(PATIENCE, messages.recv()).await {
                    // A client may have gone without waiting for its reply.
                    let _ = reply.send(answer(&message));
                }
            }
        };
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener =
                tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
            tokio::select! {
                outcome = axum::serve(listener, routes) => outcome,
                () = answer_until_stopped => Ok(()),
            }
        })
    }
}

async fn accept(State(inbox): State<Inbox>, upgrade: WebSocketUpgrade) -> Response {
    upgrade
        .max_message_size(Server::LOAD_LIMIT)
        .max_frame_size(Server::LOAD_LIMIT)
        .on_upgrade(async move |mut socket| while relay(&mut socket, &inbox).await.is_some() {})
}

/// Passes on one message, and sends back its reply. Gives None once the client or the server has closed.
async fn relay(socket: &mut WebSocket, inbox: &Inbox) -> Option<()> {
    if let message @ (Message::Text(_) | Message::Binary(_)) = socket.recv().await?.ok()? {
        let (sender, reply) = oneshot::channel();
        inbox.send((message.into_data(), sender)).await.ok()?;
        if let Some(reply) = reply.await.ok()? {
            socket.send(reply.into()).await.ok()?;
        }
    }
    Some(())
}
