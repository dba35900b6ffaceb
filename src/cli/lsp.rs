//! `callboard lsp`: the language server, on standard input and output.

use std::io;

use callboard_lsp::Manual;
use clap::Args;
use rust_embed::Embed;

use crate::failure::Failure;

/// The manual, whose tables give the words that an editor shows for each field and function.
#[derive(Embed)]
#[folder = "docs"]
#[include = "*.md"]
struct Pages;

#[derive(Debug, Args)]
pub struct Arguments {
    /// Accepted because some editors add it. There is no other way to connect
    #[arg(long, hide = true)]
    stdio: bool,
}

pub fn lsp(_: &Arguments) -> Result<(), Failure> {
    let mut manual = Manual::default();
    for name in Pages::iter() {
        let page = Pages::get(&name).map(|page| page.data).unwrap_or_default();
        manual.add_page(&format!("docs/{name}"), &String::from_utf8_lossy(&page));
    }
    let was_shut_down = callboard_lsp::serve(io::stdin().lock(), io::stdout(), &callboard::BuiltIn, &manual)?;
    // The protocol asks for a failure if the editor leaves without a `shutdown`.
    if was_shut_down { Ok(()) } else { Err(Failure::Reported) }
}
