//! The time and memory that reading takes, up to the largest board, beside `serde_json`.

use std::hint::black_box;
use std::time::Instant;

use ladders_files::Reader;

const SIZES: [u32; 3] = [10_000, 100_000, 1_000_000];

/// A form's name, the text before its jumps (`N` is the size), a jump (`N` is its start), and the
/// text after them.
const FORMS: [(&str, &str, &str, &str); 5] = [
    ("JSON pairs", r#"{"size": N, "jumps": ["#, "[N, 1],\n", "[2, 1]]}"),
    (
        "JSON objects",
        r#"{"size": N, "jumps": ["#,
        "{\"from\": N, \"to\": 1, \"type\": \"snake\", \"note\": \"a long way\"},\n",
        "[2, 1]]}",
    ),
    ("TOML table", "size = N\n[snakes]\n", "N = 1\n", ""),
    ("CSV", "size,N\nfrom,to,type\n", "N,1,snake\n", ""),
    ("arrows", "size: N\n", "N -> 1\n", ""),
];

/// A board with a snake on nearly every cell.
fn file((_, before, jump, after): (&str, &str, &str, &str), size: u32) -> String {
    let jumps = (3..size).map(|cell| jump.replace('N', &cell.to_string()));
    before.replace('N', &size.to_string()) + &String::from_iter(jumps) + after
}

/// The least nanoseconds of three runs, and the most bytes held.
fn cost(run: impl Fn()) -> (f64, f64) {
    let timed = |_| {
        let began = Instant::now();
        run();
        began.elapsed().as_nanos() as f64
    };
    let nanoseconds = (0..3).map(timed).fold(f64::MAX, f64::min);
    (nanoseconds, allocation_counter::measure(&run).bytes_max as f64)
}

fn main() {
    println!(
        "form            jumps     MiB  ns/jump  bytes/jump  time / serde_json's for the pairs"
    );
    for size in SIZES {
        let pairs = file(FORMS[0], size);
        let parse = || drop(black_box(serde_json::from_str::<serde_json::Value>(&pairs).unwrap()));
        let (baseline, _) = cost(parse);
        for form in FORMS {
            let text = file(form, size);
            let (nanoseconds, bytes) = cost(|| drop(black_box(Reader::new().read(&text).unwrap())));
            println!(
                "{:12} {size:8} {:7.1} {:8.0} {:11.0} {:6.1}",
                form.0,
                text.len() as f64 / f64::from(1 << 20),
                nanoseconds / f64::from(size),
                bytes / f64::from(size),
                nanoseconds / baseline,
            );
        }
    }
}
