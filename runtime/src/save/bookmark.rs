//! Places in a drama to go back to, for a search that tries many plays from each.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};

use callboard_model::{Act, Seconds};

use super::Exact;
use crate::Drama;
use crate::recording::Input;

/// A save that stays in memory, and is never written out.
#[doc(hidden)]
#[derive(Clone)]
pub struct Bookmark(Exact);

/// Something that a person at a drama can do: a player, or an operator with the story's own controls.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub enum Move {
    Act { who: String, act: Act },
    Control { id: String },
}

#[doc(hidden)]
impl Drama {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.exact())
    }

    /// The bookmark must be of the same story.
    pub fn go_back(&mut self, bookmark: &Bookmark) {
        self.resume(bookmark.0.clone());
    }

    /// The recording of this drama from its start until now, if these moves were all its inputs. Nothing is played.
    pub fn recording_of(&self, story: &str, moves: &[(Seconds, Move)]) -> String {
        let (state, page) = (self.stage.scene().state, Page::default());
        let mut blank = Self::new(self.story(), state.seed, self.director())
            .attended(state.attendance)
            .recorded(story, page.clone());
        let skip_to = |drama: &mut Self, time: Seconds| {
            drama.recorder.iter_mut().for_each(|recorder| recorder.ticks = time.ticks().0.into());
        };
        for (time, made) in moves {
            skip_to(&mut blank, *time);
            blank.record(|| match made.clone() {
                Move::Act { who, act } => Input::Act { who, act },
                Move::Control { id } => Input::Control { id },
            });
        }
        skip_to(&mut blank, self.now());
        drop(blank);
        String::from_utf8_lossy(&page.0.lock().unwrap_or_else(PoisonError::into_inner)).into_owned()
    }
}

/// A sink that can be read after its recorder has gone.
#[derive(Clone, Default)]
struct Page(Arc<Mutex<Vec<u8>>>);

impl Write for Page {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
