//! The ways to reach PostgreSQL: through a pooler, by the environment, and with homemade certificates.

use crate::api::long_game;
use crate::failover::{Finally, on_hosts, serve};
use crate::node::Node;
use crate::store::{Store, postgres, postgres_with};

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn two_nodes_work_behind_pgbouncer_in_transaction_mode() {
    let store = Store::postgres();
    let pooler = postgres("start-pooler");
    let _stop = Finally(|| drop(postgres("stop-pooler")));
    let url = on_hosts(&store, &[Some(&pooler)]);
    let nodes = [(); 2].map(|()| Node::run(&store, &mut serve(&url)));
    std::thread::scope(|scope| {
        for client in 0..10 {
            let (api, other) = (&*nodes[client % 2], &*nodes[1 - client % 2]);
            scope.spawn(move || {
                for _ in 0..10 {
                    let game = api.started(&long_game(), &["alice"]);
                    assert_eq!([other.roll(&game, 1).json(201)], *api.history(&game));
                }
            });
        }
    });
}

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn the_variables_of_libpq_are_honoured_or_refused() {
    let store = Store::postgres();
    let parts: Vec<_> = store.location.split([':', '@', '/']).collect();
    let [.., user, password, host, port, name] = parts[..] else { panic!("{parts:?}") };
    let command = |url: &str, more: &[(&str, &str)]| {
        let mut command = serve(url);
        command.envs([("PGUSER", user), ("PGPASSWORD", password), ("PGHOST", host)]);
        command.envs([("PGPORT", port), ("PGDATABASE", name)]).envs(more.iter().copied());
        command
    };
    let authority = format!("{}/ca.crt", std::env::var("LADDERS_TEST_POSTGRES").unwrap());
    let verified = [("PGSSLMODE", "verify-full"), ("PGSSLROOTCERT", &authority)];
    let game = Node::run(&store, &mut command("postgres://", &verified)).lobby(&long_game(), &[]);
    // The URL comes before the environment.
    let url = format!("{}?sslmode=require", store.location);
    let overruled = [("PGSSLMODE", "verify-full"), ("PGPASSWORD", "wrong")];
    Node::run(&store, &mut command(&url, &overruled)).state(&game);

    for (variable, cause) in [
        (("PGSSLMODE", "verify-full"), "certificate"),
        (("PGPASSWORD", "wrong"), "password authentication failed"),
        (("PGSSLCERT", "client.crt"), "PGSSLCERT is set"),
        (("PGSERVICE", "games"), "PGSERVICE is set"),
    ] {
        let output = command("postgres://", &[variable]).arg("--listen=127.0.0.1:0").output();
        let refusal = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(refusal.contains(cause) && !refusal.contains(password), "{refusal}");
    }
}

#[test]
#[ignore = "needs PostgreSQL: run it through .ci/with-postgres"]
fn certificates_made_as_the_postgres_manual_says_are_accepted_and_checked() {
    let store = Store::postgres();
    let tools = std::env::var("LADDERS_TEST_POSTGRES").unwrap();
    let trusting =
        |roots| format!("{}?sslmode=verify-full&sslrootcert={tools}/{roots}.crt", store.location);
    let refusal = |url: &str| {
        String::from_utf8(serve(url).arg("--listen=127.0.0.1:0").output().unwrap().stderr).unwrap()
    };
    let _mend = Finally(|| {
        store.configure("ALTER SYSTEM RESET ssl_max_protocol_version");
        postgres_with("serve-certificate", &["server"]);
    });
    for (certificate, roots, newest) in [
        ("self-signed", "self-signed", "TLSv1.3"),
        ("leaf", "root", "TLSv1.3"),
        ("chain", "root", "TLSv1.2"),
    ] {
        store.configure(&format!("ALTER SYSTEM SET ssl_max_protocol_version = '{newest}'"));
        postgres_with("serve-certificate", &[certificate]);
        for url in [&store.location, &trusting(roots)] {
            Node::run(&store, &mut serve(url)).lobby(&long_game(), &[]);
        }
        assert!(refusal(&trusting("other-ca")).contains("UnknownIssuer"), "{certificate}");
        let other_name = trusting(roots).replace("localhost", "127.0.0.1");
        assert!(refusal(&other_name).contains("not valid for"), "{certificate}");
    }
    for (certificate, cause) in [("forged", "UnknownIssuer"), ("expired", "Expired")] {
        postgres_with("serve-certificate", &[certificate]);
        assert!(refusal(&trusting("root")).contains(cause), "{certificate}");
    }
}
