//! What a lint checked, and what it passed over.

use std::ops::AddAssign;

#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) applications: usize,
    pub(crate) patches: usize,
    /// HelmReleases of applications, and objects of Cozystack's other groups.
    pub(crate) other_objects: usize,
    pub(crate) skipped_objects: usize,
    pub(crate) skipped_files: usize,
}

impl Tally {
    pub(crate) fn objects(&self) -> usize {
        self.applications + self.patches + self.other_objects + self.skipped_objects
    }

    pub(crate) fn summary(&self, errors: usize, warnings: usize) -> String {
        let also_checked = listed([
            (self.patches, "patch", "patches"),
            (self.other_objects, "other object", "other objects"),
        ]);
        let skipped = listed([
            (
                self.skipped_objects,
                "object of another API group",
                "objects of other API groups",
            ),
            (self.skipped_files, "other file", "other files"),
        ]);
        let mut summary = format!(
            "{}: {}, {}",
            count(self.applications, "application", "applications"),
            count(errors, "error", "errors"),
            count(warnings, "warning", "warnings"),
        );
        for (verb, what) in [("also checked", also_checked), ("skipped", skipped)] {
            if !what.is_empty() {
                summary += &format!("; {verb} {what}");
            }
        }
        summary
    }
}

fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

fn listed(counts: [(usize, &str, &str); 2]) -> String {
    let present = counts.into_iter().filter(|(number, ..)| *number > 0);
    Vec::from_iter(present.map(|(number, one, many)| count(number, one, many))).join(" and ")
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.applications += other.applications;
        self.patches += other.patches;
        self.other_objects += other.other_objects;
        self.skipped_objects += other.skipped_objects;
        self.skipped_files += other.skipped_files;
    }
}
