//! Saving what can be saved of files with mistakes of syntax, and telling which later errors only follow from those.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use unicode_ident::is_xid_continue;

use super::cache::ParseCache;
use super::layout;
use super::ron_value::{Item, RonValue};
use super::tokens::Form;
use crate::diagnostic::{Findings, Report, Severity, Span};
use crate::read::yarn::WrittenNode;
use crate::read::{Entry, Function, Node, Outline, Reader, Shape, StrictReader, Text, functions_in, parse_part};

/// The fields whose values name other files.
const FILE_FIELDS: [&str; 3] = ["include", "world", "meshes"];
/// The kinds of file that are read past their mistakes.
const RECOVERABLE: [&str; 3] = [".ron", ".rhai", ".yarn"];

/// Reads a sound file just as [`StrictReader`] does, and any other as well as it can.
pub struct TolerantReader<'a> {
    cache: &'a ParseCache,
    damage: RefCell<Damage>,
}

/// What reading could not make out.
#[derive(Default)]
pub struct Damage {
    /// The top record of each of the story's own `.ron` files.
    pub roots: Vec<Arc<Node>>,
    /// The names of the definitions and fields that had to be left out.
    lost_names: BTreeSet<String>,
    /// The strings whose ends were guessed.
    guessed: Vec<Span>,
    /// A whole file is missing, so any name might be in it.
    lacks_a_file: bool,
}

impl Damage {
    /// Whether a finding of the passes would probably go away if the mistakes of syntax were mended.
    pub fn explains(&self, span: Span, message: &str) -> bool {
        let mut quoted = message.split('`').skip(1).step_by(2);
        self.lacks_a_file
            || self.guessed.iter().any(|&string| contains(string, span))
            || quoted.any(|name| self.lost_names.contains(name.trim_start_matches('$')))
    }
}

fn contains(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && (outer.start..=outer.end).contains(&inner.start)
}

impl<'a> TolerantReader<'a> {
    pub fn new(cache: &'a ParseCache) -> Self {
        Self { cache, damage: RefCell::default() }
    }

    /// `found` is all that was reported while the files were read.
    pub fn finish(self, found: &Findings, outline: &Outline, report: &Report) -> Damage {
        let mut damage = self.damage.into_inner();
        let errors = found.iter().filter(|(_, (severity, _))| *severity == Severity::Error);
        let mut broken_yarn = BTreeSet::new();
        for span in errors.map(|((span, _), _)| *span) {
            let name = report.origin(span).file.to_lowercase();
            let mut paths =
                damage.roots.iter().flat_map(|root| FILE_FIELDS.map(|field| root.peek_items(field))).flatten();
            damage.lacks_a_file |= paths.any(|path| contains(path.span, span) && span.start < path.span.end)
                || !RECOVERABLE.iter().any(|end| name.ends_with(end));
            if name.ends_with(".yarn") {
                broken_yarn.insert(span.file);
            }
        }
        for file in broken_yarn {
            damage.lost_names.extend(names_in_yarn(&report.text_of(file)).map(String::from));
        }
        damage.lacks_a_file |= FILE_FIELDS.iter().any(|&field| damage.lost_names.contains(field));
        damage.lacks_a_file |= damage.roots.is_empty() && !outline.is_lone_script;
        damage
    }

    fn recover_sections(&self, file: usize, strictly_found: Findings, report: &Report) -> Option<Node> {
        let text = report.text_of(file);
        let (root, mut faults) = layout::lay_out_with_faults(&text);
        // The strict reader words a mistake better, but may have met it far from its cause. So its error is used where
        // the layout has a fault at the same place, or has none at all.
        let is_well_laid_out = faults.is_empty();
        for ((span, message), (_, hint)) in strictly_found {
            let same = faults.iter().position(|fault| fault.range.start == span.start);
            if let Some(index) = same {
                faults.remove(index);
            }
            if same.is_some() || is_well_laid_out {
                report.error_with(span, message, hint);
            }
        }
        let builder = Builder { file, text: &text, report, damage: &self.damage };
        for fault in faults {
            report.error(builder.span(&fault.range), fault.message);
        }
        builder.node(&root?)
    }

