//! The requests that are about a file, and which feature answers each.

use std::path::PathBuf;

use callboard_compiler::editor::lay_out;
use serde_json::{Value, json};

use crate::documents::{Document, Documents, FileKind};
use crate::query::Query;
use crate::shared::{Shared, guarded};
use crate::text::Position;
use crate::uri::path_of;
use crate::wire::{ErrorCode, Refusal, parameters};
use crate::{completion, hover, navigation, outline, rename};

pub fn capabilities() -> Value {
    json!({
        "positionEncoding": "utf-16",
        // Whole texts are asked for, so that one lost message does no lasting harm.
        "textDocumentSync": {"openClose": true, "change": 1, "save": true},
        "completionProvider": {"triggerCharacters": ["\"", ".", "$", "(", "{", "<"]},
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": {"prepareProvider": true},
        "documentSymbolProvider": true,
    })
}

pub enum Question {
    Outline,
    At(Position, Feature),
}

pub enum Feature {
    Completion,
    Hover,
    Definition,
    References { with_definitions: bool },
    PrepareRename,
    Rename { new_name: String },
}

pub struct Request {
    pub id: Value,
    /// None if the document is not a file.
    pub path: Option<PathBuf>,
    pub question: Question,
}

impl Request {
    pub fn read(id: Value, method: &str, params: &Value) -> Result<Self, Refusal> {
        let at = |feature| parameters(&params["position"]).map(|position| Question::At(position, feature));
        let question = match method {
            "textDocument/documentSymbol" => Question::Outline,
            "textDocument/completion" => at(Feature::Completion)?,
            "textDocument/hover" => at(Feature::Hover)?,
            "textDocument/definition" => at(Feature::Definition)?,
            "textDocument/references" => {
                at(Feature::References { with_definitions: params["context"]["includeDeclaration"] == true })?
            }
            "textDocument/prepareRename" => at(Feature::PrepareRename)?,
            "textDocument/rename" => at(Feature::Rename { new_name: parameters(&params["newName"])? })?,
            _ => return Err(ErrorCode::MethodNotFound.because(format!("there is no method `{method}`"))),
        };
        let uri = parameters(&params["textDocument"]["uri"])?;
        Ok(Self { id, path: path_of(uri), question })
    }

    /// Replies, going by the last compile.
    pub fn answer(&self, documents: &Documents, shared: &Shared<'_>) {
        shared.outbox.reply(&self.id, guarded(|| self.result(documents, shared)));
    }

    fn result(&self, documents: &Documents, shared: &Shared<'_>) -> Result<Value, Refusal> {
        let Some(path) = &self.path else { return Ok(Value::Null) };
        let Some(Document { text, .. }) = documents.get(path) else { return Ok(Value::Null) };
        let kind = FileKind::of(path);
        let Question::At(position, feature) = &self.question else { return Ok(outline::outline(text, kind)) };
        let latest = shared.latest();
        let Some((story, file)) = latest.stories.iter().find_map(|story| Some((story, story.file_number(path)?)))
        else {
            return Ok(Value::Null);
        };
        let layout = (kind == Some(FileKind::Story)).then(|| lay_out(text)).flatten();
        let offset = text.offset(*position);
        let query = &Query { shared, documents, story, file, path, text, layout: layout.as_ref(), offset };
        let failed = |why| ErrorCode::RequestFailed.because(why);
        match feature {
            Feature::Completion => Ok(completion::completion(query)),
            Feature::Hover => Ok(hover::hover(query)),
            Feature::Definition => Ok(navigation::definition(query)),
            Feature::References { with_definitions } => Ok(navigation::references(query, *with_definitions)),
            Feature::PrepareRename => rename::prepare(query).map_err(failed),
            Feature::Rename { new_name } => rename::rename(query, new_name).map_err(failed),
        }
    }
}
