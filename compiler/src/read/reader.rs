//! How story and script files are parsed.

use std::sync::Arc;

use super::scripts::{Function, parse_functions};
use super::yarn::{self, WrittenNode};
use super::{Node, parse};
use crate::diagnostic::Report;

/// A way of parsing one of the report's files. An editor has its own, which goes on past mistakes of syntax. Since the
/// loader knows only this trait, a program with no editor does not carry that code.
pub trait Reader {
    /// The top record of a `.ron` file.
    fn sections(&self, file: usize, report: &Report) -> Option<Arc<Node>>;

    /// The functions of a `.rhai` file.
    fn functions(&self, file: usize, report: &Report) -> Vec<Function>;

    /// The nodes of a `.yarn` file.
    fn dialogue(&self, file: usize, report: &Report) -> Vec<WrittenNode>;
}

/// Gives up on a file at its first mistake of syntax.
pub struct StrictReader;

impl Reader for StrictReader {
    fn sections(&self, file: usize, report: &Report) -> Option<Arc<Node>> {
        parse::parse(file, report).map(Arc::new)
    }

    fn functions(&self, file: usize, report: &Report) -> Vec<Function> {
        parse_functions(file, report)
    }

    fn dialogue(&self, file: usize, report: &Report) -> Vec<WrittenNode> {
        yarn::read(file, report)
    }
}
