//! A client of the HTTP API.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request, Response};
use ureq::{Agent, Body};

#[derive(Clone)]
pub struct Api {
    agent: Agent,
    pub url: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        let problem = self.json(status);
        assert_eq!(self.headers["content-type"], "application/problem+json");
        assert_eq!((&problem["code"], &problem["status"]), (&json!(code), &json!(status)));
        problem
    }
}

/// A game's path and tokens, which work on any node.
#[derive(Clone)]
pub struct Game {
    pub path: String,
    pub host: String,
    pub tokens: Vec<String>,
}

impl Game {
    /// The token for a roll, when the players simply take turns.
    pub fn token_for(&self, number: usize) -> &str {
        &self.tokens[(number - 1) % self.tokens.len()]
    }
}

/// To win it takes nineteen sixes in a row.
pub fn long_game() -> Value {
    let snakes: Vec<_> = (7..120).filter(|cell| cell % 6 != 0).map(|cell| [cell, 1]).collect();
    json!({ "game": { "size": 120, "jumps": snakes } })
}

pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

type Headers<'a> = &'a [(&'a str, &'a str)];

impl Api {
    pub fn new(url: &str) -> Self {
        let config = Agent::config_builder().proxy(None).http_status_as_error(false);
        let config = config.timeout_global(Some(Duration::from_secs(60)));
        Self { agent: config.build().new_agent(), url: url.to_owned() }
    }

    fn open(&self, line: &str, headers: Headers<'_>, body: &str) -> Option<Response<Body>> {
        let (method, path) = line.split_once(' ').unwrap();
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request =
            headers.iter().fold(request, |request, (name, to)| request.header(*name, *to));
        match method {
            "GET" => self.agent.run(request.body(()).unwrap()).ok(),
            _ => self.agent.run(request.body(body).unwrap()).ok(),
        }
    }

    /// Sends a `line` such as `GET /healthz`. There is no reply if the connection fails.
    pub fn send(&self, line: &str, headers: Headers<'_>, body: &str) -> Option<Reply> {
        let (head, mut body) = self.open(line, headers, body)?.into_parts();
        let text = body.read_to_string().ok()?;
        Some(Reply { status: head.status.as_u16(), headers: head.headers, text })
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[], "").unwrap()
    }

    pub fn post(&self, path: &str, token: &str, body: &Value) -> Reply {
        let headers = [("authorization", &*format!("Bearer {token}"))];
        self.send(&format!("POST {path}"), &headers, &body.to_string()).unwrap()
    }

    pub fn delete(&self, path: &str, token: &str) -> Reply {
        let headers = [("authorization", &*format!("Bearer {token}"))];
        self.send(&format!("DELETE {path}"), &headers, "").unwrap()
    }

    /// Posts to one of a game's routes, with nothing to say.
    pub fn act(&self, game: &Game, route: &str, token: &str) -> Reply {
        self.post(&format!("{}/{route}", game.path), token, &json!({}))
    }

    pub fn join(&self, game: &Game, name: &str) -> Reply {
        self.post(&format!("{}/players", game.path), "", &json!({ "name": name }))
    }

    /// A game in its lobby. A name that starts with `bot` is a bot's.
    pub fn lobby(&self, settings: &Value, names: &[&str]) -> Game {
        let created = self.post("/v1/games", "", settings).json(201);
        let (path, host) = (format!("/v1/games/{}", text(&created["id"])), &created["host_token"]);
        let mut game = Game { path, host: text(host), tokens: Vec::new() };
        for name in names {
            let player = json!({ "name": name, "bot": name.starts_with("bot") });
            let seat = self.post(&format!("{}/players", game.path), &game.host, &player).json(201);
            game.tokens.push(seat["token"].as_str().unwrap_or_default().to_owned());
        }
        game
    }

    pub fn started(&self, settings: &Value, names: &[&str]) -> Game {
        let game = self.lobby(settings, names);
        self.act(&game, "start", &game.host).json(200);
        game
    }

    pub fn try_roll(&self, game: &Game, number: usize, token: &str) -> Option<Reply> {
        let headers = [("authorization", &*format!("Bearer {token}"))];
        self.send(&format!("PUT {}/rolls/{number}", game.path), &headers, "")
    }

    /// Rolls for the player whose turn that number is.
    pub fn roll(&self, game: &Game, number: usize) -> Reply {
        self.try_roll(game, number, game.token_for(number)).unwrap()
    }

    pub fn state(&self, game: &Game) -> Value {
        self.get(&game.path).json(200)
    }

    /// The events in the game's record.
    pub fn history(&self, game: &Game) -> Vec<Value> {
        let record = self.get(&format!("{}/record", game.path));
        assert_eq!(record.status, 200, "{}", record.text);
        record.text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn metric(&self, name: &str) -> usize {
        let (metrics, name) = (self.get("/metrics").text, format!("ladders_{name} "));
        metrics.lines().find_map(|line| line.strip_prefix(&name)).unwrap().parse().unwrap()
    }

    pub fn events(&self, game: &Game, query: &str, headers: Headers<'_>) -> Events {
        let response = self.open(&format!("GET {}/events{query}", game.path), headers, "").unwrap();
        assert_eq!(response.status(), 200);
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        Events(Box::new(BufReader::new(response.into_body().into_reader())))
    }
}

/// A stream. It ends with its connection, and leaves out an event that was cut short.
pub struct Events(Box<dyn BufRead + Send>);

#[derive(Debug)]
pub struct Event {
    pub name: Option<String>,
    pub id: Option<u64>,
    pub data: Value,
}

impl Events {
    /// The rolls of a stream that must hold nothing else.
    pub fn rolls(self) -> impl Iterator<Item = Value> {
        self.map(|Event { name, id, data }| {
            assert_eq!((name, id), (None, Some(data["number"].as_u64().unwrap())));
            data
        })
    }
}

impl Iterator for Events {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let (mut name, mut id, mut data) = (None, None, None::<String>);
        for line in self.0.as_mut().lines().map_while(Result::ok) {
            match (line.split_once(": "), &data) {
                (Some(("event", value)), _) => name = Some(value.to_owned()),
                (Some(("id", value)), _) => id = value.parse().ok(),
                (Some(("data", value)), _) => data = Some(value.to_owned()),
                (_, Some(data)) if line.is_empty() => {
                    return Some(Event { name, id, data: serde_json::from_str(data).unwrap() });
                }
                _ => {}
            }
        }
        None
    }
}
