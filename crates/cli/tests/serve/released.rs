//! The routes and fields of every release stay. Unlike a snapshot, these lists are never updated.

use crate::store::Store;

#[test]
fn the_routes_and_fields_of_0_1_0_remain() {
    let store = Store::sqlite();
    let api = store.node().get("/openapi.json").json(200);
    for line in include_str!("../released/routes-0.1.0.txt").lines() {
        let (name, members) = line.split_once(':').unwrap();
        let (item, present) = match &api["components"]["schemas"][name] {
            _ if name.starts_with('/') => (&api["paths"][name], &api["paths"][name]),
            schema => (schema, &schema["properties"]),
        };
        assert!(item.is_object(), "{name} is gone");
        for member in members.split_whitespace() {
            assert!(present.get(member).is_some(), "{name} has lost {member}");
        }
    }
}
