//! The manual's words for each field, function and property, read from its tables.
//!
//! A record goes by its *holder*, which is the field that it is written in: a plot point's holder is `plot`.

use std::collections::BTreeSet;

use callboard_compiler::editor::{Symbol, is_name_letter};

/// The holder under which the manual lists the headers of a Yarn node.
pub const YARN_NODES: &str = "nodes";

/// What the rows of a table describe, which its first heading says.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Subject {
    /// The fields of the records that these fields hold.
    Fields(Vec<String>),
    Functions,
    Properties,
}

/// One row of a table.
#[derive(Debug)]
pub struct Entry {
    subject: Subject,
    pub name: String,
    /// Its first cell, which for a function shows the arguments.
    pub heading: String,
    /// In Markdown, without links.
    pub meaning: String,
    pub page: String,
}

impl Entry {
    pub fn markdown(&self) -> String {
        format!("{}\n\n{}\n\n*The manual: {}*", self.heading, self.meaning, self.page)
    }

    fn holders(&self) -> &[String] {
        if let Subject::Fields(holders) = &self.subject { holders } else { &[] }
    }
}

/// The reference tables of the manual.
#[derive(Debug, Default)]
pub struct Manual {
    entries: Vec<Entry>,
}

impl Manual {
    /// Takes in the tables of a page that are headed ``Field of `A` ``, `Function` or `Property`.
    pub fn add_page(&mut self, page: &str, markdown: &str) {
        let rows: Vec<_> = markdown.lines().map(cells).collect();
        for table in rows.split(Vec::is_empty) {
            let [headings, _rule, rows @ ..] = table else { continue };
            let subject = match headings[0].as_str() {
                "Function" => Subject::Functions,
                "Property" => Subject::Properties,
                heading if heading.starts_with("Field of") => Subject::Fields(names_in_code(heading).collect()),
                _ => continue,
            };
            for row in rows {
                let [heading, details @ .., meaning] = &row[..] else { continue };
                let details = headings[1..].iter().zip(details).map(|(what, detail)| format!("\n\n{what}: {detail}"));
                let meaning = without_links(&format!("{meaning}{}", details.collect::<String>()));
                for name in names_in_code(heading).collect::<BTreeSet<_>>() {
                    let (subject, heading, meaning) = (subject.clone(), heading.clone(), meaning.clone());
                    self.entries.push(Entry { subject, name, heading, meaning, page: page.to_owned() });
                }
            }
        }
    }

    /// The entry for a symbol of the engine's or the standard library's.
    pub(crate) fn symbol(&self, symbol: &Symbol) -> Option<&Entry> {
        let subject = match symbol {
            _ if symbol.is_callable() => Subject::Functions,
            _ if symbol.is_property() => Subject::Properties,
            _ => return None,
        };
        self.entries.iter().find(|entry| entry.name == symbol.name && entry.subject == subject)
    }

    /// The entries for the fields of the records that a field holds.
    pub(crate) fn fields_of(&self, holder: &str) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.holders().iter().any(|it| it == holder))
    }

    /// The holders whose tables may describe a record that can have these fields, likeliest first. The manual describes
    /// each sort of record once, though an option, say, can be held by many fields.
    pub(crate) fn holders_like<'m>(&'m self, holder: &'m str, fields: &BTreeSet<&str>) -> Vec<&'m str> {
        let all: BTreeSet<_> = self.entries.iter().flat_map(Entry::holders).map(String::as_str).collect();
        let shared = |other: &str| self.fields_of(other).filter(|entry| fields.contains(entry.name.as_str())).count();
        let alike = all.into_iter().map(|other| (shared(other), other)).filter(|(count, _)| count * 2 > fields.len());
        std::iter::once(holder).chain(alike.max().map(|(_, other)| other)).collect()
    }

    /// The entry for a field, from the table of the first of the holders that has one.
    pub(crate) fn field(&self, holders: &[&str], name: &str) -> Option<&Entry> {
        let listed = holders.iter().find_map(|holder| self.fields_of(holder).find(|entry| entry.name == name));
        listed.or_else(|| self.only_field_called(name))
    }

    /// A name that only one table has, as `amends` is, can mean nothing else.
    fn only_field_called(&self, name: &str) -> Option<&Entry> {
        let mut fields = self.entries.iter().filter(|entry| entry.name == name && !entry.holders().is_empty());
        fields.next().filter(|_| fields.next().is_none())
    }
}

/// The cells of a table's row. Any other line has none.
fn cells(line: &str) -> Vec<String> {
    let Some(inside) = line.trim().strip_prefix('|').and_then(|rest| rest.strip_suffix('|')) else { return Vec::new() };
    inside.replace("\\|", "\0").split('|').map(|cell| cell.trim().replace('\0', "|")).collect()
}

/// The name that each stretch of code type starts with.
fn names_in_code(cell: &str) -> impl Iterator<Item = String> {
    let code = cell.split(if cell.starts_with("``") { "``" } else { "`" }).skip(1).step_by(2);
    code.filter_map(|code| code.trim_start().split(|letter| !is_name_letter(letter)).next()).map(String::from)
}

/// The links lead to pages that an editor does not have, so only their words are kept.
fn without_links(mut markdown: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = markdown.split_once("](") {
        let (earlier, words) = before.rsplit_once('[').unwrap_or((before, ""));
        plain.extend([earlier, words]);
        markdown = after.split_once(')').map_or("", |(_, rest)| rest);
    }
    plain + markdown
}
