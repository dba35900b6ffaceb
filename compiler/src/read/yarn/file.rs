//! Splitting a Yarn file into nodes, and reading their headers.

use super::body;
use super::cursor::Cursor;
use super::syntax::{Condition, WrittenNode};
use crate::diagnostic::{Report, Span};
use crate::read::Text;

/// Reads the nodes of one of the report's files.
pub fn read(file: usize, report: &Report) -> Vec<WrittenNode> {
    let text = report.text_of(file);
    let lines: Vec<_> = text.lines().map(|line| Cursor::new(file, &text, line, report)).collect();
    let mut nodes = Vec::new();
    for lines in lines.split_inclusive(|line| is_marker(*line, "===")) {
        nodes.extend(node(lines, report));
    }
    if nodes.is_empty() && !report.has_errors() {
        report.error_with(Span::start_of(file), "this file has no nodes", "a node begins with `title:`");
    }
    nodes
}

fn is_marker(mut line: Cursor<'_>, marker: &str) -> bool {
    line.accept(marker) && line.is_at_end()
}

/// Reads the lines from the end of one node to the end of the next. After a file's last node, they may hold none.
fn node(lines: &[Cursor<'_>], report: &Report) -> Option<WrittenNode> {
    // A tag on a line of its own is about the whole file.
    let has_content = |&(mut line): &Cursor<'_>| !line.is_at_end() && !line.accept("#");
    let lines = &lines[lines.iter().position(has_content)?..];
    let first = lines[0];
    let Some(divider) = lines.iter().position(|line| is_marker(*line, "---")) else {
        let hint = "a node is its headers, such as `title: Start`, then `---`, its lines, and `===`";
        return first.fail(first.span_ahead(), "this node has no `---`", hint);
    };
    let (headers, mut rest) = (&lines[..divider], &lines[divider + 1..]);
    let is_ended = rest.split_off_last().is_some_and(|last| is_marker(*last, "==="));
    if !is_ended || rest.iter().any(|line| is_marker(*line, "---")) {
        return first.fail(first.span_ahead(), "this node has no `===`", "put one after its last line");
    }
    let mut node = WrittenNode { body: body::read(rest, report), ..WrittenNode::default() };
    let faults = headers.iter().filter(|line| has_content(line) && header(**line, &mut node).is_none()).count();
    if node.title.value.is_empty() && faults == 0 {
        report.error_with(first.span_ahead(), "this node has no title", "write `title:` and a name before its `---`");
    }
    Some(node)
}

/// Headers that are not named here are for editors and games, and are passed over.
fn header(mut line: Cursor<'_>, node: &mut WrittenNode) -> Option<()> {
    let key = line.name("a header, such as `title: Start`")?;
    line.expect(":")?;
    match key.value.as_str() {
        "title" if !node.title.value.is_empty() => {
            return line.fail(key.span, "this node has two titles", None::<&str>);
        }
        "title" => {
            node.title = line.name("a title")?;
            if !line.is_at_end() {
                let message = "a title can have only letters, digits and underscores";
                return line.fail(line.span_ahead(), message, "write an underscore in place of a space or a dot");
            }
        }
        "subtitle" => node.subtitle = items(line).into_iter().next(),
        "when" => {
            let always = Condition { span: line.span_ahead(), is_once: false, test: None };
            node.when.push(if line.accept_word("always") { always } else { line.condition()? });
            if !line.is_at_end() {
                return line.unexpected("the end of the line");
            }
        }
        "with" => node.with.extend(some_items(line)?),
        "ask" => node.ask.extend(some_items(line)?),
        "tell" => node.tell.extend(some_items(line)?),
        _ => {}
    }
    Some(())
}

fn some_items(line: Cursor<'_>) -> Option<Vec<Text>> {
    let items = items(line);
    if items.is_empty() { line.unexpected("a name") } else { Some(items) }
}

/// The rest of a line, split at its commas.
fn items(mut line: Cursor<'_>) -> Vec<Text> {
    line.rest = line.rest.split("//").next().unwrap_or_default();
    let mut items = Vec::new();
    while !line.is_at_end() {
        let start = line.at;
        let length = line.rest.split(',').next().unwrap_or_default().trim_end().len();
        let value = line.take(length).to_owned();
        items.extend((length > 0).then(|| Text { value, span: line.span_from(start) }));
        line.accept(",");
    }
    items
}
