/// Up to this many, a scan beats a binary search, since most names already differ in length.
const FEW: usize = 64;

/// A block's named members, sorted by name.
pub(super) struct Properties<T>(pub(super) Vec<(Box<str>, T)>);

/// Looks up one object's keys. They mostly come sorted, so each scan goes on from the last hit.
pub(super) struct Finder<'a, T> {
    all: &'a [(Box<str>, T)],
    next: usize,
}

impl<T> Properties<T> {
    pub(super) fn finder(&self) -> Finder<'_, T> {
        Finder {
            all: &self.0,
            next: 0,
        }
    }
}

impl<'a, T> Finder<'a, T> {
    #[inline]
    pub(super) fn find(&mut self, key: &str) -> Option<&'a T> {
        let is_it = |(name, _): &(Box<str>, T)| **name == *key;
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
