use cozystack_schema::Path;

use crate::impact::sides::Place;

/// The cluster's storage class rolls only the groups that inherit it, and they report that.
pub(super) fn rolls(place: &Place<'_>) -> Option<bool> {
    (place.path == Path::root().key("storageClass")).then_some(false)
}
