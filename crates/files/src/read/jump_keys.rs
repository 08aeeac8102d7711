//! The keys or columns that the user says hold the jumps.

use crate::FileFault;
use crate::text::{listed, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    From,
    To,
    By,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct JumpKeys(pub Vec<(String, Role)>);

impl JumpKeys {
    pub fn are_given(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn role_of(&self, name: &str) -> Option<Role> {
        let lower = |text| str::trim(text).chars().flat_map(char::to_lowercase);
        self.0.iter().find(|(key, _)| lower(key).eq(lower(name))).map(|&(_, role)| role)
    }

    /// Refuses keys that do not name one start and at least one end.
    pub fn check(&self) -> Result<(), FileFault> {
        let starts = self.0.iter().filter(|(_, role)| *role == Role::From).count();
        let message = match self.0.iter().find(|(key, role)| self.role_of(key) != Some(*role)) {
            Some((key, _)) => format!("{} cannot hold two parts of a jump", quoted(key)),
            None if !self.are_given() || starts == 1 && self.0.len() > 1 => return Ok(()),
            None => "a jump needs one key for its start, and one for its end or length".to_owned(),
        };
        Err(FileFault::new(message).with_help("give --jump-from with --jump-to or --jump-by"))
    }

    pub fn not_found(&self) -> FileFault {
        let keys = listed(self.0.iter().map(|(key, _)| key));
        FileFault::new(format!("no row or object has a jump under {keys}"))
    }
}
