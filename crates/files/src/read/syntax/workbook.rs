//! xlsx and ods, through `calamine`. Their sheets become one table with tabs between its cells.

use std::error::Error;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::iter::repeat_n;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Sheets, Xlsx};
use quick_xml::events::Event;
use zip::ZipArchive;

use crate::read::key;
use crate::read::label::kind_named;
use crate::text::printable;
use crate::{FileFault, FileWarning};

/// The most bytes of a workbook once it is unpacked, and of the table that it makes.
const MAX_UNPACKED: u64 = 64 << 20;
const TOO_LARGE: &str = "it unpacks to over the limit of 64 MiB";

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The table, and a warning if it leaves sheets out. `None` unless `bytes` are a zip archive.
pub(crate) fn table(bytes: &[u8]) -> Option<Result<(String, Option<FileWarning>), FileFault>> {
    let archive = bytes.starts_with(b"PK").then(|| ZipArchive::new(Cursor::new(bytes)).ok())??;
    Some(open(archive, bytes).and_then(sheets).map_err(|error| {
        let why = printable(&error.to_string(), 100);
        FileFault::new(format!("the file cannot be read as an xlsx or ods workbook: {why}"))
            .with_help("save the sheet of jumps as CSV")
    }))
}

fn open<'a>(
    mut zip: ZipArchive<Cursor<&[u8]>>,
    bytes: &'a [u8],
) -> Fallible<Sheets<Cursor<&'a [u8]>>> {
    // The sizes that an archive states may be untrue.
    let mut left = MAX_UNPACKED;
    for index in 0..zip.len() {
        let size = io::copy(&mut zip.by_index(index)?.take(left + 1), &mut io::sink())?;
        left = left.checked_sub(size).ok_or(TOO_LARGE)?;
    }
    let Ok(content) = zip.by_name("content.xml") else {
        return Ok(Sheets::Xlsx(Xlsx::new(Cursor::new(bytes))?));
    };
    check_repeats(BufReader::new(content))?;
    Ok(Sheets::Ods(Ods::new(Cursor::new(bytes))?))
}

/// In ods a few bytes can repeat a row, a cell or a space, and `calamine` holds every copy.
fn check_repeats(content: impl BufRead) -> Fallible<()> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    // All in one grid: how far it reaches, how often the present row and cell repeat, and the text.
    let [mut row, mut column, mut width, mut rows, mut columns, mut area, mut text] = [0.0f64; 7];
    let mut area_of_earlier_sheets = 0.0;
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => {
                let attributes = Vec::from_iter(tag.attributes().with_checks(false).flatten());
                let named = |end| attributes.iter().find(|it| it.key.as_ref().ends_with(end));
                let count = |end| {
                    named(end).and_then(|it| it.value.parse::<u64>().ok()).unwrap_or(1) as f64
                };
                match tag.local_name().as_ref() {
                    "table" => (area_of_earlier_sheets, row, width) = (area, 0.0, 0.0),
                    "table-row" => {
                        (rows, column) = (count("rows-repeated"), 0.0);
                        row += rows;
                    }
                    "table-cell" | "covered-table-cell" => {
                        columns = count("columns-repeated");
                        column += columns;
                    }
                    "s" => text += count(":c") * rows * columns,
                    _ => {}
                }
                if ["value", "value-type", "formula"].into_iter().any(|end| named(end).is_some()) {
                    width = width.max(column);
                    area = area_of_earlier_sheets + row * width;
                    text += tag.len() as f64 * (rows * columns - 1.0).max(0.0);
                }
            }
            Event::Text(words) => text += words.trim().len() as f64 * rows * columns,
            Event::Eof => return Ok(()),
            _ => {}
        }
        if area * size_of::<Data>() as f64 + text > MAX_UNPACKED as f64 {
            return Err(TOO_LARGE.into());
        }
    }
}

/// Reads the first sheet that is not a note, and those named such as "Ladders" or "Rules".
fn sheets(mut book: Sheets<Cursor<&[u8]>>) -> Fallible<(String, Option<FileWarning>)> {
    let mut listed = book.sheets_metadata().to_vec();
    listed.retain(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    listed.sort_by_key(|sheet| key::is_note(&sheet.name));
    let (mut table, mut left_out, mut left) = (String::new(), Vec::new(), MAX_UNPACKED);
    for name in listed.into_iter().map(|sheet| sheet.name) {
        let text = sheet(&mut book, &name)?;
        left = left.checked_sub(text.len() as u64).ok_or(TOO_LARGE)?;
        let names_jumps = kind_named(&name).is_some();
        match (text.is_empty(), table.is_empty()) {
            (true, _) => {}
            (_, true) => table = text,
            _ if names_jumps => {
                table += &format!("\n{}\n{text}", name.replace(char::is_numeric, ""))
            }
            _ if key::is_wrapper(&name) || key::Key::of(&name).is_some() => {
                table += &format!("\n{text}")
            }
            _ => left_out.push(name),
        }
    }
    Ok((table, (!left_out.is_empty()).then(|| FileWarning::sheets_ignored(&left_out))))
}

/// Each row is on the line of its number.
fn sheet(book: &mut Sheets<Cursor<&[u8]>>, name: &str) -> Fallible<String> {
    let (mut text, mut place) = (String::new(), (0, 0));
    let mut write = |(row, column): (u32, u32), value: &Data| -> Fallible<()> {
        let cell = match value {
            Data::Empty => return Ok(()),
            Data::DateTime(date) => {
                let (year, month, day, ..) = date.to_ymd_hms_milli();
                format!("{year}-{month:02}-{day:02}")
            }
            Data::String(text) if text.contains('"') => {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            _ => value.to_string(),
        };
        let lines = row.checked_sub(place.0).ok_or("its rows are out of order")?;
        let tabs = column.checked_sub(if lines == 0 { place.1 } else { 0 });
        let tabs = tabs.ok_or("its cells are out of order")?;
        if text.len() as u64 + u64::from(lines) + u64::from(tabs) > MAX_UNPACKED {
            return Err(TOO_LARGE.into());
        }
        // As in an export, a row's last cell may be empty.
        text.extend((lines > 0).then_some('\t'));
        text.extend(repeat_n('\n', lines as usize).chain(repeat_n('\t', tabs as usize)));
        text += &cell.replace(char::is_control, " ");
        place = (row, column);
        Ok(())
    };
    if let Sheets::Xlsx(book) = book {
        // Cell by cell, since a whole range would hold every empty cell too.
        let mut cells = book.worksheet_cells_reader(name)?;
        while let Some(cell) = cells.next_cell()? {
            write(cell.get_position(), &cell.get_value().clone().into())?;
        }
    } else {
        let range = book.worksheet_range(name)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            write((top + row as u32, left + column as u32), value)?;
        }
    }
    Ok(if text.is_empty() { text } else { text + "\t" })
}
