//! An editor's side of the protocol.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Folder, command};

/// Only so that a server which never answers fails the test.
const PATIENCE: Duration = Duration::from_secs(120);

/// `houserule lsp`, at work in a folder of its own. Files are named by their paths in that, or by URIs.
pub struct Editor {
    pub folder: Folder,
    pub server: Child,
    messages: Receiver<Value>,
    last_id: i64,
    /// What is now shown, by URI.
    diagnostics: BTreeMap<String, Vec<Value>>,
    /// Every message of the server's that was no response.
    pub heard: Vec<Value>,
}

impl Editor {
    /// With these files on disk, and their folder open.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let mut editor = Self::started(files, &["--stdio"]);
        editor.initialize();
        editor
    }

    pub fn started(files: &[(&str, &str)], options: &[&str]) -> Self {
        let folder = Folder::with(files);
        let mut server = command(&folder.path(""))
            .env("XDG_CACHE_HOME", folder.path(".cache"))
            .arg("lsp")
            .args(options)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while output.read_line(&mut header).unwrap() > 0 {
                let length = header.strip_prefix("Content-Length: ").unwrap().trim();
                let mut body = vec![0; "\r\n".len() + length.parse::<usize>().unwrap()];
                output.read_exact(&mut body).unwrap();
                sender.send(serde_json::from_slice(&body).unwrap()).ok();
                header.clear();
            }
        });
        Self {
            folder,
            server,
            messages,
            last_id: 0,
            diagnostics: BTreeMap::new(),
            heard: Vec::new(),
        }
    }

    pub fn initialize(&mut self) -> Value {
        let params = json!({"processId": null, "rootUri": self.uri(""), "capabilities": {}});
        let result = self.ask("initialize", params);
        self.notify("initialized", json!({}));
        result
    }

    pub fn uri(&self, name: &str) -> String {
        if name.contains(':') {
            return name.into();
        }
        let path = self.folder.path(name).to_str().unwrap().replace('\\', "/");
        let path = path.replace(' ', "%20").replace('é', "%C3%A9");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    pub fn send_text(&mut self, body: &str) {
        let input = self.server.stdin.as_mut().unwrap();
        let message = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        input.write_all(message.as_bytes()).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send_text(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Gives the request's id.
    pub fn send(&mut self, method: &str, params: Value) -> i64 {
        self.last_id += 1;
        let id = self.last_id;
        let request = json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params});
        self.send_text(&request.to_string());
        id
    }

    pub fn receive(&mut self) -> Value {
        let message = self.messages.recv_timeout(PATIENCE).unwrap();
        assert_eq!(message["jsonrpc"], "2.0");
        if message["method"] == "textDocument/publishDiagnostics" {
            let params = &message["params"];
            let diagnostics = params["diagnostics"].as_array().unwrap().clone();
            let uri = params["uri"].as_str().unwrap();
            self.diagnostics.insert(uri.into(), diagnostics);
        }
        if message.get("method").is_some() {
            self.heard.push(message.clone());
        }
        message
    }

    pub fn next_response(&mut self) -> Value {
        loop {
            let message = self.receive();
            if message.get("method").is_none() {
                return message;
            }
        }
    }

    /// The whole response, which may be an error.
    pub fn try_ask(&mut self, method: &str, params: Value) -> Value {
        let id = self.send(method, params);
        let response = self.next_response();
        assert_eq!(response["id"], id);
        response
    }

    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let response = self.try_ask(method, params);
        let result = response.get("result");
        result.unwrap_or_else(|| panic!("{response}")).clone()
    }

    #[track_caller]
    pub fn ask_about(&mut self, method: &str, name: &str) -> Value {
        self.ask(method, json!({"textDocument": {"uri": self.uri(name)}}))
    }

    /// Opens a file that is on disk.
    pub fn open(&mut self, name: &str) {
        self.open_with(name, &self.folder.read(name));
    }

    pub fn open_with(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "houserule", "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    pub fn change(&mut self, name: &str, text: &str) {
        let document = json!({"uri": self.uri(name), "version": 2});
        let params = json!({"textDocument": document, "contentChanges": [{"text": text}]});
        self.notify("textDocument/didChange", params);
    }

    /// `didSave` or `didClose`.
    pub fn tell(&mut self, what: &str, name: &str) {
        let params = json!({"textDocument": {"uri": self.uri(name)}});
        self.notify(&format!("textDocument/{what}"), params);
    }

    /// Waits for the server to catch up. It sends problems before it answers for examples, even those of no file.
    pub fn settle(&mut self) {
        self.ask_about("houserule/examples", "untitled:nothing");
    }

    pub fn problems(&mut self, name: &str) -> Vec<Value> {
        self.settle();
        let shown = self.diagnostics.get(&self.uri(name));
        shown.cloned().unwrap_or_default()
    }

    /// `file: code` for every problem that is shown. Advice has no code.
    pub fn shown(&mut self) -> Vec<String> {
        self.settle();
        let root = self.uri("");
        let mut shown = Vec::new();
        for (uri, diagnostics) in &self.diagnostics {
            let codes = diagnostics
                .iter()
                .map(|it| it["code"].as_str().unwrap_or("advice"));
            shown.extend(codes.map(|code| format!("{}: {code}", uri.trim_start_matches(&root))));
        }
        shown
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().ok();
        self.server.wait().ok();
    }
}

/// The bytes of `text` that a range of the protocol stands for.
pub fn bytes_of(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let [line, column] =
            ["line", "character"].map(|it| position[it].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let units: Vec<u16> = text[start..].encode_utf16().take(column).collect();
        start + String::from_utf16(&units).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}
