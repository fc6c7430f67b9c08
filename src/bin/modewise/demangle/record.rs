//! Rewrites the diagnostics among the JSON records of cargo and rustc.

use super::diagnostic::rewrite_lines;
use serde_json::Value;

pub fn is_record(line: &[u8]) -> bool {
    line.trim_ascii_start().strip_prefix(b"{").is_some_and(|it| it.trim_ascii().starts_with(b"\""))
}

/// The new line, if it is a diagnostic and has changed.
pub fn rewritten(line: &[u8]) -> Option<Vec<u8>> {
    let mut record: Value = serde_json::from_slice(line).ok()?;
    let is_from_cargo = record["reason"] == "compiler-message";
    let diagnostic = if is_from_cargo { record.get_mut("message")? } else { &mut record };
    let has_new_rendering = rewrite_texts(vec![diagnostic.get_mut("rendered")?]);
    let mut messages = Vec::new();
    collect_messages(diagnostic, &mut messages);
    if !rewrite_texts(messages) && !has_new_rendering {
        return None;
    }
    let ending = &line[line.trim_ascii_end().len()..];
    Some([&serde_json::to_vec(&record).ok()?, ending].concat())
}

/// The message and the labels of a diagnostic and of its children. The parser limits the depth.
fn collect_messages<'a>(diagnostic: &'a mut Value, messages: &mut Vec<&'a mut Value>) {
    for (key, value) in diagnostic.as_object_mut().into_iter().flatten() {
        match (key.as_str(), value) {
            ("message", message) => messages.push(message),
            ("spans", Value::Array(spans)) => {
                messages.extend(spans.iter_mut().filter_map(|span| span.get_mut("label")));
            }
            ("children", Value::Array(children)) => {
                children.iter_mut().for_each(|child| collect_messages(child, messages));
            }
            _ => {}
        }
    }
}

/// Rewrites strings as the parts of one diagnostic, and says whether any has changed.
fn rewrite_texts(mut texts: Vec<&mut Value>) -> bool {
    let lines = texts.iter().filter_map(|it| it.as_str()).flat_map(|it| it.split_inclusive('\n'));
    let mut lines = rewrite_lines(&Vec::from_iter(lines.map(str::as_bytes))).into_iter();
    let mut has_changed = false;
    for text in &mut texts {
        let Value::String(text) = text else { continue };
        let bytes = Vec::from_iter(lines.by_ref().take(text.lines().count()).flatten());
        let new = String::from_utf8_lossy(&bytes);
        has_changed |= new != *text;
        *text = new.into();
    }
    has_changed
}
