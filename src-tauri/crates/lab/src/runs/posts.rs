//! From a post as the user gave it to one with its place in a run.

use kith_core::{
    base::{
        ids::{PersonId, PostId, TurnId},
        language::is_blank,
        limits,
    },
    record::{
        framing::Sides,
        options::NewPost,
        post::{Post, PostKind, ReplyTo},
        run::{Mode, Plan},
    },
    sim::{modes, turn_order::TurnOrder},
};

use crate::{LabError, Result};

/// `people` are the ids and names of the run's, in speaking order.
pub fn placed(new: NewPost, id: PostId, people: &[(PersonId, String)], mode: Mode) -> Result<Post> {
    let NewPost {
        text,
        kind,
        author,
        round,
        after,
        reply_to,
        under,
        likes,
        age,
        written_by,
        sides,
        claim,
        by,
        about,
        corrects,
    } = new;
    let name = if id.0 == 1 { "the post".to_owned() } else { format!("post {id}") };
    let order = TurnOrder::new(people.len());
    let after = match (round, after.or(reply_to)) {
        (Some(round), _) => order.turns_before(round),
        (None, turn) => turn.map_or(0, |turn| turn.0),
    };
    limits::check_count("the run", id.0 as usize, "posts", limits::POSTS)?;
    limits::check_text(&name, &text)
        .and(limits::check_text("the author's name", author.as_deref().unwrap_or_default()))?;
    limits::check_text("the claim", claim.as_deref().unwrap_or_default())?;
    let age = age.unwrap_or(0.0);
    let is_earlier = |post: PostId| post.turn().map_or((1..id.0).contains(&post.0), |turn| turn.0 <= after);
    let (subject, poster) =
        (about.or(corrects), by.as_ref().map(|by| people.iter().find(|(person, _)| person == by)));
    if let (Some(by), Some(None)) = (&by, poster) {
        return Err(LabError::input(format!("{name} is by \"{by}\", who is not in this run")));
    }
    let problem = match () {
        () if (by.is_some() || subject.is_some()) && !modes::of(mode).has_network() => {
            "has by, about or corrects, which only a run in network mode takes"
        }
        () if subject.is_some_and(|post| !is_earlier(post)) => "is about a post that does not come before it",
        () if subject.is_some() && (sides.is_some() || claim.is_some() || about.and(corrects).is_some()) => {
            "is about another post, so its claim is that post's"
        }
        () if reply_to.is_some() && (by.is_some() || subject.is_some()) => {
            "is your reply, so it takes no by, about or corrects"
        }
        () if is_blank(&text) => "is empty; write something for people to react to",
        () if id.0 == 1 && after > 0 => "opens the run, so it cannot come later",
        () if reply_to.is_some_and(|turn| !(1..=after).contains(&turn.0)) => {
            "answers a turn that has not been played by then"
        }
        () if under.is_some_and(|post| !is_earlier(post)) => {
            "stands under a post that does not come before it"
        }
        () if !(age >= 0.0 && age.is_finite()) => "has an age below zero",
        () if reply_to.is_some() && (sides.is_some() || claim.is_some()) => {
            "is a reply, so its claim is that of the post that it stands under"
        }
        () if claim.as_deref().is_some_and(is_blank) => "has an empty claim",
        () if claim.is_some() && sides == Some(Sides::None) => "has a claim, and so cannot be without sides",
        () => "",
    };
    if !problem.is_empty() {
        return Err(LabError::input(format!("{name} {problem}")));
    }
    let reply_to = reply_to.and_then(|turn| {
        let person = people.get(order.slot(turn).seat)?.0.clone();
        Some(ReplyTo { turn, person, post: under.unwrap_or(PostId(1)) })
    });
    let author = author.filter(|author| !is_blank(author)).map(|author| author.trim().to_owned());
    let kind =
        kind.unwrap_or(if reply_to.is_some() || author.is_some() { PostKind::User } else { PostKind::Post });
    Ok(Post {
        id,
        kind,
        text,
        author: poster.flatten().map(|(_, name)| name.clone()).or(author),
        after,
        reply_to,
        likes: likes.unwrap_or(0),
        age,
        written_by,
        sides,
        claim,
        by,
        about,
        corrects,
    })
}

pub fn not_in_run(person: &PersonId, plan: &Plan) -> LabError {
    let ids: Vec<_> = plan.people.iter().take(12).map(|person| person.id.0.as_str()).collect();
    let more = if plan.people.len() > ids.len() { " and others" } else { "" };
    LabError::input(format!("\"{person}\" is not in this run, which has {}{more}", ids.join(", ")))
}

/// The post as a scenario would give it.
pub fn described(post: &Post) -> NewPost {
    NewPost {
        text: post.text.clone(),
        kind: Some(post.kind),
        author: post.author.clone(),
        round: None,
        after: (post.after > 0).then_some(TurnId(post.after)),
        reply_to: post.reply_to.as_ref().map(|reply_to| reply_to.turn),
        under: post.reply_to.as_ref().map(|reply_to| reply_to.post),
        likes: (post.likes > 0).then_some(post.likes),
        age: (post.age > 0.0).then_some(post.age),
        written_by: post.written_by.clone(),
        sides: post.sides,
        claim: post.claim.clone(),
        by: post.by.clone(),
        about: post.about,
        corrects: post.corrects,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn place(post: NewPost) -> Result<Post, String> {
        placed(post, PostId(2), &["ann", "bo"].map(|name| (PersonId::new(name), name.into())), Mode::Thread)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_post_comes_at_its_round_or_after_the_turn_that_it_answers() {
        assert_eq!(place(NewPost { round: Some(3), ..NewPost::of("x") }).unwrap().after, 4);
        let answer = place(NewPost { reply_to: Some(TurnId(4)), ..NewPost::of("x") }).unwrap();
        assert_eq!(
            (answer.after, answer.kind, &answer.reply_to.as_ref().unwrap().person.0[..]),
            (4, PostKind::User, "bo")
        );
        assert_eq!(place(described(&answer)), Ok(answer));
        let early = place(NewPost { reply_to: Some(TurnId(4)), round: Some(2), ..NewPost::of("x") });
        assert_eq!(early, Err("post p2 answers a turn that has not been played by then".into()));
    }

    #[test]
    fn each_post_needs_a_round_of_its_own() {
        let rounds = |afters: &[u32]| {
            let posts: Vec<_> =
                afters.iter().map(|&after| Post { after, ..place(NewPost::of("x")).unwrap() }).collect();
            TurnOrder::new(2).rounds_to_read(&posts)
        };
        assert_eq!([rounds(&[0]), rounds(&[0, 0, 0]), rounds(&[0, 3]), rounds(&[6, 0, 6])], [1, 3, 3, 5]);
    }
}
