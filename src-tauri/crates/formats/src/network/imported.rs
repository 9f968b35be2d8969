//! The follows that imported profiles came with.

use std::collections::HashMap;

use kith_core::{persona::profile::Profile, record::network::Edge};

use crate::{cell, foreign::kept};

/// OASIS lists the numbers of rows, which its files have in a first column without a name.
const BY_ROW: (&str, [&str; 3]) = ("following_agentid_list", ["agent_id", "column 1", "Unnamed: 0"]);

/// Those between these people. A column `following` lists ids or user names.
pub fn imported_follows(people: &[&Profile]) -> Vec<Edge> {
    let (mut rows, mut accounts) = (HashMap::new(), HashMap::new());
    for (profile, seat) in people.iter().zip(0..) {
        let field = |name| kept(profile, name).and_then(cell::id);
        rows.insert(BY_ROW.1.into_iter().find_map(field).unwrap_or(profile.person_id().0), seat);
        accounts.extend(
            [profile.person_id().0].into_iter().chain(field("username")).map(|account| (account, seat)),
        );
    }
    let mut edges = Vec::new();
    for (profile, seat) in people.iter().zip(0..) {
        for (field, seats) in [(BY_ROW.0, &rows), ("following", &accounts)] {
            let listed = kept(profile, field)
                .map(|list| cell::list(list, &[',', ';', '，', '、', '|']))
                .unwrap_or_default();
            let followed =
                listed.iter().filter_map(|item| seats.get(item.trim_matches(['[', ']', ' ', '@'])));
            edges.extend(followed.map(|followed| [seat, *followed]));
        }
    }
    edges
}

#[test]
fn follows_come_from_an_oasis_file_in_any_order_of_its_people() {
    let folder = tempfile::tempdir().unwrap();
    let rows = [
        ",user_id,name,username,following_agentid_list,previous_tweets,user_char,description",
        "0,101,Ann,ann,\"[1, 2, 9]\",[],Cook,Cook",
        "1,102,Bo,bo,[],[],Baker,Baker",
        "2,103,Cy,cy,[0],[],Nurse,Nurse",
    ];
    std::fs::write(folder.path().join("o.csv"), rows.join("\n")).unwrap();
    let people = crate::import::read_people(&folder.path().join("o.csv")).unwrap().value;
    assert_eq!(imported_follows(&Vec::from_iter(people.iter().rev())), [[0, 2], [2, 1], [2, 0]]);
}
