//! What the fuzz targets share.

use std::borrow::Cow;

use callboard_runtime::{Check, Drama, Library, Mode, Seconds, Source, Story};

/// A fuzzer's input as files: a main one and, after a form feed, a second that answers to every other name.
pub struct Files<'a> {
    name: &'static str,
    main: &'a [u8],
    other: Option<&'a [u8]>,
}

impl<'a> Files<'a> {
    pub fn split(name: &'static str, input: &'a [u8]) -> Self {
        let mut parts = input.splitn(2, |&byte| byte == b'\x0c');
        Self { name, main: parts.next().unwrap_or_default(), other: parts.next() }
    }

    pub fn pair(name: &'static str, main: &'a [u8], other: &'a [u8]) -> Self {
        Self { name, main, other: Some(other) }
    }

    fn source(&self) -> Source {
        Source::BuiltIn(self.name.into())
    }

    /// Checks them, and holds every diagnostic to having a place.
    pub fn check(&self) -> Check {
        let check = Check::of(&self.source(), self);
        for diagnostic in &check.diagnostics {
            assert!(diagnostic.line > 0 && diagnostic.column > 0 && !diagnostic.file.is_empty(), "{diagnostic}");
        }
        check
    }

    /// Plays the opening, since whatever compiles must also run.
    pub fn play(&self) {
        Drama::new(&self.compile(), 1, Mode::Timer).step(Seconds(6.0)).expect("the step is short");
    }

    pub fn compile(&self) -> Story {
        Story::compile(&self.source(), self).expect("it has been checked")
    }
}

impl Library for Files<'_> {
    fn read(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        let file = if path == self.name { Some(self.main) } else { self.other };
        file.map(|bytes| bytes.to_vec().into())
    }
}
