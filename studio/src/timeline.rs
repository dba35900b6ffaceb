//! The past of a play, in chapters: a save to start from, and the inputs that followed it.
//!
//! A drama is deterministic, so any tick can be had again by loading its chapter's save and giving the same inputs.

use std::collections::VecDeque;
use std::rc::Rc;

use serde_json::Value;

use crate::log::Entry;

/// Story time, in tenths of a second.
pub type Tick = u32;

/// The longest chapter, which bounds how much a rewind has to play again.
const CHAPTER_TICKS: Tick = 200;
/// The bytes of inputs and entries that fill a chapter, even if no time passes.
const CHAPTER_BYTES: usize = 1 << 20;
/// The bytes that are kept. Beyond this, the oldest chapters are forgotten.
const BUDGET: usize = 64 << 20;

#[derive(Clone, Debug)]
pub struct Chapter {
    pub starts: Tick,
    /// None at the story's opening, which is played anew so that an edit to it shows.
    pub save: Option<Rc<str>>,
    pub inputs: Vec<Input>,
    entries: Vec<Entry>,
    /// The size of its inputs and entries.
    bytes: usize,
}

/// A call of the protocol that changed the drama.
#[derive(Clone, Debug)]
pub struct Input {
    pub given: Tick,
    pub method: String,
    /// As text, whose size is known.
    params: String,
}

/// Chapters are shared, so a copy is cheap.
#[derive(Clone, Debug)]
pub struct Timeline {
    closed: VecDeque<Rc<Chapter>>,
    open: Chapter,
    /// How many entries went with the chapters that have been forgotten.
    forgotten: usize,
}

impl Input {
    pub fn params(&self) -> Value {
        serde_json::from_str(&self.params).unwrap_or_default()
    }
}

impl Chapter {
    fn new(starts: Tick, save: Option<Rc<str>>) -> Self {
        Self { starts, save, inputs: Vec::new(), entries: Vec::new(), bytes: 0 }
    }

    fn size(&self) -> usize {
        self.bytes + self.save.as_deref().map_or(0, str::len)
    }
}

impl Timeline {
    pub fn new(starts: Tick, save: Option<String>) -> Self {
        Self { closed: VecDeque::new(), open: Chapter::new(starts, save.map(Rc::from)), forgotten: 0 }
    }

    fn chapters(&self) -> impl Iterator<Item = &Chapter> {
        self.closed.iter().map(Rc::as_ref).chain([&self.open])
    }

    /// The earliest tick that can be gone back to.
    pub fn starts(&self) -> Tick {
        self.closed.front().map_or(self.open.starts, |first| first.starts)
    }

    /// The chapter that is being played.
    pub fn latest(&self) -> &Chapter {
        &self.open
    }

    /// Whether nothing has been done since the story's opening.
    pub fn is_untouched(&self) -> bool {
        self.closed.is_empty() && self.open.save.is_none() && self.open.inputs.is_empty()
    }

    pub fn add_input(&mut self, now: Tick, method: &str, params: &Value) {
        let input = Input { given: now, method: method.to_owned(), params: params.to_string() };
        self.open.bytes += size_of::<Input>() + input.method.len() + input.params.len();
        self.open.inputs.push(input);
    }

    pub fn add_entry(&mut self, entry: Entry) {
        self.open.bytes += entry.json.get().len();
        self.open.entries.push(entry);
    }

    pub fn is_chapter_full(&self, now: Tick) -> bool {
        now >= self.open.starts.saturating_add(CHAPTER_TICKS) || self.open.bytes >= CHAPTER_BYTES
    }

    pub fn begin_chapter(&mut self, now: Tick, save: String) {
        self.closed.push_back(Rc::new(std::mem::replace(&mut self.open, Chapter::new(now, Some(save.into())))));
        let mut size: usize = self.chapters().map(Chapter::size).sum();
        while size > BUDGET
            && let Some(oldest) = self.closed.pop_front()
        {
            size -= oldest.size();
            self.forgotten += oldest.entries.len();
        }
    }

    /// The chapter that leads up to a tick, and the timeline as it was when that chapter began.
    pub fn before(&self, tick: Tick) -> (&Chapter, Self) {
        let index = self.chapters().skip(1).take_while(|chapter| chapter.starts < tick).count();
        let chapter = self.closed.get(index).map_or(&self.open, Rc::as_ref);
        let closed = self.closed.iter().take(index).cloned().collect();
        (chapter, Self { closed, open: Chapter::new(chapter.starts, chapter.save.clone()), forgotten: self.forgotten })
    }

    /// How many entries there have ever been.
    pub fn entry_count(&self) -> usize {
        self.forgotten + self.chapters().map(|chapter| chapter.entries.len()).sum::<usize>()
    }

    /// The entries that are still kept, leaving out the first `count` that there ever were.
    pub fn entries_after(&self, count: usize) -> impl Iterator<Item = &Entry> {
        self.chapters().flat_map(|chapter| &chapter.entries).skip(count.saturating_sub(self.forgotten))
    }
}

#[cfg(test)]
mod tests {
    use callboard_runtime::Seconds;

    use super::*;

    #[test]
    fn the_oldest_chapters_are_forgotten_to_stay_within_the_budget() {
        let mut timeline = Timeline::new(0, None);
        for chapter in 1..=100 {
            timeline.add_entry(Entry::note(Seconds(0.0), "control", "", &chapter.to_string()).unwrap());
            timeline.begin_chapter(chapter * CHAPTER_TICKS, "x".repeat(BUDGET / 10));
            assert!(timeline.chapters().map(Chapter::size).sum::<usize>() <= BUDGET);
        }
        assert_eq!(timeline.starts(), 92 * CHAPTER_TICKS);
        assert_eq!(timeline.before(0).0.starts, timeline.starts());
        assert_eq!((timeline.entry_count(), timeline.entries_after(0).count()), (100, 8));
        assert!(timeline.entries_after(99).next().unwrap().json.get().contains(r#""words":"100""#));
    }
}
