//! Reading a story's file, and every file that it names, into one outline.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::Arc;

use super::decode::{Garbled, decode};
use super::finder::Finder;
use super::format::FORMAT;
use super::outline::{Outline, is_world};
use super::reader::{Reader, StrictReader};
use super::{Fields, Node, Shape, Source, Text, mesh, moving_ai, standard, tiled, yarn};
use crate::diagnostic::{Report, Span};

/// How deeply files may include one another.
const DEPTH_LIMIT: usize = 64;

/// Reads a story and all that it includes. `built_in` names the engine's functions, which no file may define again.
pub fn load(
    source: &Source,
    finder: &Finder<'_>,
    built_in: impl Iterator<Item = &'static str>,
    report: &Report,
) -> Outline {
    let mut outline = gather(source, finder, &StrictReader, built_in, report);
    // What is amended may be in a file that could not be read.
    if !report.has_errors() {
        settle(&mut outline, report);
    }
    outline
}

/// The first half of [`load`]: every file's definitions, as they are written.
pub fn gather(
    source: &Source,
    finder: &Finder<'_>,
    reader: &dyn Reader,
    built_in: impl Iterator<Item = &'static str>,
    report: &Report,
) -> Outline {
    let mut loader = Loader::new(finder, reader, report);
    loader.include(Source::Standard("core.rhai".into()), None);
    loader.include(Source::Standard("phrases.ron".into()), None);
    let core = loader.outline.functions.keys().map(|(name, _)| name.as_str());
    loader.built_in = core.map(String::from).chain(built_in.map(String::from)).collect();
    loader.include(finder.resolve(source.clone()), None);
    loader.outline
}

/// The second half: applies the amendments, and adds the definitions that others stand for.
pub fn settle(outline: &mut Outline, report: &Report) {
    outline.apply_amendments(report);
    super::pools::fill(outline, report);
    yarn::add_topic_verbs(outline, report);
}

/// Adds the text of a file that no other names to the report, and gives its number there.
pub(super) fn read_alone(source: &Source, finder: &Finder<'_>, report: &Report) -> Option<usize> {
    Loader::new(finder, &StrictReader, report)
        .read(source, || Span::start_of(report.add_file(&source.name(), "".into())))
}

struct Loader<'a> {
    finder: &'a Finder<'a>,
    reader: &'a dyn Reader,
    report: &'a Report,
    outline: Outline,
    /// The names of the functions that every story has.
    built_in: Vec<String>,
    loaded: Vec<Source>,
    /// The files being read, outermost first, each with its name.
    loading: Vec<(Source, String)>,
}

impl<'a> Loader<'a> {
    fn new(finder: &'a Finder<'a>, reader: &'a dyn Reader, report: &'a Report) -> Self {
        let outline = Outline::default();
        Self { finder, reader, report, outline, built_in: Vec::new(), loaded: Vec::new(), loading: Vec::new() }
    }

    /// Reads a file, unless it has been read. `asked` is where it was named.
    fn include(&mut self, source: Source, asked: Option<Span>) {
        let (report, identity, name) = (self.report, self.finder.identity(&source), source.name());
        // The first file is named nowhere, so a failure to read it is reported against itself.
        let asked = || asked.unwrap_or_else(|| Span::start_of(report.add_file(&name, "".into())));
        if let Some(fault) = self.nesting_fault(&identity, &name) {
            return report.error(asked(), fault);
        }
        if self.loaded.contains(&identity) {
            return;
        }
        let Some(file) = self.read(&source, asked) else { return };
        self.loaded.push(identity.clone());
        if let Some(root) = self.parse(&source, file) {
            self.loading.push((identity, name));
            self.absorb(&source, &root);
            self.loading.pop();
        }
    }

    /// Why a file cannot be included from the one being read, if it cannot.
    fn nesting_fault(&self, identity: &Source, name: &str) -> Option<String> {
        if let Some(first) = self.loading.iter().position(|(outer, _)| outer == identity) {
            let cycle: Vec<_> = self.loading[first..].iter().map(|(_, name)| name.as_str()).chain([name]).collect();
            return Some(format!("these files include each other: {}", cycle.join(" -> ")));
        }
        (self.loading.len() >= DEPTH_LIMIT).then(|| format!("includes are nested more than {DEPTH_LIMIT} deep"))
    }

