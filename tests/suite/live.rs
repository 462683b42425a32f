//! Talking to the binary while it runs.

use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::Receiver;
use std::time::Duration;

use crate::support::{Folder, command};

/// A running process whose output is read as it comes. It is ended when dropped.
pub struct Live {
    child: Child,
    input: Box<dyn Write>,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Live {
    /// Only a hung test waits this long.
    const PATIENCE: Duration = Duration::from_secs(120);

    /// Through pipes, with standard output and standard error together.
    pub fn piped(folder: &Folder, args: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = command(&folder.path(""));
        command
            .args(args)
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer);
        let mut child = command.spawn().unwrap();
        let input = child.stdin.take().unwrap();
        Self::new(child, input, reader)
    }

    pub fn new(
        child: Child,
        input: impl Write + 'static,
        mut reader: impl Read + Send + 'static,
    ) -> Self {
        let (sender, output) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                sender.send(buffer[..count].to_vec()).ok();
            }
        });
        Self {
            child,
            input: Box::new(input),
            output,
            unread: Vec::new(),
        }
    }

    pub fn send(&mut self, text: &str) {
        self.input.write_all(text.as_bytes()).unwrap();
    }

    /// Waits for the text, and gives all that came up to its end.
    #[track_caller]
    pub fn expect(&mut self, wanted: &str) -> String {
        loop {
            let found = self
                .unread
                .windows(wanted.len())
                .position(|part| part == wanted.as_bytes());
            if let Some(at) = found {
                let read: Vec<u8> = self.unread.drain(..at + wanted.len()).collect();
                return String::from_utf8_lossy(&read).into_owned();
            }
            match self.output.recv_timeout(Self::PATIENCE) {
                Ok(more) => self.unread.extend(more),
                Err(_) => panic!(
                    "no {wanted:?} in:\n{}",
                    String::from_utf8_lossy(&self.unread)
                ),
            }
        }
    }

    /// Sends a line and waits for part of its answer.
    #[track_caller]
    pub fn ask(&mut self, line: &str, wanted: &str) -> String {
        self.send(&format!("{line}\n"));
        self.expect(wanted)
    }

    /// Closes its input and gives its exit code.
    pub fn finish(mut self) -> i32 {
        self.input = Box::new(std::io::sink());
        self.child.wait().unwrap().code().unwrap_or(-1)
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
