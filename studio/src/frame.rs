//! The `studio.frame` notification for the instructor: how things stand, and what a tab has not yet been told.

use std::collections::BTreeMap;

use callboard_runtime::{Attendance, Chronicle, Diagnostic, Mode, Note, Overview, Seconds};
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::log::{LogCursor, Mark};
use crate::session::Session;
use crate::station::{self, SideAndHealth};
use crate::timeline::seconds;

/// How much one tab has been told. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    edition: Option<u64>,
    log: LogCursor,
}

#[derive(Serialize)]
struct Notification<'a> {
    jsonrpc: &'static str,
    method: &'static str,
    params: Frame<'a>,
}

#[derive(Serialize)]
struct Frame<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    story: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<Value>,
    setup: Value,
    state: Overview,
    roster: BTreeMap<String, SideAndHealth>,
    timeline: Span<'a>,
    log: Log<'a>,
}

#[derive(Serialize)]
struct Span<'a> {
    start: Seconds,
    end: Seconds,
    playing: bool,
    speed: f64,
    marks: Vec<&'a Mark>,
    notes: Vec<&'a Note>,
}

#[derive(Serialize)]
struct Log<'a> {
    /// These take the place of all that the tab has.
    replaces: bool,
    entries: Vec<&'a RawValue>,
    /// How many came before the oldest that is kept.
    forgotten: usize,
}

/// The next frame for a tab, which has then been `told` it.
pub fn next(session: &Session<'_>, told: &mut Cursor) -> String {
    let is_new = told.edition.replace(session.edition.number) != Some(session.edition.number);
    let (timeline, clock) = (&session.timeline, session.clock);
    let story = is_new.then(|| callboard_protocol::describe(timeline.drama()));
    let log = timeline.log();
    let (replaces, news) = log.news(timeline.drama().history().now(), &mut told.log);
    let entries = news.map(|entry| &*entry.json).collect();
    let marks = log.entries().filter_map(|entry| entry.mark.as_ref()).collect();
    let notes = timeline.drama().chronicle().map(Chronicle::notes).unwrap_or_default();
    let params = Frame {
        story,
        edition: is_new.then(|| edition(session)),
        setup: setup(session),
        state: timeline.drama().overview(),
        roster: station::roster(timeline.drama().scene()),
        timeline: Span {
            start: seconds(timeline.start()),
            end: seconds(timeline.end()),
            playing: clock.is_running,
            speed: clock.speed,
            marks,
            notes: notes.into_iter().filter(|note| !note.is_taken_back).collect(),
        },
        log: Log { replaces, entries, forgotten: log.forgotten() },
    };
    // Only a map with keys that are not text could fail to be written, and there is none.
    serde_json::to_string(&Notification { jsonrpc: "2.0", method: "studio.frame", params }).unwrap_or_default()
}

fn setup(session: &Session<'_>) -> Value {
    let drama = session.timeline.drama();
    json!({
        // As text, because a JSON number cannot hold 64 bits.
        "seed": drama.seed().to_string(),
        "director": drama.director().name(),
        "directors": Mode::ALL.iter().map(|mode| mode.name()).collect::<Value>(),
        "simulated": drama.attendance() != Attendance::Host,
        "summary": drama.summary(),
        "recording": drama.is_recording(),
        "signals_to_confirm": station::signals_to_confirm(drama.story().compiled()),
    })
}

fn edition(session: &Session<'_>) -> Value {
    let mistake = |diagnostic: &Diagnostic| {
        let mut mistake = json!(diagnostic);
        mistake["text"] = diagnostic.to_string().into();
        mistake
    };
    json!({
        "watched": session.is_watching_files(),
        "number": session.edition.number,
        "unchanged": session.edition.is_unchanged,
        "changes": session.edition.changes,
        "diagnostics": session.edition.diagnostics.iter().map(mistake).collect::<Value>(),
        "failure": session.edition.failure,
    })
}
