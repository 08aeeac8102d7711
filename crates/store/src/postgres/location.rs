//! Reading a `postgres://` URL, and libpq's variables for whatever it leaves out.

use std::collections::BTreeMap;
use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};

use super::tls::Trust;
use crate::StoreError;
use crate::error::with_causes;

/// Each variable that is honoured, and the parameter that it stands for.
const VARIABLES: [(&str, &str); 15] = [
    ("PGAPPNAME", "application_name"),
    ("PGCHANNELBINDING", "channel_binding"),
    ("PGCONNECT_TIMEOUT", "connect_timeout"),
    ("PGDATABASE", "dbname"),
    ("PGHOST", "host"),
    ("PGHOSTADDR", "hostaddr"),
    ("PGLOADBALANCEHOSTS", "load_balance_hosts"),
    ("PGOPTIONS", "options"),
    ("PGPASSWORD", "password"),
    ("PGPORT", "port"),
    ("PGSSLMODE", "sslmode"),
    ("PGSSLNEGOTIATION", "sslnegotiation"),
    ("PGSSLROOTCERT", "sslrootcert"),
    ("PGTARGETSESSIONATTRS", "target_session_attrs"),
    ("PGUSER", "user"),
];

/// Each variable that cannot be honoured, and the values with which it asks for nothing more.
const REFUSED_VARIABLES: [(&str, &[&str]); 14] = [
    ("PGGSSENCMODE", &["disable", "prefer"]),
    ("PGPASSFILE", &[]),
    ("PGREQUIREAUTH", &[]),
    ("PGREQUIREPEER", &[]),
    ("PGREQUIRESSL", &["0"]),
    ("PGSERVICE", &[]),
    ("PGSSLCERT", &[]),
    ("PGSSLCERTMODE", &["allow", "disable"]),
    ("PGSSLCRL", &[]),
    ("PGSSLCRLDIR", &[]),
    ("PGSSLKEY", &[]),
    ("PGSSLMAXPROTOCOLVERSION", &["TLSv1.3"]),
    ("PGSSLMINPROTOCOLVERSION", &["TLSv1", "TLSv1.1", "TLSv1.2"]),
    ("PGSSLSNI", &["1"]),
];

/// The keep-alives close a connection to a machine that has vanished, in about fifteen seconds.
const DEFAULTS: [(&str, &str); 6] = [
    ("application_name", "ladders"),
    ("keepalives_idle", "6"),
    ("keepalives_interval", "3"),
    ("keepalives_retries", "3"),
    ("sslmode", "prefer"),
    ("tcp_user_timeout", "15000"),
];

/// The parameters that hold a list, with an item for each host.
const LISTS: [&str; 3] = ["host", "hostaddr", "port"];
const ALL_BUT_COMMAS: &AsciiSet = &NON_ALPHANUMERIC.remove(b',');

/// The values are percent-encoded.
type Parameters<'a> = BTreeMap<&'a str, String>;

/// It displays without the password or any parameter.
pub(super) struct Location {
    /// One for each host, and at least one. Each accepts only a server that takes writes.
    pub(super) hosts: Vec<Config>,
    pub(super) trust: Trust,
}

impl Location {
    pub(super) fn parse(url: &str) -> Result<Self, StoreError> {
        let mut parameters = parameters_in(url)?;
        add_variables(&mut parameters)?;
        for (key, value) in DEFAULTS {
            parameters.entry(key).or_insert_with(|| value.to_owned());
        }
        let mut take_text = |key| {
            let value = parameters.remove(key)?;
            Some(percent_decode_str(&value).decode_utf8_lossy().into_owned())
        };
        let mode = take_text("sslmode").unwrap_or_default();
        let (mode, trust) = encryption(&mode, take_text("sslrootcert"))?;
        let mut hosts = for_each_host(parameters)?;
        for host in &mut hosts {
            host.ssl_mode(mode).target_session_attrs(TargetSessionAttrs::ReadWrite);
        }
        Ok(Self { hosts, trust })
    }
}

