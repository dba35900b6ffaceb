mod figures;
mod guesser;
mod seat;
mod sleuth;

use std::sync::LazyLock;

use callboard::Story;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/stories/haunt");
static HAUNT: LazyLock<Story> = LazyLock::new(|| callboard::load(FOLDER).unwrap_or_else(|error| panic!("{error}")));
