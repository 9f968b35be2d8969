//! A table with a row for each follow.

use std::{collections::HashMap, path::Path};

use kith_core::{
    base::{ids::PersonId, language::caseless, limits::FOLLOWS},
    record::network::Edge,
};

use crate::{
    FormatError, cell,
    import::{folded, listed},
    records::unguarded,
    table::Table,
};

/// The names that the two columns may have, as [`folded`] gives them. `following` is left out, since it may mean either.
const FOLLOWER: [&str; 6] = ["follower", "followerid", "source", "from", "关注者", "粉丝"];
const FOLLOWED: [&str; 8] =
    ["followed", "followedid", "followee", "followeeid", "target", "to", "被关注者", "关注对象"];

/// `people` are the run's ids, in the order of their seats. An id may be in another letter case, unless that makes it two
/// people's.
pub fn read_edges(path: &Path, people: &[&PersonId]) -> Result<Vec<Edge>, FormatError> {
    let knows = |name: &str| FOLLOWER.iter().chain(&FOLLOWED).any(|known| folded(name) == *known);
    let Table { header, rows, .. } = Table::open(path, &knows)?;
    let column = |names: &[&str]| {
        names.iter().find_map(|name| header.columns.iter().find(|column| folded(column) == *name))
    };
    let (Some(follower), Some(followed)) = (column(&FOLLOWER), column(&FOLLOWED)) else {
        let problem = format!(
            "it needs the columns follower and followed. Its columns are {}",
            listed(&header.columns)
        );
        return Err(FormatError::unusable(path, problem));
    };
    let (exact, mut loose) = (HashMap::<_, _>::from_iter(people.iter().copied().zip(0..)), HashMap::new());
    for (person, seat) in people.iter().zip(0..) {
        loose.entry(caseless(&person.0)).and_modify(|only| *only = None).or_insert(Some(seat));
    }
    let mut edges = Vec::new();
    for row in rows {
        let row = row?;
        let seat = |column: &String| {
            let fault = |problem: String| FormatError::at(path, row.number, column, problem);
            let id = row
                .cells
                .get(column)
                .and_then(cell::id)
                .ok_or_else(|| fault("it is missing or empty, and it is required".into()))?;
            let id = PersonId::new(unguarded(&id));
            let found = exact.get(&id).copied().or_else(|| *loose.get(&caseless(&id.0))?);
            found.ok_or_else(|| fault(format!("\"{id}\" is not the id of anybody in this run")))
        };
        edges.push([seat(follower)?, seat(followed)?]);
        if edges.len() > FOLLOWS {
            return Err(FormatError::unusable(
                path,
                format!("it holds over {FOLLOWS} follows. Take a part of it"),
            ));
        }
    }
    Ok(edges)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const IDS: [&str; 5] = ["ines", "林晓", "7", "Bo", "bo"];

    fn read(text: &str) -> Result<Vec<Edge>, String> {
        let (folder, people) = (tempfile::tempdir().unwrap(), IDS.map(PersonId::new));
        std::fs::write(folder.path().join("f.csv"), text).unwrap();
        read_edges(&folder.path().join("f.csv"), &people.each_ref()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_table_is_read_as_people_save_it() {
        assert_eq!(
            read("Our follows\n\nFollowed;Follower;Since\nINES; 林晓 ;2020\n\n7.0;bo;\n"),
            Ok(vec![[1, 0], [4, 2]])
        );
        assert_eq!(read("follower,followed\n"), Ok(vec![]));
    }

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, expected) in [
            ("follower,followed\nines,bo\nines,zed", "line 3, field followed: \"zed\" is not the id"),
            ("follower,followed\nBO,ines", "\"BO\" is not the id"),
            ("follower,followed\nines,", "line 2, field followed: it is missing"),
            ("ines,bo\nbo,ines", "it needs the columns follower and followed"),
        ] {
            assert!(read(text).unwrap_err().contains(expected), "{:?}", read(text));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn every_row_gives_its_edge(edges in prop::collection::vec([0..5_u32, 0..5_u32], 0..20), separator in "[,;\t|]", end in "\r?\n") {
            let rows = edges.iter().map(|edge| edge.map(|seat| IDS[seat as usize]));
            let text: String = [["follower", "followed"]].into_iter().chain(rows).map(|row| row.join(&separator) + &end).collect();
            prop_assert_eq!(read(&text), Ok(edges));
        }
    }
}