    /// Reads each function by itself, going by the lines that start with `fn`.
    fn recover_functions(&self, file: usize, report: &Report) -> Vec<Function> {
        let text = report.text_of(file);
        let headings = text.split_inclusive('\n').filter(|line| word_after("fn ", line).is_some());
        let mut bounds: Vec<_> = headings.map(|line| Span::of_slice(file, &text, line).start).collect();
        bounds.insert(0, 0);
        bounds.push(text.len());
        let mut functions = Vec::new();
        for pair in bounds.windows(2) {
            let written = text[pair[0]..pair[1]].trim_end();
            let part = Text { value: written.to_owned(), span: Span::of_slice(file, &text, written) };
            let read = functions_in(&part, report);
            if read.is_empty() {
                self.damage.borrow_mut().lost_names.extend(word_after("fn ", written).map(String::from));
            }
            functions.extend(read);
        }
        functions
    }
}

impl Reader for TolerantReader<'_> {
    fn sections(&self, file: usize, report: &Report) -> Option<Arc<Node>> {
        let (root, found) = self.cache.sections.get_or_parse(file, report, || StrictReader.sections(file, report));
        let root = if found.is_empty() { root } else { self.recover_sections(file, found, report).map(Arc::new) };
        let mut damage = self.damage.borrow_mut();
        match &root {
            Some(root) if !report.is_standard(root.span) => damage.roots.push(root.clone()),
            Some(_) => {}
            None => damage.lacks_a_file = true,
        }
        root
    }

    fn functions(&self, file: usize, report: &Report) -> Vec<Function> {
        let (functions, found) =
            self.cache.functions.get_or_parse(file, report, || StrictReader.functions(file, report));
        if found.is_empty() { functions } else { self.recover_functions(file, report) }
    }

    /// Yarn is read past its mistakes in any case, so a file that has some is only read again to report them.
    fn dialogue(&self, file: usize, report: &Report) -> Vec<WrittenNode> {
        let (nodes, found) = self.cache.dialogue.get_or_parse(file, report, || StrictReader.dialogue(file, report));
        if found.is_empty() { nodes } else { StrictReader.dialogue(file, report) }
    }
}

/// The name that follows the opening words of a line, if it has those.
fn word_after<'l>(opening: &str, line: &'l str) -> Option<&'l str> {
    let rest = line.trim_start().strip_prefix(opening)?.trim_start().trim_start_matches('$');
    rest.split(|letter| !is_xid_continue(letter)).next()
}

/// Yarn is read line by line, but a mistake can still take any of its titles or declarations with it.
fn names_in_yarn(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| ["title:", "title ", "<<declare"].into_iter().find_map(|it| word_after(it, line)))
}

/// Turns a layout into the tree that the rest of the compiler reads.
struct Builder<'a> {
    file: usize,
    text: &'a str,
    report: &'a Report,
    damage: &'a RefCell<Damage>,
}

impl Builder<'_> {
    fn span(&self, range: &Range<usize>) -> Span {
        Span { file: self.file, start: range.start, end: range.end }
    }

    fn as_written(&self, value: &RonValue) -> Text {
        Text { value: value.words(self.text).to_owned(), span: self.span(&value.inside) }
    }

    fn node(&self, value: &RonValue) -> Option<Node> {
        let span = self.span(&value.range);
        let name = || Some(value.record_name(self.text).to_owned()).filter(|name| !name.is_empty());
        let shape = match value.form {
            Form::Quoted | Form::Bare => return parse_part(span, self.report),
            Form::OpenQuote => {
                self.damage.borrow_mut().guessed.push(span);
                Shape::Text(self.as_written(value))
            }
            Form::Curly => Shape::Map(self.entries(&value.items)),
            Form::Round if value.has_keys() || value.items.is_empty() => {
                Shape::Record(name(), self.entries(&value.items))
            }
            Form::Round | Form::Square => {
                Shape::List(value.items.iter().filter_map(|item| self.node(item.value.as_ref()?)).collect())
            }
        };
        Some(Node { span, shape })
    }

    fn entries(&self, items: &[Item]) -> Vec<Entry> {
        let (mut entries, mut seen) = (Vec::new(), BTreeSet::new());
        for item in items {
            let Some(written) = item.key.as_ref().or(item.value.as_ref()) else { continue };
            let value = item.key.as_ref().and(item.value.as_ref()).and_then(|value| self.node(value));
            let key = match Some(written).filter(|key| key.form == Form::Quoted).and_then(|key| self.node(key)) {
                Some(Node { shape: Shape::Text(unescaped), .. }) => unescaped,
                _ => self.as_written(written),
            };
            match value {
                None => _ = self.damage.borrow_mut().lost_names.insert(key.value),
                Some(value) if seen.insert(key.value.clone()) => entries.push(Entry { key, value }),
                Some(_) => {
                    self.report.error_with(key.span, format!("`{}` is given twice", key.value), "keep one of them")
                }
            }
        }
        entries
    }
}
