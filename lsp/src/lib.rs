//! Callboard's language server, for story, script and Yarn files. This crate is internal: use `callboard lsp`.
//!
//! One thread reads the editor's messages, and answers from the text as it now is and from the last compile. Another
//! compiles. So a request waits for a compile only if it is a rename, or if its file has never been compiled.
//!
//! | Modules | Job |
//! |---|---|
//! | `wire`, `uri`, `text` | The protocol's messages, addresses and positions |
//! | `documents`, `owners` | The editor's unsaved text, and finding the stories that a file belongs to |
//! | `story`, `slots`, `manual`, `copies` | What is known: from a compile, from the manual, and of the standard library |
//! | `cursor`, `script_cursor`, `query` | What the cursor is on |
//! | `completion`, `hover`, `navigation`, `outline`, `rename`, `diagnostics` | The features |
//! | `server`, `checker`, `shared`, `requests` | The two threads, what they share, and which feature answers which request |

mod checker;
mod completion;
mod copies;
mod cursor;
mod diagnostics;
mod documents;
mod hover;
mod manual;
mod navigation;
mod outline;
mod owners;
mod query;
mod rename;
mod requests;
mod script_cursor;
mod server;
mod shared;
mod slots;
mod story;
mod text;
mod uri;
mod wire;

pub use manual::Manual;
pub use server::serve;
