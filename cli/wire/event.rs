//! What the story does, as JSON.

use plotwright_engine::{Event, EventKind};

use super::Json;

/// Appends an event to `out` as one line of JSON, line break included.
pub fn write_event(out: &mut Vec<u8>, event: Event) {
    let mut json = Json(out);
    let mut begin = |start: &str| {
        json.raw(start).raw(r#","turn":"#).count(event.turn);
    };
    match event.kind {
        EventKind::Line { speaker, text, tags } => {
            begin(r#"{"event":"line""#);
            json.raw(r#","speaker":"#).text_or_null(speaker.as_ref().map(|who| who.id));
            json.raw(r#","text":"#).text(text).raw(r#","tags":["#).each(tags, Json::text).raw("]");
            if let Some(speaker) = speaker {
                json.raw(r#","speaker_name":"#).text(speaker.name);
            }
        }
        EventKind::Scene { name, cast } => {
            begin(r#"{"event":"scene""#);
            json.raw(r#","name":"#).text(name).raw(r#","cast":{"#);
            json.each(cast, |json, (role, who)| json.text(role).raw(":").value(&who)).raw("}");
        }
        EventKind::Action { name, actor, args } => {
            begin(r#"{"event":"action""#);
            json.raw(r#","name":"#).text(name).raw(r#","actor":"#).text(actor.id);
            json.raw(r#","args":["#).each(args, |json, value| json.value(&value)).raw("]");
        }
        EventKind::Cue { name, args } => {
            begin(r#"{"event":"cue""#);
            json.raw(r#","name":"#).text(name);
            json.raw(r#","args":["#).each(args, |json, value| json.value(&value)).raw("]");
        }
        EventKind::Menu { player, guidance, options } => {
            begin(r#"{"event":"menu""#);
            json.raw(r#","player":"#).text_or_null(player.map(|who| who.id)).raw(r#","options":["#);
            json.each(options, |json, option| {
                json.raw(r#"{"text":"#).text(option.text).raw(r#","locked":"#).text_or_null(option.locked);
                let mut tags = option.tags.peekable();
                if tags.peek().is_some() {
                    json.raw(r#","tags":["#).each(tags, Json::text).raw("]");
                }
                json.raw("}")
            });
            json.raw(if guidance { r#"],"guidance":true"# } else { "]" });
        }
        EventKind::Input { player, text } => {
            begin(r#"{"event":"input""#);
            json.raw(r#","player":"#).text_or_null(player.map(|who| who.id)).raw(r#","text":"#).text(text);
        }
        EventKind::End { ending } => {
            begin(r#"{"event":"end""#);
            json.raw(r#","ending":"#).text_or_null(ending);
        }
        EventKind::Fault(diagnostic) => {
            begin(r#"{"event":"fault""#);
            json.raw(r#","diagnostic":"#).diagnostic(diagnostic);
        }
    }
    json.raw("}\n");
}
