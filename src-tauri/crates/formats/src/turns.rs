//! A run as JSON Lines.

use kith_core::turn::Turn;

pub fn to_json_lines(turns: &[Turn]) -> String {
    turns.iter().map(|turn| format!("{}\n", serde_json::json!(turn))).collect()
}
