//! The snapshot files of one test, found where insta files them.

use std::fs;
use std::path::{Path, PathBuf};

/// Where a matrix stands in its user's code.
#[derive(Debug)]
#[allow(missing_docs, reason = "the macro fills them in")]
pub struct Caller {
    pub package: &'static str,
    /// From the root of the workspace, which is the package's folder or one above it.
    pub file: &'static str,
    pub module: &'static str,
    /// The type name of a closure in the calling function.
    pub closure: &'static str,
}

pub(super) struct Stored {
    folder: PathBuf,
    /// How the name of each of the test's files begins.
    prefix: String,
}

impl Stored {
    pub(super) fn of(caller: &Caller) -> Self {
        let files = Path::new(caller.package).ancestors().map(|root| root.join(caller.file));
        let source = files.into_iter().find(|file| file.exists()).unwrap_or_default();
        let settings = insta::Settings::clone_current();
        let function = caller.closure.rsplit("::").find(|&part| part != "{{closure}}");
        let test = function.map_or("", |name| name.strip_prefix("test_").unwrap_or(name));
        let prefix = match settings.prepend_module_to_snapshot() {
            true => format!("{}__{test}@", caller.module.replace("::", "__")),
            false => format!("{test}@"),
        };
        Self { folder: source.with_file_name("").join(settings.snapshot_path()), prefix }
    }

    /// Whether the accepted snapshot of this name is `text`.
    pub(super) fn holds(&self, name: &str, text: &str) -> bool {
        let snapshot = insta::Snapshot::from_file(&self.path(name, "snap")).ok();
        let stored = snapshot.as_ref().and_then(insta::Snapshot::as_text);
        stored.is_some_and(|stored| stored.to_string() == text.trim_end())
    }

    /// The header of the file that insta wrote for review, if it has just written `text` there.
    pub(super) fn pending_header(&self, name: &str, text: &str) -> Option<String> {
        let file = fs::read_to_string(self.path(name, "snap.new")).ok()?;
        file.trim_end().strip_suffix(text.trim_end()).map(str::to_owned)
    }

    /// Writes a file for review, as insta would, but without printing its diff.
    pub(super) fn propose(&self, name: &str, header: &str, text: &str) -> std::io::Result<()> {
        fs::write(self.path(name, "snap.new"), format!("{header}{}\n", text.trim_end()))
    }

    /// The test's accepted snapshots whose names are not `current`, in order.
    pub(super) fn stale(&self, is_current: impl Fn(&str) -> bool) -> Vec<PathBuf> {
        let is_stale = |path: &PathBuf| {
            let name = path.file_name().and_then(|name| name.to_str()?.strip_prefix(&self.prefix));
            name.and_then(|name| name.strip_suffix(".snap")).is_some_and(|name| !is_current(name))
        };
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut stale = Vec::from_iter(files.map(|file| file.path()).filter(is_stale));
        stale.sort();
        stale
    }

    fn path(&self, name: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{}{name}.{ending}", self.prefix))
    }
}
