//! An HTTP server on loopback that does exactly what a test's script says, mistakes included.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
    time::Instant,
};

use serde_json::Value;

/// It keeps its port until the process ends, so that no late retry reaches another test's server.
pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub method: String,
    pub path: String,
    pub body: Value,
    pub arrived: Instant,
    /// How many earlier requests had this method and path.
    pub repeat: usize,
    headers: HashMap<String, String>,
}

/// The connection closes when the script returns.
pub struct Connection(TcpStream);

impl Server {
    pub fn start(script: impl Fn(&Request, &mut Connection) + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (requests, script) = (Arc::new(Mutex::new(Vec::<Request>::new())), Arc::new(script));
        let log = requests.clone();
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (log, script) = (log.clone(), script.clone());
                thread::spawn(move || {
                    let Some(mut request) = Request::read(&socket) else { return };
                    let mut log = log.lock().unwrap();
                    let is_same =
                        |other: &&Request| other.method == request.method && other.path == request.path;
                    request.repeat = log.iter().filter(is_same).count();
                    log.push(request.clone());
                    drop(log);
                    socket.set_nodelay(true).unwrap();
                    script(&request, &mut Connection(socket));
                });
            }
        });
        Self { url, requests }
    }

    /// The requests so far for which `wanted` holds.
    pub fn requests(&self, wanted: impl Fn(&Request) -> bool) -> Vec<Request> {
        self.requests.lock().unwrap().iter().filter(|request| wanted(request)).cloned().collect()
    }
}

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    fn read(socket: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(socket);
        let mut lines = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        let first = lines.next()?;
        let mut words = first.split(' ').map(str::to_owned);
        let header =
            |line: String| line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.into()));
        let headers: HashMap<String, String> = lines.filter_map(header).collect();
        let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
        reader.read_exact(&mut body).ok()?;
        Some(Self {
            method: words.next()?,
            path: words.next()?,
            body: serde_json::from_slice(&body).unwrap_or_default(),
            arrived: Instant::now(),
            repeat: 0,
            headers,
        })
    }
}

impl Connection {
    pub fn head(&mut self, status: u16, headers: &[(&str, &str)]) {
        let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        self.send(format!("HTTP/1.1 {status} Scripted\r\nconnection: close\r\n{headers}\r\n"));
    }

    pub fn reply(&mut self, status: u16, headers: &[(&str, &str)], body: impl AsRef<[u8]>) {
        let length = body.as_ref().len().to_string();
        self.head(status, &[headers, &[("content-length", length.as_str())]].concat());
        self.send(body);
    }

    pub fn json(&mut self, status: u16, body: Value) {
        self.reply(status, &[("content-type", "application/json")], body.to_string());
    }

    /// Returns whether the client is still there.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) -> bool {
        self.0.write_all(bytes.as_ref()).is_ok()
    }

    /// Says nothing until the client hangs up.
    pub fn stall(&mut self) {
        let _ = self.0.read_to_end(&mut Vec::new());
    }
}
