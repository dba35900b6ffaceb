//! What the benchmarks share: the clock, and the built-in stories as the engine holds them.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use callboard_compiler::{Library, Source};
use callboard_director::{Mode, Stage};
use callboard_model::{State, Story};

/// The story that is measured.
pub const STORY: &str = include_str!("../../stories/default.txt").trim_ascii();

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

struct Repository;

impl Library for Repository {
    fn read(&self, path: &str) -> Option<Cow<'static, [u8]>> {
        std::fs::read(repository().join(path)).ok().map(Into::into)
    }
}

pub fn compile(source: &Source) -> Arc<Story> {
    let compiled = callboard_compiler::compile(source, &Repository);
    Arc::new(compiled.story.unwrap_or_else(|| panic!("{}", compiled.diagnostics[0])))
}

pub fn built_in(name: &str) -> Arc<Story> {
    compile(&Source::BuiltIn(format!("stories/{name}/story.ron")))
}

/// The state after each of several spells of so many seconds, under the timer and with a player who does nothing.
pub fn moments(story: &Arc<Story>, count: usize, seconds: usize) -> Vec<State> {
    let mut stage = Stage::new(story.clone(), 1, Mode::Timer);
    let moment = |_| {
        (0..seconds * 10).for_each(|_| stage.tick());
        stage.scene().state.clone()
    };
    (0..count).map(moment).collect()
}

/// What some work gives, and how many seconds it takes.
#[allow(clippy::disallowed_methods, reason = "a benchmark reads the clock")]
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}
