//! The manual's links lead somewhere, and its reference tables have the shape that editors read.

use std::fs;
use std::path::{Path, PathBuf};

use crate::manual::read;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(Path::new(ROOT).join(folder)).unwrap().map(|entry| entry.unwrap().path())
}

fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "md") && path.is_file()
}

/// The README, the manual and each host's README.
fn pages() -> Vec<PathBuf> {
    let of_hosts = entries("hosts").map(|host| host.join("README.md"));
    entries("").chain(entries("docs")).chain(of_hosts).filter(|path| is_page(path)).collect()
}

/// A page without its fenced blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("```").step_by(2).collect()
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|c| c.is_alphanumeric() || matches!(c, '-' | '_')).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    let has_anchor = || prose(&target).lines().any(|line| line.starts_with('#') && anchor(line) == wanted);
    target.exists() && (wanted.is_empty() || has_anchor())
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut broken = Vec::new();
    let mut followed = 0;
    for page in pages() {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            followed += 1;
            if !leads_somewhere(&page, link) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(followed > 200);
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn a_link_to_a_missing_page_or_heading_is_noticed() {
    let page = Path::new(ROOT).join("README.md");
    assert!(leads_somewhere(&page, "docs/library.md#stdliving"));
    assert!(!leads_somewhere(&page, "docs/library.md#stddying"));
    assert!(!leads_somewhere(&page, "docs/libary.md"));
}

#[test]
fn the_index_lists_every_page() {
    let index = read("docs/README.md");
    let names = entries("docs").filter(|path| is_page(path)).map(|path| path.file_name().unwrap().to_owned());
    let is_listed = |name: &str| name == "README.md" || index.contains(&format!("]({name})"));
    let missing: Vec<_> = names.filter(|name| !is_listed(name.to_str().unwrap())).collect();
    assert!(missing.is_empty(), "add these to docs/README.md: {missing:?}");
}

/// Whether a cell holds one name in code type, or several calls of one function.
fn is_one_name(cell: &str) -> bool {
    let Some(code) = cell.strip_prefix('`').and_then(|it| it.strip_suffix('`')) else { return false };
    let names: Vec<_> = code.split("`, `").filter_map(|form| form.trim_matches('`').split('(').next()).collect();
    let is_name = names[0].chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name && (cell.starts_with("``") || names.iter().all(|name| *name == names[0]))
}

#[test]
fn a_table_of_fields_functions_or_properties_has_one_name_in_each_row() {
    let mut misshapen = Vec::new();
    let mut rows = 0;
    for page in pages() {
        for table in prose(&page).split("\n\n").map(str::trim) {
            let columns = match table {
                _ if table.starts_with("| Field of `") || table.starts_with("| Function |") => 2,
                _ if table.starts_with("| Property | Of | Default | Meaning |") => 4,
                _ => continue,
            };
            for row in table.lines().skip(2) {
                rows += 1;
                let unescaped = row.replace("\\|", "");
                let cells: Vec<_> = unescaped.split_terminator('|').skip(1).map(str::trim).collect();
                if cells.len() != columns || !is_one_name(cells[0]) {
                    misshapen.push(format!("{}: {row}", page.display()));
                }
            }
        }
    }
    assert!(rows > 200);
    assert!(misshapen.is_empty(), "{}", misshapen.join("\n"));
}
