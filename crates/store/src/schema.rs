//! Schema versions. Version `n` is what the first `n` migrations of a back end leave behind.
//!
//! A released migration never changes. Each new one needs a fixture of the version that it makes.

use crate::StoreError;

/// The migrations that a database at `version` has yet to run.
pub(crate) fn pending<'a>(
    migrations: &'a [&'a str],
    version: u32,
) -> Result<&'a [&'a str], StoreError> {
    let known = migrations.len() as u32;
    migrations.get(version as usize..).ok_or(StoreError::NewerSchema { found: version, known })
}
