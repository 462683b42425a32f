//! `houserule lsp`: the language server on standard input and output.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use etcetera::BaseStrategy;
use lsp_server::Message;

use super::Disk;
use super::args::Packs;
use crate::engine::Loader;
use crate::ide::lsp::{Front, Server, not_understood};
use crate::pack::{shipped, tidy_path};

/// Editors report changes only inside their own folders, if at all, and a `use` may lead anywhere.
const LOOK_AT_DISK: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct Args {
    /// Talk on standard input and output, as it does anyway; editors pass this
    #[arg(long)]
    stdio: bool,
}

pub fn run(packs: &Packs) -> ExitCode {
    let waiting = Arc::new(AtomicUsize::new(0));
    let copies = shipped_copies().and_then(|folder| folder.into_os_string().into_string().ok());
    let mut server = Server::new(Front {
        disk: Box::new(Disk),
        base: with_full_paths(packs.request().into()),
        shipped_copies: copies,
        project: None,
        waiting: waiting.clone(),
    });
    match serve(&mut server, &read_messages(waiting.clone()), &waiting) {
        Ok(()) if server.is_shut_down() => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

/// Until `exit`, or the end of the input.
fn serve(
    server: &mut Server,
    messages: &Receiver<io::Result<Message>>,
    waiting: &AtomicUsize,
) -> io::Result<()> {
    let mut output = io::stdout().lock();
    let (mut is_idle, mut next_look) = (true, Instant::now());
    loop {
        let patience = if is_idle {
            LOOK_AT_DISK
        } else {
            Duration::ZERO
        };
        let received = messages.recv_timeout(patience);
        if received.is_ok() {
            waiting.fetch_sub(1, Relaxed);
        }
        match received {
            Ok(Ok(Message::Notification(last))) if last.method == "exit" => return Ok(()),
            Ok(Ok(message)) => {
                server.receive(message);
                is_idle = false;
            }
            // lsp-server can't write a response that has no id.
            Ok(Err(error)) => {
                let text = not_understood(&error);
                write!(output, "Content-Length: {}\r\n\r\n{text}", text.len())?;
                output.flush()?;
            }
            Err(RecvTimeoutError::Timeout) => {
                if Instant::now() >= next_look {
                    server.look_at_disk();
                    next_look = Instant::now() + LOOK_AT_DISK;
                }
                is_idle = !server.work();
            }
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
        for message in server.take_messages() {
            message.write(&mut output)?;
        }
    }
}

/// On a thread of their own, so that the server can tell when more are waiting.
fn read_messages(waiting: Arc<AtomicUsize>) -> Receiver<io::Result<Message>> {
    let (sender, messages) = mpsc::channel();
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        while let Some(message) = Message::read(&mut input).transpose() {
            let is_cut_off = |error: &io::Error| error.kind() != ErrorKind::InvalidData;
            waiting.fetch_add(1, Relaxed);
            if message.as_ref().is_err_and(is_cut_off) || sender.send(message).is_err() {
                break;
            }
        }
    });
    messages
}

/// The server knows files by their full paths.
fn with_full_paths(mut loader: Loader) -> Loader {
    for pack in &mut loader.packs {
        if !shipped::names().contains(&pack.as_str())
            && let Ok(full) = std::path::absolute(&*pack)
        {
            *pack = tidy_path(&full.to_string_lossy());
        }
    }
    loader
}

/// A folder with read-only copies of the shipped packs, for an editor to open. Each build's packs get their own.
fn shipped_copies() -> Option<PathBuf> {
    let files = shipped::texts();
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let places = etcetera::base_strategy::choose_native_strategy().ok()?;
    let cache = places.cache_dir().join("houserule");
    let folder = cache.join(format!("packs-{:016x}", hasher.finish()));
    // Cleaners of caches remove single files, so each is looked for.
    for (path, text) in files {
        let copy = folder.join(path);
        if !copy.exists() {
            write_read_only(&copy, text).ok()?;
        }
    }
    Some(folder)
}

fn write_read_only(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    let copy = draft.persist(path)?;
    let mut permissions = copy.metadata()?.permissions();
    permissions.set_readonly(true);
    copy.set_permissions(permissions)
}
