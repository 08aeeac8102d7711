//! What only PostgreSQL has: TLS, passwords and settings.

use ladders_store::internal::Store;

use crate::database::{Database, postgres_file, postgres_tool};

fn query(database: &Database, sql: &str) -> String {
    postgres_tool("psql", &[&database.location, "-c", sql])
}

fn trusting(url: &str, mode: &str, authority: &str) -> String {
    format!("{url}?sslmode={mode}&sslrootcert={}", postgres_file(authority).display())
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
async fn the_server_sees_tls_unless_it_is_disabled() {
    let database = Database::postgres();
    let url = &database.location;
    let cases = [
        (format!("{url}?sslmode=disable"), "f"),
        (format!("{url}?"), "t"),
        (format!("{url}?sslmode=require"), "t"),
        (trusting(url, "verify-full", "ca.crt"), "t"),
    ];
    for (case, (url, is_encrypted)) in cases.into_iter().enumerate() {
        let store = Store::open(&format!("{url}&application_name=tls{case}")).await.unwrap();
        assert_eq!(store.append("game", case as u32, "entry", None).await, Ok(true));
        let seen = "SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)";
        let seen = query(&database, &format!("{seen} WHERE application_name = 'tls{case}'"));
        assert_eq!(seen, is_encrypted, "case {case}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
async fn a_wrong_certificate_or_password_is_refused() {
    let url = Database::postgres().location;
    for (url, cause) in [
        (trusting(&url, "verify-full", "other-ca.crt"), "UnknownIssuer"),
        (trusting(&url, "require", "other-ca.crt"), "UnknownIssuer"),
        (format!("{url}?sslmode=verify-full"), "certificate"),
        (
            trusting(&url.replace("localhost", "127.0.0.1"), "verify-full", "ca.crt"),
            "not valid for",
        ),
        (trusting(&url, "verify-full", "missing.crt"), "cannot read sslrootcert"),
        (format!("{url}?password=hunter2"), "password authentication failed"),
    ] {
        let error = Store::open(&url).await.unwrap_err().to_string();
        assert!(error.contains(cause) && !error.contains("hunter2"), "{cause}: {error}");
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
async fn commits_are_synchronous_whatever_the_database_prefers() {
    let database = Database::postgres();
    let name = query(&database, "SELECT current_database()");
    database.execute(&format!("ALTER DATABASE {name} SET synchronous_commit = off"));
    let store = database.open().await;
    database.execute("ALTER TABLE ladders_entries ADD mode text");
    let remember = "ALTER mode SET DEFAULT current_setting('synchronous_commit')";
    database.execute(&format!("ALTER TABLE ladders_entries {remember}"));

    store.append("game", 0, "entry", None).await.unwrap();
    assert_eq!(query(&database, "SELECT mode FROM ladders_entries"), "on");
}
