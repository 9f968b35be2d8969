//! A server on a lab, and requests with exactly the headers that a test gives.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serde_json::{Value, json};
use tungstenite::{WebSocket, client::IntoClientRequest};

use crate::{
    stand_in::scripted_lab,
    support::{LABS, Lab},
};

pub struct Served {
    child: Child,
    pub client: Client,
}

#[derive(Clone)]
pub struct Client {
    pub address: String,
    pub token: String,
}

pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub head: String,
    pub body: Vec<u8>,
}

/// It has runs, a survey and a study, and plays on a scripted endpoint.
pub fn filled_lab() -> Lab {
    let lab = scripted_lab();
    lab.lines(&["restore", &format!("{LABS}/format-3.zip")]);
    lab
}

impl Served {
    pub fn start(lab: &Lab) -> Self {
        Self::of(lab, lab.command(&["serve", "--port", "0"]))
    }

    /// Its log goes to `log` beside the lab, and its temporary files into `tmp`.
    pub fn of(lab: &Lab, mut command: Command) -> Self {
        std::fs::create_dir_all(lab.path("tmp")).unwrap();
        let log = std::fs::File::create(lab.path("log")).unwrap();
        let mut child =
            command.env("TMPDIR", lab.path("tmp")).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let printed: Value = serde_json::from_str(&line).unwrap();
        let address = printed["url"].as_str().unwrap().strip_prefix("http://").unwrap().to_owned();
        Self { child, client: Client { address, token: printed["token"].as_str().unwrap().to_owned() } }
    }
}

/// As by `kill -9`.
impl Drop for Served {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Client {
    pub fn with_token(&self, token: &str) -> Self {
        Self { token: token.to_owned(), ..self.clone() }
    }

    /// `headers` take the place of the usual ones of their names. An empty token is not sent.
    pub fn send(&self, request: &str, headers: &[(&str, &str)], body: &[u8]) -> io::Result<Reply> {
        let (length, bearer) = (body.len().to_string(), format!("Bearer {}", self.token));
        let usual = [
            ("Host", &*self.address),
            ("Connection", "close"),
            ("Content-Length", &length),
            ("Authorization", &bearer),
        ];
        let usual = usual.into_iter().take(if self.token.is_empty() { 3 } else { 4 });
        let usual = usual.filter(|(name, _)| headers.iter().all(|(given, _)| given != name));
        let lines: String = usual
            .chain(headers.iter().copied())
            .map(|(name, value)| format!("{name}: {value}\r\n"))
            .collect();
        let (mut stream, mut bytes) = (TcpStream::connect(&self.address)?, Vec::new());
        stream.write_all(&[format!("{request} HTTP/1.1\r\n{lines}\r\n").as_bytes(), body].concat())?;
        stream.read_to_end(&mut bytes)?;
        let end =
            bytes.windows(4).position(|four| four == b"\r\n\r\n").ok_or(io::ErrorKind::UnexpectedEof)?;
        let head = String::from_utf8_lossy(&bytes[..end]).to_lowercase();
        Ok(Reply { status: head[9..12].parse().unwrap(), head, body: bytes.split_off(end + 4) })
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[], b"").unwrap()
    }

    pub fn post(&self, command: &str, arguments: Value) -> Reply {
        self.send(&format!("POST /api/{command}"), &[], arguments.to_string().as_bytes()).unwrap()
    }

    /// The result of a command that must succeed.
    pub fn call(&self, command: &str, arguments: Value) -> Value {
        let reply = self.post(command, arguments);
        assert_eq!(reply.status, 200, "{command}: {}", reply.text());
        reply.json()
    }

    pub fn upload(&self, query: &str, contents: &str) -> Value {
        let reply = self.send(&format!("POST /api/uploads?{query}"), &[], contents.as_bytes()).unwrap();
        assert_eq!(reply.status, 200, "{}", reply.text());
        reply.json()
    }

    /// As a page opens it.
    pub fn events(&self) -> WebSocket<TcpStream> {
        let mut request = format!("ws://{}/api/events", self.address).into_client_request().unwrap();
        request
            .headers_mut()
            .insert("Sec-WebSocket-Protocol", format!("kith, {}", self.token).parse().unwrap());
        let stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        tungstenite::client(request, stream).unwrap().0
    }

    /// Ines and Derek reply in every round.
    pub fn start_run(&self, rounds: u32) -> Value {
        self.call("add_example_people", json!({}));
        let options = json!({"posts": [{"text": crate::support::POST}], "rounds": rounds, "action": "reply", "seed": 1});
        self.call("start_run", json!({"people": ["ines", "derek"], "options": options}))["id"].take()
    }

    /// The new rater's client.
    pub fn link(&self, study: &Value, rater: &str) -> Self {
        self.with_token(
            self.call("add_rater_link", json!({"study": study, "rater": rater}))["token"].as_str().unwrap(),
        )
    }
}

/// The events up to the first of this kind, and with it.
pub fn events_until(socket: &mut WebSocket<TcpStream>, kind: &str) -> Vec<Value> {
    let mut events: Vec<Value> = Vec::new();
    while events.iter().all(|event| event["kind"] != kind) {
        events.extend(serde_json::from_str::<Vec<_>>(socket.read().unwrap().to_text().unwrap()).unwrap());
    }
    events
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }
}
