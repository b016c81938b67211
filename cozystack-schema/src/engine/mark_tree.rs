use crate::{Mark, PathPattern, path_syntax::Step};

/// The marks that the engine acts on, arranged to be walked beside a value.
///
/// It is apart from the schema because a mark also holds where the schema has no field: a password
/// that a release has retired, or a key inside a free-form object.
#[derive(Clone, Default)]
pub(super) struct MarkTree {
    pub(super) sensitive: bool,
    pub(super) sensitive_url: bool,
    pub(super) kept: bool,
    pub(super) stable: bool,
    pub(super) always_sent: bool,
    pub(super) omit_empty: bool,
    /// Something sensitive stands below, in an object or a list.
    pub(super) secret_in_object: bool,
    pub(super) secret_in_list: bool,
    /// A kept field stands here or below.
    pub(super) holds_kept: bool,
    pub(super) keys: Vec<(String, MarkTree)>,
    any_key: Option<Box<MarkTree>>,
    items: Option<Box<MarkTree>>,
}

pub(super) static UNMARKED: MarkTree = MarkTree {
    sensitive: false,
    sensitive_url: false,
    kept: false,
    stable: false,
    always_sent: false,
    omit_empty: false,
    secret_in_object: false,
    secret_in_list: false,
    holds_kept: false,
    keys: Vec::new(),
    any_key: None,
    items: None,
};

impl MarkTree {
    pub(super) fn new(marks: &[(PathPattern, Mark)]) -> Self {
        let mut tree = Self::default();
        for (pattern, mark) in marks {
            if !matches!(mark, Mark::Rolls(_) | Mark::Destroys(..) | Mark::Risks(..)) {
                tree.insert(&pattern.0, *mark);
            }
        }
        tree
    }

    fn insert(&mut self, steps: &[Step], mark: Mark) {
        self.holds_kept |= matches!(mark, Mark::Kept | Mark::Immutable);
        let Some((step, rest)) = steps.split_first() else {
            self.sensitive |= mark == Mark::Sensitive;
            self.sensitive_url |= mark == Mark::SensitiveUrl;
            self.kept |= matches!(mark, Mark::Kept | Mark::Immutable);
            self.stable |= mark == Mark::Stable;
            self.always_sent |= mark == Mark::AlwaysSent;
            self.omit_empty |= mark == Mark::OmitEmpty;
            return;
        };
        let is_secret = matches!(mark, Mark::Sensitive | Mark::SensitiveUrl);
        match step {
            Step::Index(_) | Step::AnyIndex => {
                self.secret_in_list |= is_secret;
                self.items.get_or_insert_default().insert(rest, mark);
            }
            Step::AnyKey => {
                self.secret_in_object |= is_secret;
                self.any_key.get_or_insert_default().insert(rest, mark);
                self.keys
                    .iter_mut()
                    .for_each(|(_, named)| named.insert(rest, mark));
            }
            Step::Key(key) => {
                self.secret_in_object |= is_secret;
                self.named(key).insert(rest, mark);
            }
        }
    }

    /// A named key starts from what holds for any key, so that a walk follows one branch only.
    fn named(&mut self, key: &str) -> &mut Self {
        let position = self
            .keys
            .iter()
            .position(|(name, _)| name == key)
            .unwrap_or_else(|| {
                let inherited = self.any_key.as_deref().cloned().unwrap_or_default();
                self.keys.push((key.to_owned(), inherited));
                self.keys.len() - 1
            });
        &mut self.keys[position].1
    }

    pub(super) fn member(&self, key: &str) -> &Self {
        let named = self
            .keys
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, tree)| tree);
        named.or(self.any_key.as_deref()).unwrap_or(&UNMARKED)
    }

    pub(super) fn item(&self) -> &Self {
        self.items.as_deref().unwrap_or(&UNMARKED)
    }
}
