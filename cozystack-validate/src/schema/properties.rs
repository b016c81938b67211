use super::compile::Check;

/// Up to this many, a scan beats a binary search, since most names already differ in length.
const FEW: usize = 64;

/// A block's named members, sorted by name.
pub(super) struct Properties(pub(super) Vec<(Box<str>, Check)>);

/// Looks up one object's keys. They mostly come sorted, so each scan goes on from the last hit.
pub(super) struct Finder<'a> {
    all: &'a [(Box<str>, Check)],
    next: usize,
}

impl Properties {
    pub(super) fn finder(&self) -> Finder<'_> {
        Finder {
            all: &self.0,
            next: 0,
        }
    }
}

impl<'a> Finder<'a> {
    pub(super) fn find(&mut self, key: &str) -> Option<&'a Check> {
        let is_it = |(name, _): &(Box<str>, Check)| **name == *key;
        let (passed, ahead) = self.all.split_at(self.next);
        let position = if self.all.len() > FEW {
            self.all
                .binary_search_by(|(name, _)| (**name).cmp(key))
                .ok()?
        } else if let Some(skipped) = ahead.iter().position(is_it) {
            self.next + skipped
        } else {
            passed.iter().position(is_it)?
        };
        self.next = position + 1;
        Some(&self.all[position].1)
    }
}
