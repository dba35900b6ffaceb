//! A client for the language server, with a folder of files.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Editor {
    pub folder: PathBuf,
    _remover: TempDir,
    server: Child,
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    /// The text of each open file.
    open: BTreeMap<String, String>,
    /// The last that was published for each file.
    published: BTreeMap<String, Value>,
    count: u64,
}

impl Editor {
    /// The folder's name has letters that an address must escape.
    pub fn on<N: AsRef<str>, T: AsRef<[u8]>>(files: impl IntoIterator<Item = (N, T)>) -> Self {
        let remover = tempfile::tempdir().unwrap();
        // It is deep, so that the search for stories stays inside the temporary folder.
        let folder = remover.path().canonicalize().unwrap().join("a/b/c/my café");
        let mut command = Command::new(env!("CARGO_BIN_EXE_callboard"));
        let mut server = command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, output) = (server.stdin.take(), BufReader::new(server.stdout.take().unwrap()));
        let (open, published) = (BTreeMap::new(), BTreeMap::new());
        let mut editor = Self { folder, _remover: remover, server, input, output, open, published, count: 0 };
        files.into_iter().for_each(|(name, text)| editor.write(name.as_ref(), text));
        editor.request("initialize", json!({"capabilities": {}})).unwrap();
        editor.notify("initialized", json!({}));
        editor
    }

    pub fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.join(name).display()).replace(' ', "%20").replace('é', "%C3%A9")
    }

    /// A file of the folder goes by its name there, and any other by its path.
    pub fn name_of(&self, uri: &str) -> String {
        uri.replace(&self.uri(""), "").replace("file://", "")
    }

    pub fn text(&self, name: &str) -> String {
        self.open.get(name).cloned().unwrap_or_else(|| fs::read_to_string(self.folder.join(name)).unwrap())
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.as_ref().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, body: &str) {
        self.send_bytes(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    pub fn receive(&mut self) -> Value {
        let mut header = String::new();
        self.output.read_line(&mut header).and_then(|_| self.output.read_line(&mut header)).unwrap();
        let mut body = vec![0; header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap()];
        self.output.read_exact(&mut body).unwrap();
        let message: Value = serde_json::from_slice(&body).unwrap();
        assert!(!message.to_string().contains("Callboard has a fault"), "{:#?}", self.open);
        if message["method"] == "textDocument/publishDiagnostics" {
            self.published.insert(self.name_of(message["params"]["uri"].as_str().unwrap()), message["params"].clone());
        }
        message
    }

    /// The result, or the error.
    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, Value> {
        self.count += 1;
        self.send(&json!({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params}).to_string());
        loop {
            let mut message = self.receive();
            if message["id"] == self.count {
                return if message["error"].is_null() {
                    Ok(message["result"].take())
                } else {
                    Err(message["error"].take())
                };
            }
        }
    }

    /// Gives a file some text without saving it, opening it if need be. This does not wait for the compile.
    pub fn type_quickly(&mut self, name: &str, text: &str) {
        self.count += 1;
        let document = json!({"uri": self.uri(name), "version": self.count, "text": text});
        let method = if self.open.insert(name.to_owned(), text.to_owned()).is_some() { "didChange" } else { "didOpen" };
        self.notify(
            &format!("textDocument/{method}"),
            json!({"textDocument": document, "contentChanges": [{"text": text}]}),
        );
    }

    /// The same, and waits for the compile. Gives every file's diagnostics, as `FILE:LINE:COLUMN: MESSAGE`.
    pub fn type_in(&mut self, name: &str, text: &str) -> Vec<String> {
        self.type_quickly(name, text);
        self.diagnostics()
    }

    pub fn open(&mut self, name: &str) -> Vec<String> {
        self.type_in(name, &self.text(name))
    }

    pub fn close(&mut self, name: &str) {
        self.open.remove(name);
        self.notify("textDocument/didClose", json!({"textDocument": {"uri": self.uri(name)}}));
    }

    /// The diagnostics once the server has caught up. A rename waits for that, even one that is refused.
    pub fn diagnostics(&mut self) -> Vec<String> {
        let document = json!({"uri": self.uri("no such file")});
        let params = json!({"textDocument": document, "position": {"line": 0, "character": 0}, "newName": ""});
        self.request("textDocument/rename", params).unwrap();
        let told = |name: &str, it: &Value| {
            let (start, message) = (&it["range"]["start"], it["message"].as_str().unwrap().lines().next().unwrap());
            let warning = if it["severity"] == 2 { "warning: " } else { "" };
            format!("{name}:{}:{}: {warning}{message}", start["line"], start["character"])
        };
        let files = self.published.iter().map(|(name, params)| (name, params["diagnostics"].as_array().unwrap()));
        files.flat_map(|(name, all)| all.iter().map(|it| told(name, it))).collect()
    }

    /// Asks about the place that `|` marks in a stretch of a file.
    pub fn ask(&mut self, method: &str, name: &str, marked: &str, mut params: Value) -> Result<Value, Value> {
        let text = self.text(name);
        let found = text.find(&marked.replace('|', "")).unwrap_or_else(|| panic!("{name} has no `{marked}`"));
        params["position"] = position(&text, found + marked.find('|').unwrap());
        params["textDocument"] = json!({"uri": self.uri(name)});
        self.request(&format!("textDocument/{method}"), params)
    }

    /// Each location as `FILE:LINE:TEXT`.
    pub fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let (name, range) = (self.name_of(location["uri"].as_str().unwrap()), &location["range"]);
            let text = self.text(&name);
            let written = &text[offset(&text, &range["start"])..offset(&text, &range["end"])];
            format!("{}:{}:{written}", Path::new(&name).file_name().unwrap().display(), range["start"]["line"])
        };
        locations.as_array().unwrap().iter().map(place).collect()
    }

    /// The new text of each file that a `WorkspaceEdit` changes.
    pub fn after(&self, edit: &Value) -> BTreeMap<String, String> {
        let edited = |(uri, edits): (&String, &Value)| {
            let name = self.name_of(uri);
            let (old, mut new, mut done) = (self.text(&name), String::new(), 0);
            for edit in edits.as_array().unwrap() {
                new.extend([&old[done..offset(&old, &edit["range"]["start"])], edit["newText"].as_str().unwrap()]);
                done = offset(&old, &edit["range"]["end"]);
            }
            new.push_str(&old[done..]);
            (name, new)
        };
        edit["changes"].as_object().unwrap().iter().map(edited).collect()
    }

    /// Closes the input, and gives the server's exit code.
    pub fn leave(&mut self) -> Option<i32> {
        self.input = None;
        std::io::copy(&mut self.output, &mut std::io::sink()).unwrap();
        self.server.wait().unwrap().code()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.leave();
    }
}

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({"line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count()})
}

pub fn offset(text: &str, position: &Value) -> usize {
    let [line, character] = ["line", "character"].map(|part| position[part].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    start + String::from_utf16(&text[start..].encode_utf16().take(character).collect::<Vec<_>>()).unwrap().len()
}
