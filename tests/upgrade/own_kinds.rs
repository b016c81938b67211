//! Two versions of a kind that only its definitions describe.

use cozystack::{
    Catalog, Definition, Release,
    schema::Mark,
    validate::{Topic, Upgrade},
};
use serde_json::{Value, json};

use crate::converting::{app, noted};

fn catalog(properties: Value) -> Catalog {
    let game = Definition::new(
        "Game",
        "games",
        "game-",
        json!({"type": "object", "properties": properties}),
    );
    let game = game
        .unwrap()
        .with_marks(&[("image", Mark::Rolls(Release::ALL))])
        .unwrap();
    Catalog::new(Release::V1_7, [game])
}

#[test]
fn the_two_schemas_alone_give_the_whole_preview() {
    let old = catalog(json!({
        "version": {"default": "v1"},
        "image": {"default": "a"},
        "players": {"type": "integer"},
        "settings": {"type": "object", "default": {"motd": "hi", "pvp": "on"}, "additionalProperties": {}},
        "worlds": {"items": {"properties": {"seed": {}, "size": {"default": 1}}, "required": ["size"]}},
        "mods": {"properties": {"maps": {}}},
    }));
    let new = catalog(json!({
        "version": {"default": "v2"},
        "image": {"default": "b"},
        "players": {"type": "integer", "maximum": 8},
        "settings": {"type": "object", "default": {"motd": "hello", "pvp": "off"}, "additionalProperties": {}},
        "worlds": {"items": {"properties": {"size": {"default": 2}}, "required": ["size"]}},
        "mods": {"type": "object"},
        "added": {"default": true},
    }));
    let spec = json!({"players": 9, "settings": {"pvp": "on"}, "worlds": [{"size": 5}, {"seed": 7}], "mods": {"maps": 1}});
    let conversion = Upgrade::new(old, new)
        .unwrap()
        .convert(&[app("Game", "g", spec)]);

    assert_eq!(
        noted(&conversion, Topic::Dropped),
        ["g spec.worlds[1].seed"]
    );
    assert_eq!(
        noted(&conversion, Topic::DefaultMoves),
        [
            "g spec.image",
            "g spec.settings.motd",
            "g spec.version",
            "g spec.worlds[1].size"
        ]
    );
    assert_eq!(noted(&conversion, Topic::Rolls), ["g spec.image"]);
    assert_eq!(noted(&conversion, Topic::NewError), ["g spec.players"]);
    assert_eq!(
        noted(&conversion, Topic::OldError),
        ["g spec.worlds[1].size"]
    );
    let json = serde_json::to_value(conversion.report()).unwrap();
    for (note, json) in conversion
        .report()
        .notes()
        .iter()
        .zip(json.as_array().unwrap())
    {
        assert_eq!(json["topic"], note.topic.as_str());
    }
}
