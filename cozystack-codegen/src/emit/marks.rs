//! The overlay's marks as Rust expressions.

use cozystack_schema::{Release, VersionRange};

use crate::overlay::{Entry, KindOverlay, Sensitivity};

/// Each is a `(pattern, Mark)` tuple.
pub(super) fn tuples(overlay: &KindOverlay) -> Vec<String> {
    let deleting = overlay
        .deleting
        .iter()
        .map(|loses| ("", format!("Destroys(When::Deleted, {loses:?})")));
    let of_fields = overlay.fields.iter().flat_map(|(pattern, (_, entry))| {
        variants(entry)
            .into_iter()
            .map(move |mark| (pattern.as_str(), mark))
    });
    deleting
        .chain(of_fields)
        .map(|(pattern, mark)| format!("({pattern:?}, Mark::{mark})"))
        .collect()
}

fn variants(entry: &Entry) -> Vec<String> {
    let flags = [
        (
            matches!(entry.sensitive, Some(Sensitivity::Whole)),
            "Sensitive",
        ),
        (
            matches!(entry.sensitive, Some(Sensitivity::Url)),
            "SensitiveUrl",
        ),
        (entry.immutable, "Immutable"),
        (entry.kept, "Kept"),
        (entry.stable, "Stable"),
        (entry.always_sent, "AlwaysSent"),
        (entry.omit_empty, "OmitEmpty"),
    ];
    let mut marks: Vec<_> = flags
        .into_iter()
        .filter(|(on, _)| *on)
        .map(|(_, name)| name.to_owned())
        .collect();
    match entry.rolls.0 {
        VersionRange::NONE => {}
        VersionRange::ALL => marks.push("Rolls(Release::ALL)".to_owned()),
        some => {
            let lines = Release::ALL.iter().filter(|line| some.overlaps(**line));
            let lines: Vec<_> = lines.map(|line| format!("Release::{line:?}")).collect();
            marks.push(format!("Rolls(&[{}])", lines.join(", ")));
        }
    }
    let loses = entry.loses.as_deref().unwrap_or_default();
    marks.extend(
        entry
            .destroys
            .map(|when| format!("Destroys(When::{when:?}, {loses:?})")),
    );
    marks.extend(
        entry
            .risks
            .map(|when| format!("Risks(When::{when:?}, {loses:?})")),
    );
    marks
}
