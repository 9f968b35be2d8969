//! Prompt lookup: a reply often repeats a phrase of the thought, the message or the post.

/// A longer match is no surer.
const LONGEST_MATCH: usize = 4;

/// What followed where the last tokens stood before. The longer they match, the more is guessed.
pub fn draft(tokens: &[u32]) -> &[u32] {
    let matching = |end: &usize| {
        let pairs = tokens[..*end].iter().rev().zip(tokens.iter().rev());
        pairs.take(LONGEST_MATCH).take_while(|(earlier, last)| earlier == last).count()
    };
    let best = (1..tokens.len()).max_by_key(matching);
    best.map_or(&[], |end| &tokens[end..tokens.len().min(end + matching(&end))])
}

#[test]
fn the_longest_and_then_the_latest_match_is_continued() {
    assert_eq!(draft(&[1, 2, 3, 4, 5, 9, 2, 6, 1, 2]), [3, 4]);
    assert_eq!(draft(&[2, 3, 2, 4, 5, 2]), [4]);
    assert!(draft(&[1, 2, 3]).is_empty() && draft(&[1]).is_empty());
}
