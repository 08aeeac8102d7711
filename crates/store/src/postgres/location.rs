//! Reading a `postgres://` URL.

use std::fmt;

use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};

use super::tls::Trust;
use crate::StoreError;
use crate::error::with_causes;

/// It displays without the password or any parameter.
pub(super) struct Location {
    pub(super) config: Config,
    pub(super) trust: Trust,
}

impl Location {
    /// The driver reads all but `sslmode` and `sslrootcert`, of which it knows too little.
    pub(super) fn parse(url: &str) -> Result<Self, StoreError> {
        let (address, query) = url.split_once('?').unwrap_or((url, ""));
        // The driver would take the rest of such a password for a host or a key, and report it.
        if address.matches('@').count() > 1 || query.contains('@') {
            return Err(StoreError::location(
                "the URL has a stray @ or ?; within a password or a value, write %40 and %3F",
            ));
        }
        let (mut mode, mut roots, mut others) = ("prefer", None, Vec::new());
        for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
            match parameter.split_once('=') {
                Some(("sslmode", value)) => mode = value,
                Some(("sslrootcert", value)) => {
                    roots = Some(percent_decode_str(value).decode_utf8_lossy().into_owned());
                }
                _ => others.push(parameter),
            }
        }
        let mut config: Config = format!("{address}?{}", others.join("&"))
            .parse()
            .map_err(|error| StoreError::location(with_causes(&error)))?;

        let (ssl_mode, trust) = match mode {
            "disable" => (SslMode::Disable, Trust::Anyone),
            "prefer" if roots.as_deref() != Some("system") => (SslMode::Prefer, Trust::Anyone),
            "require" => (SslMode::Require, Trust::Anyone),
            "prefer" | "verify-ca" | "verify-full" => (SslMode::Require, Trust::System),
            _ => {
                return Err(StoreError::location(format!(
                    "sslmode is {mode:?}; use disable, prefer, require, verify-ca or verify-full"
                )));
            }
        };
        let trust = match roots {
            Some(roots) if roots == "system" => Trust::System,
            Some(file) => Trust::File(file.into()),
            None => trust,
        };
        config.ssl_mode(ssl_mode);
        if config.get_application_name().is_none() {
            config.application_name("ladders");
        }
        Ok(Self { config, trust })
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ports = self.config.get_ports();
        let hosts = self.config.get_hosts().iter().enumerate().map(|(index, host)| {
            let port = ports.get(index).or(ports.first()).unwrap_or(&5432);
            match host {
                Host::Tcp(name) if name.contains(':') => format!("[{name}]:{port}"),
                Host::Tcp(name) => format!("{name}:{port}"),
                #[cfg(unix)]
                Host::Unix(path) => format!("{}:{port}", path.display()),
            }
        });
        let hosts = hosts.collect::<Vec<_>>().join(",");
        write!(f, "postgres://{hosts}/{}", self.config.get_dbname().unwrap_or_default())
    }
}
