//! Erasing from the queries that runs sent to a search service.

use serde_json::Value;

use super::{ERASED, Traces};
use crate::json::items_of;

/// `posts` are the texts that the changed posts had, in this run and in earlier ones: a branch that rewords a post keeps
/// the query that was made of the old one.
pub fn clean_queries(traces: &Traces, plan: &mut Value, posts: &[String], is_their_thread: bool) {
    for source in items_of(&mut plan["knowledge"]) {
        if let Some(Value::String(query)) = source.get_mut("query") {
            let is_theirs = traces.wrote(query, None) || posts.iter().any(|post| opens(query, post));
            *query = if is_theirs { ERASED.into() } else { traces.without(query, is_their_thread) };
        }
    }
}

/// A query has lost some of its post's signs and spaces.
fn opens(query: &str, post: &str) -> bool {
    let is_kept = |character: &char| {
        !character.is_whitespace() && !character.is_control() && !"!:<".contains(*character)
    };
    let mut rest = post.chars().filter(is_kept);
    query.chars().filter(is_kept).all(|character| rest.next() == Some(character))
}
