//! The manual's words for each field, function and property, read from its tables.

use std::collections::BTreeSet;

use callboard_compiler::editor::is_name_letter;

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
    pub(crate) fn symbol(&self, section: &str, name: &str) -> Option<&Entry> {
        let subject = match section {
            "functions" | "operators" | "actions" => Subject::Functions,
            "properties" | "drives" => Subject::Properties,
            _ => return None,
        };
        self.entries.iter().find(|entry| entry.name == name && entry.subject == subject)
    }

    pub(crate) fn fields_of<'m>(&'m self, holder: &'m str) -> impl Iterator<Item = &'m str> {
        let entries = self.entries.iter().filter(move |entry| entry.holders().iter().any(|it| it == holder));
        entries.map(|entry| entry.name.as_str())
    }

    /// The holders whose tables may describe a record that can have these fields, likeliest first. The manual describes
    /// each sort of record once, though an option, say, can be held by many fields.
    pub(crate) fn holders_like<'m>(&'m self, holder: &'m str, fields: &BTreeSet<&str>) -> Vec<&'m str> {
        let all: BTreeSet<_> = self.entries.iter().flat_map(Entry::holders).map(String::as_str).collect();
        let shared = |other: &str| self.fields_of(other).filter(|field| fields.contains(field)).count();
        let alike = all.into_iter().map(|other| (shared(other), other)).filter(|(count, _)| count * 2 > fields.len());
        std::iter::once(holder).chain(alike.max().map(|(_, other)| other)).collect()
    }

    pub(crate) fn field(&self, holders: &[&str], name: &str) -> Option<&Entry> {
        let of = |holder: &&str| {
            self.entries.iter().find(|entry| entry.name == name && entry.holders().iter().any(|it| it == holder))
        };
        // A name that only one table has, as `amends` is, can mean nothing else.
        let is_that_field = |entry: &&Entry| entry.name == name && !entry.holders().is_empty();
        let only = || Some(self.entries.iter().filter(is_that_field)).filter(|all| all.clone().count() == 1)?.next();
        holders.iter().find_map(of).or_else(only)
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
