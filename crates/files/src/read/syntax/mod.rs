//! CSV, YAML and workbooks, each parsed by its own library.

pub(crate) mod csv;
#[cfg(feature = "workbooks")]
pub(crate) mod workbook;
pub(crate) mod yaml;