/// The driver's own reading cannot tell what the URL left out, or give its hosts one by one.
fn parameters_in(url: &str) -> Result<Parameters<'_>, StoreError> {
    let url = url.split_once("://").map_or(url, |(_, rest)| rest);
    let (address, query) = url.split_once('?').unwrap_or((url, ""));
    // The rest of such a password would be taken for a host or a key, and reported.
    if address.matches('@').count() > 1 || query.contains('@') {
        return Err(StoreError::location(
            "the URL has a stray @ or ?; within a password or a value, write %40 and %3F",
        ));
    }
    let (credentials, address) = address.split_once('@').unwrap_or(("", address));
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let (hosts, dbname) = address.split_once('/').unwrap_or((address, ""));
    let (hosts, ports): (Vec<_>, Vec<_>) = hosts.split(',').map(host_and_port).unzip();

    let mut parameters = Parameters::new();
    for (key, value) in [("user", user), ("password", password), ("dbname", dbname)] {
        parameters.extend((!value.is_empty()).then(|| (key, value.replace('&', "%26"))));
    }
    for (key, list) in [("host", hosts), ("port", ports)] {
        parameters.extend(list.iter().any(|item| !item.is_empty()).then(|| (key, list.join(","))));
    }
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        let no_value = || StoreError::location("a parameter of the URL has no = and no value");
        let (key, value) = parameter.split_once('=').ok_or_else(no_value)?;
        match parameters.get_mut(key) {
            Some(list) if LISTS.contains(&key) => *list = format!("{list},{value}"),
            _ => drop(parameters.insert(key, value.to_owned())),
        }
    }
    Ok(parameters)
}

fn host_and_port(address: &str) -> (&str, &str) {
    match address.strip_prefix('[').and_then(|ipv6| ipv6.split_once(']')) {
        Some((host, port)) => (host, port.trim_start_matches(':')),
        None => address.split_once(':').unwrap_or((address, "")),
    }
}

fn add_variables(parameters: &mut Parameters<'_>) -> Result<(), StoreError> {
    let value_of = |name| {
        let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
        Some(value.to_string_lossy().into_owned())
    };
    for (name, key) in VARIABLES {
        if let Some(value) = value_of(name) {
            let encoded = utf8_percent_encode(&value, ALL_BUT_COMMAS);
            parameters.entry(key).or_insert_with(|| encoded.to_string());
        }
    }
    for (name, harmless) in REFUSED_VARIABLES {
        let is_overruled = name == "PGPASSFILE" && parameters.contains_key("password");
        if !is_overruled && value_of(name).is_some_and(|value| !harmless.contains(&&*value)) {
            let reason = format!("{name} is set, and Ladders cannot do as it says; unset it");
            return Err(StoreError::location(reason));
        }
    }
    Ok(())
}

fn encryption(mode: &str, roots: Option<String>) -> Result<(SslMode, Trust), StoreError> {
    let (mode, trust) = match mode {
        "disable" => return Ok((SslMode::Disable, Trust::Anyone)),
        "prefer" if roots.as_deref() != Some("system") => (SslMode::Prefer, Trust::Anyone),
        "require" => (SslMode::Require, Trust::Anyone),
        "prefer" | "verify-ca" | "verify-full" => (SslMode::Require, Trust::System),
        _ => {
            return Err(StoreError::location(format!(
                "sslmode is {mode:?}; use disable, prefer, require, verify-ca or verify-full"
            )));
        }
    };
    Ok(match roots {
        Some(roots) if roots == "system" => (mode, Trust::System),
        Some(file) => (mode, Trust::File(file.into())),
        None => (mode, trust),
    })
}

fn for_each_host(mut parameters: Parameters<'_>) -> Result<Vec<Config>, StoreError> {
    let lists = LISTS.map(|key| (key, parameters.remove(key).unwrap_or_default()));
    let lists = lists.each_ref().map(|(key, list)| (key, Vec::from_iter(list.split(','))));
    let hosts = lists.iter().map(|(_, list)| list.len()).max().unwrap_or(1);
    let config = |host: usize| {
        let mut query: Vec<_> = parameters.iter().map(|(key, to)| format!("{key}={to}")).collect();
        for (key, list) in &lists {
            let item = match list[..] {
                [for_all] => for_all,
                _ if list.len() == hosts => list[host],
                _ => return Err(StoreError::location(format!("not every host has a {key}"))),
            };
            query.extend((!item.is_empty()).then(|| format!("{key}={item}")));
        }
        let config = format!("postgres://?{}", query.join("&")).parse();
        config.map_err(|error| StoreError::location(with_causes(&error)))
    };
    (0..hosts).map(config).collect()
}

/// The host and port of one of a location's hosts.
pub(super) fn address(config: &Config) -> String {
    let host = match config.get_hosts().first() {
        Some(Host::Tcp(name)) => name.clone(),
        #[cfg(unix)]
        Some(Host::Unix(path)) => path.display().to_string(),
        None => config.get_hostaddrs().first().map(ToString::to_string).unwrap_or_default(),
    };
    let port = config.get_ports().first().unwrap_or(&5432);
    if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hosts = self.hosts.iter().map(address).collect::<Vec<_>>().join(",");
        write!(f, "postgres://{hosts}/{}", self.hosts[0].get_dbname().unwrap_or_default())
    }
}