    /// Reads a file as its extension says, and gives its sections. One of functions has none.
    fn parse(&mut self, source: &Source, file: usize) -> Option<Arc<Node>> {
        let (report, name) = (self.report, source.name().to_lowercase());
        match name.rsplit_once('.').map(|(_, extension)| extension) {
            Some("rhai") => {
                self.add_functions(source, file);
                None
            }
            _ if report.text_of(file).trim().is_empty() => {
                report.error(Span::start_of(file), "this file is empty");
                None
            }
            Some("yarn") => {
                self.add_yarn(source, file);
                None
            }
            Some("map") => {
                let (world, water) = moving_ai::read(file, report)?;
                self.outline.water = water;
                Some(world.into())
            }
            Some("tmx" | "tmj" | "json") => self.tiled_map(source, file).map(Arc::new),
            _ => self.reader.sections(file, report),
        }
    }

    /// A file of Yarn brings `std:dialogue` with it, and one that is read first is a story by itself.
    fn add_yarn(&mut self, source: &Source, file: usize) {
        self.outline.yarn.extend(self.reader.dialogue(file, self.report));
        let (is_alone, span) = (self.loading.is_empty(), Span::start_of(file));
        self.loading.push((source.clone(), source.name()));
        self.include(Source::Standard("dialogue.ron".into()), Some(span));
        if is_alone {
            self.include(Source::Standard("lone_script.ron".into()), Some(span));
            let title = Path::new(&source.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned();
            self.outline.title = Some(Node { span, shape: Shape::Text(Text { value: title, span }) });
            (self.outline.span, self.outline.is_lone_script) = (span, true);
        }
        self.loading.pop();
    }

    fn add_functions(&mut self, source: &Source, file: usize) {
        if self.loading.is_empty() && !matches!(source, Source::Standard(_)) {
            let hint = "check the story that includes this file";
            return self.report.error_with(Span::start_of(file), "a file of functions is not a story", hint);
        }
        for function in self.reader.functions(file, self.report) {
            if self.built_in.contains(&function.name) {
                let message = format!("`{}` is built in, and cannot be defined again", function.name);
                self.report.error_with(function.span, message, "give this function another name");
            } else {
                self.outline.add_function(function, self.report);
            }
        }
    }

    /// Adds a file's text to the report, and gives its number there.
    fn read(&self, source: &Source, asked: impl FnOnce() -> Span) -> Option<usize> {
        match self.decoded(source, asked)? {
            Ok(text) => Some(self.report.add_file(&source.name(), text.into())),
            Err(Garbled { text, at }) => {
                let span = Span { file: self.report.add_file(&source.name(), text.into()), start: at, end: at + 3 };
                let hint = "it may be in a legacy code page: save it as UTF-8";
                self.report.error_with(span, "this file is not UTF-8 or UTF-16 text", hint);
                None
            }
        }
    }

    /// None if the file cannot be opened, which is reported where it was `asked` for.
    fn decoded(&self, source: &Source, asked: impl FnOnce() -> Span) -> Option<Result<String, Garbled>> {
        let why = match self.finder.bytes(source) {
            Ok(bytes) => return Some(decode(&bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => "there is no such file".to_owned(),
            Err(error) => error.to_string(),
        };
        self.report.error(asked(), format!("cannot read `{}`: {why}", source.name()));
        None
    }

    /// Keeps what a Tiled map draws, and gives the rest of it as a world file.
    fn tiled_map(&mut self, source: &Source, file: usize) -> Option<Node> {
        // A map may name one template very many times, and each file is still read only once.
        let sources = RefCell::new(BTreeMap::from([(file, source.clone())]));
        let by_path = RefCell::new(BTreeMap::new());
        let by_identity = RefCell::new(BTreeMap::new());
        let open = |path: &Text| {
            *by_path.borrow_mut().entry((path.span.file, path.value.clone())).or_insert_with(|| {
                let source = self.neighbour(&sources.borrow()[&path.span.file], path)?;
                let read = || self.read(&source, || path.span);
                let file = (*by_identity.borrow_mut().entry(self.finder.identity(&source)).or_insert_with(read))?;
                sources.borrow_mut().insert(file, source);
                Some(file)
            })
        };
        let (drawing, world) = tiled::read(file, source, self.finder, &open, self.report)?;
        if self.outline.tiled.replace(drawing).is_some() {
            self.report.error(world.span, "a story can have only one Tiled map");
        }
        Some(world)
    }

    fn mesh(&self, from: &Source, node: &Node) -> Option<mesh::Mesh> {
        let mut fields = Fields::of(node, "a mesh", self.report);
        fields.allow(&["is", "up", "scale", "at"]);
        let path = fields.require("file")?.text(self.report)?;
        let source = self.neighbour(from, path)?;
        // The format names no encoding, and only comments and names, which are not read, have anything but ASCII.
        let text = self.decoded(&source, || path.span)?.unwrap_or_else(|garbled| garbled.text);
        mesh::read(self.report.add_file(&source.name(), text.into()), node, &mut fields, self.report)
    }

    fn neighbour(&self, from: &Source, path: &Text) -> Option<Source> {
        let source = self.finder.neighbour(from, &path.value);
        if source.is_none() {
            self.report.error(path.span, "a story that is not in a file cannot include one");
        }
        source
    }

    /// Reads what a file names, and then adds its own definitions to the outline.
    fn absorb(&mut self, source: &Source, root: &Node) {
        let mut fields = Fields::of(root, "a story file", self.report);
        let is_main = self.loading.len() == 1;
        if is_main {
            (self.outline.span, self.outline.is_world) = (root.span, is_world(root));
        }
        let format = fields.get("format");
        if is_main && format.is_none() {
            let hint = format!("write `format: {FORMAT}`, or check the story that includes this file");
            self.report.error_with(root.span, "a story file needs `format`", hint);
        }
        if let Some(node) = format
            && node.number(1.0..=f64::from(u16::MAX), self.report).is_some_and(|format| format != f64::from(FORMAT))
        {
            let message = format!("this version of Callboard reads only format {FORMAT}");
            self.report.error_with(node.span, message, "a newer Callboard may read it");
        }
        for path in fields.texts("include") {
            self.include_path(source, path);
        }
        if let Some(world) = fields.text("world") {
            self.include_world(source, world);
        }
        if let Some(clock) = root.peek("clock").filter(|clock| !self.report.is_standard(clock.span)) {
            self.include(Source::Standard("clock.ron".into()), Some(clock.span));
        }
        for node in fields.items("meshes") {
            let mesh = self.mesh(source, node);
            self.outline.meshes.extend(mesh);
        }
        self.outline.absorb(&mut fields, self.report);
    }

    fn include_path(&mut self, from: &Source, path: &Text) {
        if let Some(name) = path.value.strip_prefix("std:") {
            let file = if name.ends_with(".rhai") { name.to_owned() } else { format!("{name}.ron") };
            if standard::read(&file).is_some() {
                return self.include(Source::Standard(file), Some(path.span));
            }
            let parts = standard::parts();
            return self.report.unknown(
                path.span,
                "part of the standard library",
                name,
                parts.iter().map(String::as_str),
            );
        }
        if let Some(source) = self.neighbour(from, path) {
            self.include(source, Some(path.span));
        }
    }

    /// A world is a file beside the story, or else one of those built in.
    fn include_world(&mut self, from: &Source, name: &Text) {
        let file = format!("{}.ron", name.value);
        let finder = self.finder;
        let beside = [&name.value, &file].into_iter().filter_map(|path| finder.neighbour(from, path));
        let mut places = beside.chain([Source::BuiltIn(format!("worlds/{file}"))]);
        match places.find(|place| finder.identity(place) != finder.identity(from) && finder.exists(place)) {
            Some(source) => self.include(source, Some(name.span)),
            None => {
                let file = if Path::new(&name.value).extension().is_some() { &name.value } else { &file };
                let hint = format!("put it in `{file}`, beside this file");
                self.report.error_with(name.span, format!("no world is called `{}`", name.value), hint);
            }
        }
    }
}
