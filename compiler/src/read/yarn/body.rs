//! Nesting a node's lines: options by their indentation, and blocks by the commands that open and close them.

use super::cursor::Cursor;
use super::syntax::{Item, Statement, StatementKind};
use crate::diagnostic::Report;

/// How deeply options and blocks may be nested.
const DEPTH_LIMIT: usize = 48;
/// The columns that a tab counts for.
const TAB: usize = 8;

/// A line with something on it besides a comment.
#[derive(Clone, Copy)]
struct Row<'a> {
    cursor: Cursor<'a>,
    indent: usize,
    /// A blank line ends a run of options, so that two menus can follow one another.
    follows_blank: bool,
}

/// Reads the lines between a node's `---` and its `===`.
pub fn read(lines: &[Cursor<'_>], report: &Report) -> Vec<Statement> {
    let (mut rows, mut follows_blank) = (Vec::new(), false);
    for &(mut cursor) in lines {
        let indent = indentation(&mut cursor);
        if cursor.is_at_end() {
            follows_blank |= cursor.rest.is_empty();
        } else {
            rows.push(Row { cursor, indent, follows_blank: std::mem::take(&mut follows_blank) });
        }
    }
    refuse_empty_indentation(lines, report);
    let mut reader = BodyReader { rows: &rows, depth: 0, report };
    let mut statements = reader.block(0);
    while let Some(stray) = reader.take_row() {
        let word = stray.cursor.closer().unwrap_or_default();
        let opener = match word {
            "endonce" => "once",
            "case" | "endenum" => "enum",
            _ => "if",
        };
        report.error(stray.cursor.span_ahead(), format!("this `<<{word}>>` has no `<<{opener}>>` before it"));
        statements.extend(reader.block(0));
    }
    statements
}

fn indentation(cursor: &mut Cursor<'_>) -> usize {
    cursor.take_while(char::is_whitespace).chars().map(|space| if space == '\t' { TAB } else { 1 }).sum()
}

/// Yarn Spinner refuses a node that ends with an option and an indented line of nothing.
fn refuse_empty_indentation(lines: &[Cursor<'_>], report: &Report) {
    let &[.., mut option, mut last] = lines else { return };
    let start = last.at;
    if indentation(&mut last) > indentation(&mut option) && last.rest.is_empty() && option.accept("->") {
        let hint = "write what follows the option, or take out the spaces";
        report.error_with(last.span_from(start), "this line is indented under an option, but has nothing on it", hint);
    }
}

struct BodyReader<'r, 'a> {
    rows: &'r [Row<'a>],
    depth: usize,
    report: &'r Report,
}

impl<'a> BodyReader<'_, 'a> {
    fn take_row(&mut self) -> Option<Row<'a>> {
        self.take_row_if(|_| true)
    }

    fn take_row_if(&mut self, test: impl FnOnce(&Row<'a>) -> bool) -> Option<Row<'a>> {
        let (&row, rest) = self.rows.split_first().filter(|(row, _)| test(row))?;
        self.rows = rest;
        Some(row)
    }

    /// Statements, as far as one that is indented less than this, or a command that closes a block.
    fn block(&mut self, indent: usize) -> Vec<Statement> {
        let mut statements = Vec::new();
        self.depth += 1;
        while let Some(row) = self.take_row_if(|row| row.indent >= indent && row.cursor.closer().is_none()) {
            let span = row.cursor.span_ahead();
            if self.depth > DEPTH_LIMIT {
                let hint = "move some of it to a node of its own";
                self.report.error_with(span, format!("this is nested more than {DEPTH_LIMIT} deep"), hint);
                self.rows = &[];
                break;
            }
            statements.extend(self.statement(row, indent).map(|kind| Statement { span, kind }));
        }
        self.depth -= 1;
        statements
    }

    fn statement(&mut self, mut row: Row<'a>, indent: usize) -> Option<StatementKind> {
        match row.cursor.keyword() {
            _ if row.cursor.rest.starts_with("->") => Some(StatementKind::Options(self.items(row, "->", indent))),
            _ if row.cursor.rest.starts_with("=>") => Some(StatementKind::LineGroup(self.items(row, "=>", indent))),
            Some(keyword @ ("if" | "once")) => self.branches(row, keyword, indent),
            Some("enum") => self.enumeration(row),
            _ if row.cursor.rest.starts_with("<<") => row.cursor.simple_command(),
            _ => row.cursor.line().map(StatementKind::Line),
        }
    }

    fn items(&mut self, first: Row<'a>, arrow: &str, indent: usize) -> Vec<Item> {
        let (mut items, mut next) = (Vec::new(), Some(first));
        while let Some(mut row) = next {
            row.cursor.accept(arrow);
            let line = row.cursor.line();
            let body = self.block(row.indent + 1);
            items.extend(line.map(|line| Item { line, body }));
            next = self
                .take_row_if(|row| row.indent >= indent && !row.follows_blank && row.cursor.rest.starts_with(arrow));
        }
        items
    }

    fn branches(&mut self, first: Row<'a>, opener: &str, indent: usize) -> Option<StatementKind> {
        let (mut branches, mut row, mut keyword) = (Vec::new(), first, opener);
        let end = format!("end{opener}");
        loop {
            let condition = row.cursor.branch_condition(keyword);
            let has_ended_choosing = keyword == "else" && condition.is_some();
            let body = self.block(indent);
            branches.extend(condition.map(|condition| (condition, body)));
            let is_its_own = |word: &str| word == end || word == "else" || (word == "elseif" && opener == "if");
            let Some(next) = self.take_row_if(|row| row.cursor.closer().is_some_and(is_its_own)) else {
                let hint = (indent > 0).then_some("under an option, all of a block must be indented");
                return first.cursor.fail(
                    first.cursor.span_ahead(),
                    format!("this `<<{opener}>>` has no `<<{end}>>`"),
                    hint,
                );
            };
            (row, keyword) = (next, next.cursor.closer()?);
            if keyword == end {
                return row.cursor.after_keyword(|_| Some(StatementKind::Branches(branches)));
            }
            if has_ended_choosing {
                self.report.error(row.cursor.span_ahead(), format!("only `<<{end}>>` can come after `<<else>>`"));
            }
        }
    }

    fn enumeration(&mut self, first: Row<'a>) -> Option<StatementKind> {
        let name = first.cursor.after_keyword(|cursor| cursor.name("the enum's name"));
        let mut cases = Vec::new();
        while let Some(row) = self.take_row_if(|row| row.cursor.closer() == Some("case")) {
            cases.extend(row.cursor.enum_case());
        }
        let Some(last) = self.take_row_if(|row| row.cursor.closer() == Some("endenum")) else {
            let hint = "only `<<case>>` lines can come before it";
            return first.cursor.fail(first.cursor.span_ahead(), "this `<<enum>>` has no `<<endenum>>`", hint);
        };
        last.cursor.after_keyword(|_| Some(StatementKind::Enum { name: name?, cases }))
    }
}
