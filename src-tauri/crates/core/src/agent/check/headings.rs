//! Models that are asked for a post like to begin with a title or a greeting.

/// In bytes.
const LONGEST_HEADING: usize = 100;

/// The first paragraph that has a full stop or is too long for a heading, or else the longest.
pub fn body_of(post: &str) -> &str {
    let paragraphs = || post.split("\n\n").map(str::trim);
    let is_body = |text: &&str| text.ends_with(['.', '。']) || text.len() > LONGEST_HEADING;
    paragraphs().find(is_body).or(paragraphs().max_by_key(|text| text.len())).unwrap_or(post)
}

#[test]
fn a_title_or_a_greeting_is_not_the_post() {
    for heading in ["", "Subject: Rents\n\n", "**Rents**\n\nHey, fellow tenants!\n\n", "大家好！\n\n"] {
        for body in ["Cap them.", "rents are far too high, cap them now", "房租太贵了，应该设上限！"]
        {
            assert_eq!(body_of(&format!("{heading}{body}\n\n#rents")), body);
        }
    }
}
