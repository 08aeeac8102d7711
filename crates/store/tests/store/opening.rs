//! Locations that cannot be opened.

use std::fs;

use ladders_store::StoreError;
use ladders_store::internal::Store;

use crate::database::Database;

#[tokio::test]
async fn a_file_that_is_not_ours_is_left_alone() {
    let (foreign, text) = (Database::sqlite(), Database::sqlite());
    foreign.execute("CREATE TABLE recipes (name)");
    fs::write(&text.location, "size = 100\n".repeat(50)).unwrap();
    for (database, message) in [(foreign, "some other program"), (text, "not a database")] {
        let before = fs::read(&database.location).unwrap();
        let error = Store::open(&database.location).await.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(fs::read(&database.location).unwrap(), before);
    }
}

#[test]
fn a_bad_location_is_refused_without_its_password() {
    for location in [
        "",
        ":memory:",
        "mysql://tom:hunter2@localhost/games",
        "postgres:/tom:hunter2@localhost/games",
        "tom:hunter2@localhost/games",
        "host=localhost password=hunter2",
        "postgres://tom:hunter2@localhost:port/games",
        "postgres://tom:hunter2/games",
        "postgres://tom:p@hunter2@localhost/games",
        "postgres://tom:p?hunter2=@localhost/games",
        "postgres://tom:hunter2@localhost/games?sslmode=sometimes",
        "postgres://tom:hunter2@localhost/games?colour=green",
    ] {
        let error = Store::describe(location).unwrap_err();
        assert!(matches!(error, StoreError::Location { .. }), "{location}: {error}");
        assert!(!format!("{error} {error:?}").contains("hunter2"), "{error}");
    }
}

#[test]
fn a_url_is_shown_without_its_password() {
    for (location, shown) in [
        ("postgres://tom:hunter2@localhost/games", "postgres://localhost:5432/games"),
        ("postgresql://[::1]:7/games?password=hunter2", "postgres://[::1]:7/games"),
    ] {
        assert_eq!(Store::describe(location).unwrap(), shown);
    }
}
