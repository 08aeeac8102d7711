//! Large and hostile input gets a short answer.

use ladders_files::{FileError, Reader};

fn refusal(text: &str) -> FileError {
    let error = Reader::new().read(text).unwrap_err();
    assert!(error.to_string().len() < 20_000);
    assert!(
        error.faults().iter().filter_map(|fault| fault.excerpt()).all(|line| line.len() < 1000)
    );
    error
}

#[test]
fn a_file_over_the_limit_is_not_read() {
    let error = Reader::new().read(vec![0; Reader::MAX_BYTES + 1]).unwrap_err();
    assert_eq!(error.to_string(), "the file is over the limit of 64 MiB");
}

#[test]
fn endless_lines_are_refused() {
    assert!(refusal(&"\n".repeat(10_000_001)).to_string().contains("limit of 10000000 lines"));
}

#[test]
fn the_largest_board_is_read() {
    let reading = crate::read("size = 1000000\njumps = [[999999, 1]]");
    assert_eq!(reading.game().variant().board().resolve(999_999), 1);
}

#[test]
fn a_caller_can_lower_the_size_limit() {
    let reader = Reader::new().with_max_size(400);
    assert!(reader.read("size = 400").is_ok());
    let error = reader.read("size = 401").unwrap_err();
    assert_eq!(error.to_string(), "line 1: size 401 is over the limit of 400 cells");
}

#[test]
fn many_faults_are_counted_and_not_listed() {
    let error = refusal(&format!("[{}]", "[5, 5],".repeat(300)));
    assert_eq!((error.faults().len(), error.omitted()), (FileError::MAX_FAULTS, 549));
    assert_eq!(refusal(&format!("[{}]", "[5],".repeat(30_000))).omitted(), 10_000);
}

#[test]
fn a_long_line_is_shown_around_its_fault() {
    let error = refusal(&format!("[{0}[4, 1x4]{0}]", " ".repeat(500)).replace("  ", "\t "));
    assert!(error.faults()[0].excerpt().unwrap().contains("[4, 1x4]"));
    assert!(refusal(&"9".repeat(2 << 20)).to_string().contains("limit of 1 MiB"));
}

#[test]
fn every_kind_of_nesting_is_limited() {
    let indented = String::from_iter((0..200).map(|n| format!("{}a:\n", " ".repeat(n))));
    for text in ["[".repeat(100_000), "{a:".repeat(100_000), format!("x = [1]\n{indented}")] {
        assert!(refusal(&text).to_string().contains("limit of 32 levels"), "{}", &text[..20]);
    }
    refusal(&"- ".repeat(5_000));
    refusal(&format!("{}b = [1]", "a.".repeat(5_000)));
}

#[test]
fn a_long_chain_is_followed_without_recursion() {
    let chain = String::from_iter((1..50_000).map(|cell| format!("[{cell},{}],", cell + 1)));
    let reading = crate::read(&format!("size = 60000\nchains = 'follow'\njumps = [{chain}]"));
    assert!(crate::jumps(reading.game()).iter().all(|&(_, to)| to == 50_000));
}

#[test]
fn a_matrix_over_the_limit_is_refused_whatever_size_is_asked_for() {
    let reader = Reader::new().with_override("size", "100").unwrap();
    let row = "0,".repeat(1000) + "0";
    for text in [[&*row; 1001].join("\n"), format!("[[{}]]", [&*row; 1001].join("],["))] {
        let error = reader.read(text).unwrap_err();
        assert_eq!(error.to_string(), "line 1: the matrix is over the limit of 1000000 cells");
    }
}
