//! xlsx and ods.

use std::io::{Cursor, Write};

use ladders_files::Reader;
use zip::write::SimpleFileOptions;

use crate::{codes, jumps, read};

fn zipped(files: &[(String, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet has a name, and rows with commas between their cells.
fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |(column, text): (char, &str), row: usize| match text.parse::<f64>() {
        _ if text.is_empty() => String::new(),
        Ok(_) => format!(r#"<c r="{column}{row}"><v>{text}</v></c>"#),
        _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let (mut files, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for (n, (name, rows)) in sheets.iter().enumerate() {
        let row = |(row, line): (usize, &str)| {
            let cells = String::from_iter(('A'..).zip(line.split(',')).map(|it| cell(it, row)));
            format!(r#"<row r="{row}">{cells}</row>"#)
        };
        let rows = String::from_iter((1..).zip(rows.lines()).map(row));
        files.push((
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
        names += &format!(r#"<sheet name="{name}" r:id="r{n}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{n}" Type="{TYPES}/worksheet" Target="worksheets/{n}.xml"/>"#
        );
    }
    let root =
        format!(r#"<Relationship Id="r" Type="{TYPES}/officeDocument" Target="xl/workbook.xml"/>"#);
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        ("xl/workbook.xml".into(), format!("<workbook><sheets>{names}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
    ]);
    zipped(&files)
}

const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn ods(rows: &str) -> Vec<u8> {
    zipped(&[
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), format!(r#"<table:table table:name="Sheet1">{rows}</table:table>"#)),
    ])
}

fn ods_row(repeats: u32, cells: &[(u32, &str)]) -> String {
    let cell = |(repeats, value): &(u32, &str)| {
        let value =
            if value.is_empty() { String::new() } else { format!(r#"office:value="{value}""#) };
        format!(r#"<table:table-cell table:number-columns-repeated="{repeats}" {value}/>"#)
    };
    let cells = String::from_iter(cells.iter().map(cell));
    format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
}

#[test]
fn a_sheet_reads_as_its_csv() {
    for rows in [
        "name,Ann \"A\" Lee\nsize,30\n\n,To,From\n,19,4\n,9,28",
        "Square,Goes to\n1,\n2,4\n3,\n4,\n5,",
        "4,19\n28,9",
    ] {
        assert_eq!(Reader::new().read(xlsx(&[("Sheet1", rows)])).unwrap(), read(rows), "{rows}");
    }
}

#[test]
fn a_fault_is_on_the_line_of_its_row() {
    let error = Reader::new().read(xlsx(&[("Sheet1", "\nfrom,to\n\n4,l9")])).unwrap_err();
    assert_eq!(error.faults()[0].line(), Some(4));
}

#[test]
fn sheets_named_for_the_game_are_joined_and_the_rest_are_named() {
    let sheets = [
        ("Notes", "50,2"),
        ("Snakes", "from,to\n28,9"),
        ("Ladders", "from,to\n4,19"),
        ("Rules", "size,30"),
        ("Last year", "from,to\n5,20"),
    ];
    let reading = Reader::new().read(xlsx(&sheets)).unwrap();
    assert_eq!(
        (jumps(reading.game()), codes(&reading)),
        (vec![(4, 19), (28, 9)], vec!["sheet_ignored"])
    );
    assert!(reading.warnings()[0].to_string().contains(r#""Last year", "Notes""#));
}

#[test]
fn ods_may_repeat_what_is_empty_but_not_what_would_fill_the_memory() {
    let jump = ods_row(1, &[(1, "4"), (1, "19"), (16_000, "")]);
    let empty = ods_row(1_000_000, &[(16_000, "")]);
    assert_eq!(jumps(Reader::new().read(ods(&(jump.clone() + &empty))).unwrap().game()), [(4, 19)]);
    let far = ods_row(1, &[(90, ""), (1, "4")]);
    for rows in [ods_row(5_000, &[(16_000, "4")]), jump + &empty + &far] {
        assert!(
            Reader::new().read(ods(&rows)).unwrap_err().to_string().contains("limit of 64 MiB")
        );
    }
}

#[test]
fn another_archive_is_refused() {
    let error = Reader::new().read(zipped(&[("board.csv".into(), "4,19".into())])).unwrap_err();
    assert!(error.to_string().contains("xlsx or ods"), "{error}");
}
