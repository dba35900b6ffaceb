//! Running a command in the system's shell, so that nothing that it starts outlives the run.

use std::io;
use std::process::Command;
#[cfg(unix)]
use std::{os::unix::process::CommandExt, process::Child, process::Stdio};

/// A process group. Dropping it kills all that is in it.
///
/// A terminal's Ctrl-C does not reach another group, so its leader is a shell that waits for a pipe from this process
/// to close, and then kills the group. That happens however this process dies.
#[cfg(unix)]
pub struct Group(Child);

#[cfg(unix)]
impl Group {
    pub fn new() -> io::Result<Self> {
        let mut leader = Command::new("sh");
        leader.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
        leader.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    pub fn shell(&self, command: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).process_group(self.0.id().cast_signed());
        shell
    }
}

#[cfg(unix)]
impl Drop for Group {
    /// These fail only if there is nothing left to kill.
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        let _ = self.0.wait();
    }
}

/// Without process groups, only the shell itself can be killed.
#[cfg(not(unix))]
pub struct Group;

#[cfg(not(unix))]
impl Group {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn shell(&self, command: &str) -> Command {
        let mut shell = Command::new("cmd");
        shell.args(["/C", command]);
        shell
    }
}
