//! JSON ignores the number of fields that a struct announces, but other formats write it down.

use serde::ser::{Error as _, Impossible};
use serde::{Serialize, Serializer};
use serde_json::{Error, json};

use crate::{small_game, written};

/// Refuses everything, and a struct with the number of its fields as the message.
struct FieldCount;

macro_rules! refuse {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $made:ty;)+) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self $(, _: $argument)*) -> Result<$made, Error> {
            Err(Error::custom("no struct"))
        }
    )+};
}

type Nothing = Impossible<(), Error>;
type Name = &'static str;

impl Serializer for FieldCount {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Nothing;
    type SerializeTuple = Nothing;
    type SerializeTupleStruct = Nothing;
    type SerializeTupleVariant = Nothing;
    type SerializeMap = Nothing;
    type SerializeStruct = Nothing;
    type SerializeStructVariant = Nothing;

    fn serialize_struct(self, _: Name, fields: usize) -> Result<Nothing, Error> {
        Err(Error::custom(fields))
    }

    refuse! {
        serialize_bool(bool) -> (); serialize_char(char) -> (); serialize_str(&str) -> ();
        serialize_i8(i8) -> (); serialize_i16(i16) -> (); serialize_i32(i32) -> ();
        serialize_u8(u8) -> (); serialize_u16(u16) -> (); serialize_u32(u32) -> ();
        serialize_i64(i64) -> (); serialize_u64(u64) -> (); serialize_bytes(&[u8]) -> ();
        serialize_f32(f32) -> (); serialize_f64(f64) -> ();
        serialize_none() -> (); serialize_some<T>(&T) -> ();
        serialize_unit() -> (); serialize_unit_struct(Name) -> ();
        serialize_unit_variant(Name, u32, Name) -> ();
        serialize_newtype_struct<T>(Name, &T) -> ();
        serialize_newtype_variant<T>(Name, u32, Name, &T) -> ();
        serialize_seq(Option<usize>) -> Nothing; serialize_map(Option<usize>) -> Nothing;
        serialize_tuple(usize) -> Nothing; serialize_tuple_struct(Name, usize) -> Nothing;
        serialize_tuple_variant(Name, u32, Name, usize) -> Nothing;
        serialize_struct_variant(Name, u32, Name, usize) -> Nothing;
    }
}

#[test]
fn an_event_announces_as_many_fields_as_it_writes() {
    let inn = json!([{"name": "inn", "on": "rest", "if": {"cell": [2]}, "then": {"skip": 1}}]);
    let mut game = small_game(written(inn), &["ann"]);
    for has_notes in [false, true] {
        let turn = game.roll(1).unwrap();
        assert_eq!(!turn.notes().is_empty(), has_notes);
        let announced = turn.serialize(FieldCount).unwrap_err().to_string();
        assert_eq!(announced, json!(turn).as_object().unwrap().len().to_string());
    }
}
