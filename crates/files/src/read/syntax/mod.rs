//! The standard formats, each parsed by its own library.

pub(crate) mod csv;
pub(crate) mod document;
#[cfg(feature = "workbooks")]
pub(crate) mod workbook;
pub(crate) mod yaml;
