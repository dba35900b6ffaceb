//! Telling the editor of each file's errors and warnings.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use callboard_compiler::Severity;
use callboard_compiler::editor::Finding;
use serde_json::{Value, json};

use crate::documents::Documents;
use crate::story::CompiledStory;
use crate::wire::Outbox;

/// What the editor was last told of each file, as the parameters of that notification.
#[derive(Default)]
pub struct Published(BTreeMap<PathBuf, Value>);

impl Published {
    /// Tells of each file whose findings or version have changed, and clears those that are no longer in a story.
    pub fn update(&mut self, stories: &[Arc<CompiledStory>], documents: &Documents, outbox: &Outbox) {
        let mut by_file: BTreeMap<_, _> = documents.paths().map(|path| (path.clone(), Vec::new())).collect();
        for story in stories {
            for (path, diagnostic) in story.findings.iter().map(|finding| diagnostic(finding, story)) {
                // Two stories that share a file often find the same in it.
                let listed = by_file.entry(path).or_default();
                if !listed.contains(&diagnostic) {
                    listed.push(diagnostic);
                }
            }
        }
        let mut earlier = std::mem::take(&mut self.0);
        for (path, diagnostics) in by_file {
            let mut params = json!({"uri": documents.uri_of(&path), "diagnostics": diagnostics});
            if let Some(version) = documents.get(&path).and_then(|document| document.version) {
                params["version"] = version.into();
            }
            if earlier.remove(&path).as_ref() != Some(&params) {
                outbox.notify("textDocument/publishDiagnostics", params.clone());
            }
            self.0.insert(path, params);
        }
        for params in earlier.into_values().filter(|params| params["diagnostics"] != json!([])) {
            outbox.notify("textDocument/publishDiagnostics", json!({"uri": params["uri"], "diagnostics": []}));
        }
    }
}

/// A finding in a file that is built in is shown at the top of the story, where a writer will see it.
fn diagnostic(finding: &Finding, story: &CompiledStory) -> (PathBuf, Value) {
    let Finding { span, severity, message, hint } = finding;
    let file = &story.files[span.file];
    let mut message = hint.as_ref().map_or(message.clone(), |hint| format!("{message}\n{hint}"));
    let (mut path, mut range) = (&file.path, file.text.extent(span.start..span.end));
    if file.is_built_in {
        message = format!("{}:{}: {message}", file.name, range.start.line + 1);
        (path, range) = (&story.path, file.text.extent(0..0));
    }
    let severity = if *severity == Severity::Error { 1 } else { 2 };
    (path.clone(), json!({"range": range, "severity": severity, "source": "callboard", "message": message}))
}
