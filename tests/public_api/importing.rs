use ladders::files::{FileError, Reader, Reading};

#[test]
fn jump_keys_and_joined_files() -> Result<(), FileError> {
    let reader: Reader = Reader::new().with_jump_from("a").with_jump_to("b").with_jump_by("c");
    let reading: Reading = reader.read_joined([("up", "a,b\n4,14"), ("down", "a,c\n17,-10")])?;
    assert_eq!(reading.game(), Reader::new().read("4,14\n17,7")?.game());
    Ok(())
}
