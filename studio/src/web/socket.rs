//! One tab's WebSocket. While it is slow to read, only this task waits, and the changes that it misses become one frame.

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use callboard_protocol::{Server, envelope};

use crate::desk::Desk;
use crate::frame::{self, Cursor};
use crate::methods::Caller;
use crate::seats;
use crate::seats::frame::SeatCursor;
use crate::seats::register::{Register, Seat};
use crate::session::Session;

/// The largest message from a seat that is not the instructor's, in bytes. The longest command fits.
const SEATS_MESSAGE_LIMIT: usize = 16 << 10;

struct Tab {
    socket: WebSocket,
    desk: Desk,
    seat: Seat,
    register: Register,
    /// None until it asks for frames.
    told: Option<Told>,
}

enum Told {
    Instructor(Cursor),
    Other(Seat, Box<SeatCursor>),
}

impl Told {
    fn nothing(seat: &Seat) -> Self {
        match seat {
            Seat::Instructor => Self::Instructor(Cursor::default()),
            other => Self::Other(other.clone(), Box::default()),
        }
    }

    fn next_frame(&mut self, session: &Session<'_>) -> Option<String> {
        match self {
            Self::Instructor(told) => Some(frame::next(session, told)),
            Self::Other(seat, told) => seats::frame::next(session, seat, told),
        }
    }
}

pub async fn accept(
    State(desk): State<Desk>,
    Extension(seat): Extension<Seat>,
    Extension(register): Extension<Register>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let limit = if seat == Seat::Instructor { Server::LOAD_LIMIT } else { SEATS_MESSAGE_LIMIT };
    upgrade.max_message_size(limit).max_frame_size(limit).on_upgrade(async |socket| {
        let mut tab = Tab { socket, desk, seat, register, told: None };
        tab.register.note_arrival(&tab.seat);
        tab.announce().await;
        while tab.attend().await.is_some() {}
        tab.register.note_departure(&tab.seat);
        tab.announce().await;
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

    /// Has the instructor's page look again at which seats are taken.
    async fn announce(&mut self) -> Option<()> {
        if self.seat == Seat::Instructor { Some(()) } else { self.desk.ask(|session| session.note_change()).await }
    }

    async fn answer(&mut self, message: Bytes) -> Option<()> {
        let (seat, register) = (self.seat.clone(), self.register.clone());
        let answer = self.desk.ask(move |session| {
            let mut caller = Caller { session, seat: &seat, register: &register, is_watching: false };
            let reply = envelope::answer(&message, |method, params| caller.call(method, params));
            (reply, caller.is_watching)
        });
        let (reply, starts_watching) = answer.await?;
        if let Some(reply) = reply {
            self.socket.send(reply.into()).await.ok()?;
        }
        if starts_watching {
            self.told = Some(Told::nothing(&self.seat));
            self.send_frame().await?;
        }
        Some(())
    }

    async fn send_frame(&mut self) -> Option<()> {
        let mut told = self.told.take()?;
        let (frame, told) = self.desk.ask(move |session| (told.next_frame(session), told)).await?;
        self.told = Some(told);
        if let Some(frame) = frame {
            self.socket.send(frame.into()).await.ok()?;
        }
        Some(())
    }
}
