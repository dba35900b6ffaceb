//! A recording that is kept in memory, and goes on across reloads of its page.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use callboard_runtime::RecordingSink;
use serde_json::{Value, json};

/// Its clones share one recording.
#[derive(Clone)]
pub struct MemoryRecording(Arc<Mutex<Recorded>>);

#[derive(Default)]
struct Recorded {
    /// Every line but the last, which ends it.
    lines: String,
    /// The ticks that earlier pages recorded. This page's recorder counts from 0.
    ticks_before: u64,
    /// The ticks of all of them.
    ticks: u64,
}

impl MemoryRecording {
    /// One that goes on from an earlier page's recording, which may be empty.
    pub fn after(earlier: &str) -> Self {
        let (lines, end) = earlier.trim_end().rsplit_once('\n').unwrap_or_default();
        let ticks = ticks_of(&serde_json::from_str(end).unwrap_or_default());
        Self(Arc::new(Mutex::new(Recorded { lines: format!("{lines}\n"), ticks_before: ticks, ticks })))
    }

    /// The whole recording until now.
    pub fn text(&self) -> String {
        let recorded = self.recorded();
        format!("{}{}\n", recorded.lines, json!({"at": recorded.ticks, "input": "end"}))
    }

    fn recorded(&self) -> MutexGuard<'_, Recorded> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl RecordingSink for MemoryRecording {
    fn append(&mut self, lines: &str, stopgap: &str) -> io::Result<()> {
        let mut recorded = self.recorded();
        for line in lines.split_inclusive('\n') {
            let mut entry: Value = serde_json::from_str(line)?;
            if entry.get("at").is_some() {
                entry["at"] = (recorded.ticks_before + ticks_of(&entry)).into();
                recorded.lines.push_str(&format!("{entry}\n"));
            } else if !recorded.lines.starts_with(line) {
                // Under another heading, the earlier inputs were for another edition of the story.
                *recorded = Recorded { lines: line.to_owned(), ..Recorded::default() };
            }
        }
        recorded.ticks = recorded.ticks_before + ticks_of(&serde_json::from_str(stopgap)?);
        Ok(())
    }

    fn finish(&mut self, _line: &str) -> io::Result<()> {
        Ok(())
    }
}

fn ticks_of(entry: &Value) -> u64 {
    entry["at"].as_u64().unwrap_or_default()
}
