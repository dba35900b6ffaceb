//! One tab's WebSocket. While it is slow to read, only this task waits, and the changes that it misses become one frame.

use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use callboard_protocol::{Server, envelope};

use crate::desk::Desk;
use crate::frame::{self, Cursor};
use crate::methods::Caller;

struct Tab {
    socket: WebSocket,
    desk: Desk,
    /// None until it asks for frames.
    told: Option<Cursor>,
}

pub async fn accept(State(desk): State<Desk>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(Server::LOAD_LIMIT).max_frame_size(Server::LOAD_LIMIT).on_upgrade(async |socket| {
        let mut tab = Tab { socket, desk, told: None };
        while tab.attend().await.is_some() {}
    })
}

/// Each of these gives None once the tab or the studio has closed.
impl Tab {
    async fn attend(&mut self) -> Option<()> {
        tokio::select! {
            message = self.socket.recv() => match message?.ok()? {
                message @ (Message::Text(_) | Message::Binary(_)) => self.answer(message.into_data()).await,
                Message::Ping(_) | Message::Pong(_) | Message::Close(_) => Some(()),
            },
            change = self.desk.changed(), if self.told.is_some() => {
                change?;
                self.send_frame().await
            }
        }
    }

    async fn answer(&mut self, message: Bytes) -> Option<()> {
        let answer = self.desk.ask(move |session| {
            let mut caller = Caller { session, is_watching: false };
            let reply = envelope::answer(&message, |method, params| caller.call(method, params));
            (reply, caller.is_watching)
        });
        let (reply, starts_watching) = answer.await?;
        if let Some(reply) = reply {
            self.socket.send(reply.into()).await.ok()?;
        }
        if starts_watching {
            self.told = None;
            self.send_frame().await?;
        }
        Some(())
    }

    async fn send_frame(&mut self) -> Option<()> {
        let told = self.told.unwrap_or_default();
        let (frame, told) = self.desk.ask(move |session| frame::next(session, told)).await?;
        self.told = Some(told);
        self.socket.send(frame.into()).await.ok()
    }
}
