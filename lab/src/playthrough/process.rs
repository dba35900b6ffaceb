//! A child process that is spoken to in lines, and that cannot hold its parent up.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::shell::Group;

/// The longest line that is read, in bytes.
const LINE_LIMIT: usize = 1 << 20;

/// Dropping it kills the child, and whatever the child has started.
pub struct Process {
    child: Child,
    _group: Group,
    /// To the thread that owns the pipes. Either pipe can block for ever, so nothing else touches them.
    errands: Option<Sender<Errand>>,
    lines: Receiver<Vec<u8>>,
    timeout: Duration,
}

enum Errand {
    Write(String),
    Read,
}

impl Process {
    /// Runs a command in the system's shell. Its standard error is ours.
    pub fn start(command: &str, environment: &[(&str, String)], timeout: Duration) -> io::Result<Self> {
        let group = Group::new()?;
        let mut shell = group.shell(command);
        shell.envs(environment.iter().cloned()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let ((errands, to_do), (heard, lines)) = (mpsc::channel(), mpsc::channel());
        let mut process = Self { child: shell.spawn()?, _group: group, errands: Some(errands), lines, timeout };
        let pipes = process.child.stdin.take().zip(process.child.stdout.take());
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        thread::Builder::new().spawn(move || run_errands(input, output, &to_do, &heard))?;
        Ok(process)
    }

    /// If the child is not listening, the next [`read`](Self::read) finds out.
    pub fn write(&self, line: String) {
        self.send(Errand::Write(line + "\n"));
    }

    /// The next line, or what the child did instead of writing one.
    pub fn read(&mut self) -> Result<Vec<u8>, String> {
        self.send(Errand::Read);
        match self.lines.recv_timeout(self.timeout) {
            Ok(line) if line.len() > LINE_LIMIT => Err("wrote a line of more than 1 MiB".into()),
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => Err(format!("kept the run waiting for {:?}", self.timeout)),
            Err(RecvTimeoutError::Disconnected) => Err(match self.close() {
                Some(status) => format!("stopped before the run was over ({status})"),
                None => "closed its output before the run was over".into(),
            }),
        }
    }

    /// Closes the child's input once all has been written, and gives it until the timeout to exit.
    pub fn close(&mut self) -> Option<ExitStatus> {
        const POLL: Duration = Duration::from_millis(2);
        self.errands = None;
        (0..=self.timeout.as_millis() / POLL.as_millis()).find_map(|_| {
            thread::sleep(POLL);
            self.child.try_wait().ok().flatten()
        })
    }

    fn send(&self, errand: Errand) {
        // The thread has gone only if the child's output has ended, which `read` reports.
        let _ = self.errands.as_ref().map(|errands| errands.send(errand));
    }
}

impl Drop for Process {
    /// Each of these fails only if there is nothing left to kill.
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn run_errands(mut input: ChildStdin, output: ChildStdout, errands: &Receiver<Errand>, heard: &Sender<Vec<u8>>) {
    let mut output = BufReader::new(output);
    for errand in errands {
        match errand {
            // A child that has died is judged by its output alone, or the verdict would depend on timing.
            Errand::Write(line) => drop(input.write_all(line.as_bytes())),
            Errand::Read => {
                let mut line = Vec::new();
                let read = output.by_ref().take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut line);
                if read.unwrap_or(0) == 0 || heard.send(line).is_err() {
                    return;
                }
            }
        }
    }
}
