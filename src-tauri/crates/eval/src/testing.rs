//! Records to measure.

use kith_core::{
    forum::Board,
    ids::{PersonId, PostId, RunId, TurnId},
    post::{Post, PostKind},
    profile::Profile,
    run::{Participant, Plan},
    turn::{Action, Turn},
};

pub fn plan(names: &[&str]) -> Plan {
    let person = |name: &&str| {
        let mut profile = Profile::default();
        profile.core_identity.name = name.to_string();
        Participant { id: profile.person_id(), profile, profile_version: String::new() }
    };
    let posts = vec![Post::new(PostId(1), PostKind::Post, "Post.".into())];
    Plan { posts, people: names.iter().map(person).collect(), rounds: 2, ..Plan::default() }
}

/// A reply to the post.
pub fn turn(id: u32, name: &str) -> Turn {
    let plan = plan(&[name]);
    let scene = Board::new(RunId(1), &plan).aside(&PersonId(name.into()), &plan.posts[0]).unwrap();
    Turn { id: TurnId(id), action: Action::Reply, ..scene.silence() }
}
