//! The thread that reads the editor's messages.

use std::io::{self, BufRead, Write};
use std::sync::mpsc::{Sender, channel};
use std::thread;

use callboard_compiler::Library;
use serde_json::{Value, json};

use crate::checker::{Checker, Job};
use crate::copies::BuiltInCopies;
use crate::documents::Documents;
use crate::manual::Manual;
use crate::requests::{Feature, Question, Request, capabilities};
use crate::shared::Shared;
use crate::wire::{ErrorCode, Message, Outbox, Refusal, parameters, read_body};

/// The compiler's limits on nesting suppose a stack as large as a main thread's.
const STACK_SIZE: usize = 16 << 20;
/// The files whose changes on disk can change a story.
const WATCHED: &str = "**/*.{ron,rhai,yarn,walk,tmx,tmj,tsx,tsj,tx,tj,json,map,obj}";

/// Serves an editor until it says `exit` or closes the input. Gives whether it had first asked for a `shutdown`.
///
/// # Errors
/// If the input cannot be read or is not the protocol, or if no temporary folder can be made.
pub fn serve(
    mut input: impl BufRead,
    output: impl Write + Send + 'static,
    library: &(dyn Library + Sync),
    manual: &Manual,
) -> io::Result<bool> {
    let shared = Shared {
        outbox: Outbox::new(output),
        manual,
        library,
        copies: BuiltInCopies::new()?,
        parses: Default::default(),
        latest: Default::default(),
    };
    let shutdown = thread::scope(|scope| {
        let shared = &shared;
        let (jobs, waiting) = channel();
        thread::Builder::new()
            .stack_size(STACK_SIZE)
            .spawn_scoped(scope, move || Checker::new(shared).run(&waiting))?;
        Session { shared, jobs, documents: Documents::default(), capabilities: None }.run(&mut input)
    })?;
    // The checker has finished, so every earlier request has had its reply. Some editors kill a server once it has
    // answered `shutdown`, so the copies are deleted first.
    let Shared { outbox, copies, .. } = shared;
    drop(copies);
    let Some(id) = shutdown else { return Ok(false) };
    outbox.reply(&id, Ok(Value::Null));
    while let Some(message) = next_message(&mut input, &outbox)? {
        if let (Some(id), Some(_)) = (message.id, message.method) {
            outbox.reply(&id, Err(ErrorCode::InvalidRequest.because("the server has been shut down")));
        }
    }
    Ok(true)
}

/// None at `exit`, or at the end of the input. A message that cannot be read is refused, and passed over.
fn next_message(input: &mut impl BufRead, outbox: &Outbox) -> io::Result<Option<Message>> {
    while let Some(body) = read_body(input)? {
        match serde_json::from_slice::<Message>(&body) {
            Ok(message) => return Ok(Some(message).filter(|it| it.method.as_deref() != Some("exit"))),
            Err(error) if error.is_data() => outbox.reply(&Value::Null, Err(ErrorCode::InvalidRequest.because(error))),
            Err(error) => outbox.reply(&Value::Null, Err(ErrorCode::ParseError.because(error))),
        }
    }
    Ok(None)
}

struct Session<'a> {
    shared: &'a Shared<'a>,
    jobs: Sender<(Job, Documents)>,
    documents: Documents,
    /// What the editor can do. None until it has sent `initialize`.
    capabilities: Option<Value>,
}

impl Session<'_> {
    /// Gives the id of the request to shut down, if there is one.
    fn run(mut self, input: &mut impl BufRead) -> io::Result<Option<Value>> {
        let outbox = &self.shared.outbox;
        while let Some(Message { id, method, params }) = next_message(input, outbox)? {
            match (id, method.as_deref()) {
                (Some(id), Some("shutdown")) => return Ok(Some(id)),
                (Some(id), Some(method)) => {
                    if let Err(refusal) = self.take_request(id.clone(), method, &params) {
                        outbox.reply(&id, Err(refusal));
                    }
                }
                (None, Some(method)) if self.capabilities.is_some() => {
                    if let Err(refusal) = self.take_notification(method, &params) {
                        outbox.log(&format!("{method}: {}", refusal.message));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn take_request(&mut self, id: Value, method: &str, params: &Value) -> Result<(), Refusal> {
        match (method, &self.capabilities) {
            ("initialize", None) => {
                self.capabilities = Some(params["capabilities"].clone());
                let about = json!({"name": "callboard", "version": env!("CARGO_PKG_VERSION")});
                self.shared.outbox.reply(&id, Ok(json!({"capabilities": capabilities(), "serverInfo": about})));
            }
            ("initialize", Some(_)) => return Err(ErrorCode::InvalidRequest.because("the server has already begun")),
            (_, None) => return Err(ErrorCode::ServerNotInitialized.because("send `initialize` first")),
            (_, Some(_)) => self.answer(Request::read(id, method, params)?),
        }
        Ok(())
    }

    fn answer(&self, request: Request) {
        let mut documents = self.documents.clone();
        let Some(path) = &request.path else { return request.answer(&documents, self.shared) };
        // An editor may ask about a file that it has not opened.
        let is_open = documents.get(path).is_some();
        if !is_open && let Some(text) = documents.text_of(path) {
            documents.suppose(path, &text);
        }
        let needs_a_compile = match request.question {
            Question::Outline => false,
            Question::At(_, Feature::Rename { .. }) => true,
            Question::At(..) => !is_open || !self.shared.latest().open_files.contains(path),
        };
        if needs_a_compile {
            self.hand_over(Job::Answer(request), documents)
        } else {
            request.answer(&documents, self.shared)
        }
    }

    fn take_notification(&mut self, method: &str, params: &Value) -> Result<(), Refusal> {
        let document = || parameters(&params["textDocument"]);
        match method {
            "initialized" => self.ask_to_watch_files(),
            "textDocument/didOpen" => self.documents.open(document()?),
            "textDocument/didChange" => self.documents.edit(document()?, parameters(&params["contentChanges"])?),
            "textDocument/didClose" => self.documents.close(document()?),
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {}
            _ => return Ok(()),
        }
        let job = if method == "textDocument/didChange" { Job::Check } else { Job::SearchAndCheck };
        self.hand_over(job, self.documents.clone());
        Ok(())
    }

    fn ask_to_watch_files(&self) {
        let can = |client: &Value| client["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true;
        if self.capabilities.as_ref().is_some_and(can) {
            let (method, options) =
                ("workspace/didChangeWatchedFiles", json!({"watchers": [{"globPattern": WATCHED}]}));
            let registrations = json!([{"id": method, "method": method, "registerOptions": options}]);
            self.shared.outbox.request("client/registerCapability", json!({"registrations": registrations}));
        }
    }

    fn hand_over(&self, job: Job, documents: Documents) {
        // The checker stops only when this session ends.
        let _ = self.jobs.send((job, documents));
    }
}
