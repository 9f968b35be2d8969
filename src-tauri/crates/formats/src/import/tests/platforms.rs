//! Each platform's export as it is downloaded, and votes as people type them.

use kith_core::persona::{
    history::Writing,
    stance::Stance::{Agree, Disagree, Neutral},
};

use super::*;

/// Each text's id, author, parent, likes and time.
fn facts(found: &Found) -> Vec<String> {
    let line = |text: &Writing| {
        let parts =
            [&text.id, &text.author, &text.parent, &text.likes.map(|likes| likes.to_string()), &text.time];
        parts.map(|part| part.clone().unwrap_or("-".into())).join(" ")
    };
    found.texts.iter().map(line).collect()
}

fn chosen_in(names: &[&str]) -> Result<(Vec<String>, Vec<String>), FormatError> {
    let folder = tempfile::tempdir().unwrap();
    names.iter().for_each(|name| std::fs::write(folder.path().join(name), "").unwrap());
    let Read { value, warnings } = files(folder.path())?;
    Ok((value.iter().map(|file| file.file_name().unwrap().to_string_lossy().into()).collect(), warnings))
}

#[test]
fn a_polis_download_is_one_conversation_whatever_stands_before_its_names() {
    let download = ["comment-groups", "comments", "participant-votes", "summary", "votes"]
        .map(|name| format!("2025-7x-{name}.csv"));
    let names = download.each_ref().map(String::as_str);
    assert_eq!(chosen_in(&names).unwrap(), (vec![download[1].clone(), download[4].clone()], vec![]));
    assert_eq!(chosen_in(&names[..4]).unwrap().0, download[1..3]);
    let error = chosen_in(&[&names[..], &["b-comments.csv", "b-votes.csv"]].concat()).unwrap_err();
    assert!(error.to_string().contains("several conversations"), "{error}");
}

#[test]
fn qualtrics_gives_answers_with_their_questions_and_no_row_of_labels() {
    let header = "StartDate,RecordedDate,ResponseId,Q1,Q2,Q3\nStart Date,Recorded Date,Response ID,Age?,What of the ferry?,And the bridge?\n";
    let ids = "\"{\"\"ImportId\"\":\"\"startDate\"\"}\",,,,,\n";
    let answers = "2026-01-05 09:00:00,2026-01-05 09:03:00,R_1,41,It is always late in winter.,They should mend it at last.\n";
    for file in [
        [header, ids, answers].concat(),
        [header, answers].concat(),
        [&header.replacen("ResponseId", "Response Id", 1).replace(",A", ", A"), answers].concat(),
    ] {
        let found = found("survey.csv", file);
        assert_eq!(bodies(&found), ["It is always late in winter.", "They should mend it at last."]);
        assert_eq!(found.texts[1].context.as_deref(), Some("And the bridge?"));
        assert_eq!(facts(&found)[0], "- R_1 - - 2026-01-05T09:03:00Z");
    }
}

#[test]
fn reddits_placeholders_are_no_texts() {
    let posts = [
        ("[deleted by user]", "[removed]"),
        (
            "[ Removed by Reddit ]",
            "[ Removed by Reddit on account of violating the [content policy](/help). ]",
        ),
        ("[ Removed by moderator ]", ""),
        ("\\[removed\\]", "[removed]\n\n[View Poll](https://example.org/poll/1)"),
        ("The ferry is late", "[deleted]"),
        ("[OC] Removed my fence", ""),
    ];
    let lines = posts.map(|(title, body)| {
        serde_json::json!({"title": title, "selftext": body, "created_utc": 1.7e9}).to_string()
    });
    let found = found("posts.jsonl", lines.join("\n"));
    assert_eq!(bodies(&found), ["The ferry is late", "[OC] Removed my fence"]);
    assert_eq!((found.report.omissions[0].reason, found.report.omissions[0].count), (Reason::Deleted, 4));
}

#[test]
fn an_x_archive_gives_its_posts_and_none_of_its_messages() {
    let archive = r#"window.YTD.tweets.part0 = [ {"tweet": {"id_str": "11", "id": "11", "full_text": "Tea &amp; cake = bliss",
        "favorite_count": "7", "created_at": "Mon Jan 05 09:00:00 +0000 2026", "in_reply_to_status_id_str": "10", "entities": {"urls": []}}} ]"#;
    let found = found("tweets.js", archive);
    assert_eq!(
        (bodies(&found), facts(&found)),
        (vec!["Tea & cake = bliss"], vec!["11 - 10 7 2026-01-05T09:00:00Z".into()])
    );
    let names = ["direct-messages.js", "readme.txt", "tweet-headers.js", "tweets-part1.js", "tweets.js"];
    assert_eq!(chosen_in(&names).unwrap().0, names[3..]);
}

#[test]
fn xiaohongshus_notes_have_bodies_and_its_comments_parents() {
    let notes = found(
        "notes.json",
        r#"[{"note_id": "n1", "title": "渡轮", "desc": "又晚点了", "time": 1767603600000, "user_id": "u1", "nickname": "阿青", "liked_count": "1.2万"}]"#,
    );
    assert_eq!(
        (bodies(&notes), facts(&notes)),
        (vec!["渡轮\n\n又晚点了"], vec!["n1 u1 - 12000 2026-01-05T09:00:00Z".into()])
    );
    let header = "comment_id,create_time,note_id,content,user_id,nickname,parent_comment_id,like_count";
    let comments = found(
        "comments.csv",
        format!("{header}\nc1,1767603600000,n1,是啊,u2,阿蓝,0,3\nc2,1767603660000,n1,不是,u3,阿紫,c1,0\n"),
    );
    assert_eq!(facts(&comments), ["c1 u2 n1 3 2026-01-05T09:00:00Z", "c2 u3 c1 0 2026-01-05T09:01:00Z"]);
}

#[test]
fn weibos_columns_are_known_and_who_is_mentioned_is_no_author() {
    for file in [
        "id,bid,正文,日期,点赞数,话题,@用户,完整日期\n51\t,Ab,渡轮又晚点了,2026-01-05,12,,阿青,2026-01-05 09:00:00\n",
        "微博id,微博正文,发布位置,发布时间,发布工具,点赞数,转发数\n51,渡轮又晚点了,无,2026-01-05 09:00,网页,12,3\n",
    ] {
        let found = found("weibo.csv", file);
        assert_eq!(
            (bodies(&found), facts(&found)),
            (vec!["渡轮又晚点了"], vec!["51 - - 12 2026-01-05T09:00:00Z".into()])
        );
    }
}

#[test]
fn discords_replies_keep_their_links() {
    let author = r#""author": {"id": "9", "name": "ann", "discriminator": "0000"}"#;
    for link in [r#""reference": {"messageId": "2"}"#, r#""message_reference": {"message_id": "2"}"#] {
        let export = format!(
            r#"{{"guild": {{"name": "Harbour"}}, "messages": [{{"id": "1", "type": "GuildMemberJoin", "content": "Joined the server.", {author}}},
            {{"id": "2", "type": "Default", "content": "Late again", {author}}}, {{"id": "3", "type": "Reply", "content": "As ever", {author}, {link}}}]}}"#
        );
        assert_eq!(facts(&found("chat.json", export)), ["2 ann - - -", "3 ann 2 - -"]);
    }
}

#[test]
fn votes_as_people_type_them_read_as_clean_ones() {
    let clean = "person,post_id,post,stance\na,s1,Mend the bridge.,agree\nb,s1,Mend the bridge.,disagree\nc,s1,Mend the bridge.,pass\n";
    for clean in [clean.to_owned(), clean.replace("post_id,", "").replace("s1,", "")] {
        let expected = found("votes.csv", &clean);
        for typed in [
            clean.replacen("Mend the", "Mend\u{A0}the", 1),
            clean.replace("bridge.,disagree", "bridge,Disagree."),
            clean.replace(",pass", ",\u{A0}PASS。"),
        ] {
            let found = found("votes.csv", &typed);
            assert_eq!(
                (found.texts.len(), &found.texts, &found.votes),
                (1, &expected.texts, &expected.votes),
                "{typed}"
            );
        }
    }
    check_problem(
        "votes.csv",
        clean.replace("Mend the bridge.,pass", "Close it.,pass"),
        "had another text before",
    );
}

#[test]
fn unknown_votes_are_listed_and_give_nothing_until_their_meanings_are_given() {
    let file = "person,post,stance\na,Mend it.,Ja\nb,Mend it.,Nein\nc,Mend it.,Weiß nicht\nd,Mend it.,ja\ne,Mend it.,n/a\n";
    check_problem("votes.csv", file, r#"these votes mean: "Ja", "Nein", "Weiß nicht". "#);
    let refused = read_with("votes.csv", file, &Options::default());
    assert!(refused.texts.is_empty() && refused.votes.is_empty());
    let votes = [("JA", Agree), ("nein", Disagree), ("Weiß nicht", Neutral)]
        .map(|(word, stance)| (word.into(), stance))
        .into();
    let found = read_with("votes.csv", file, &Options { votes, ..Options::default() });
    assert!(found.votes.iter().map(|vote| vote.stance).eq([Agree, Disagree, Neutral, Agree]));
    check_problem(
        "votes.csv",
        "person,post,stance\na,Mend it.,yes\nb,Mend it.,no\nc,Mend it.,maybe\n",
        "\"maybe\"",
    );
}

#[test]
fn an_oasis_biography_stays_one_and_gender_is_kept() {
    let file = r#"[{"realname": "Ann Lee", "username": "al", "bio": "I believe that ferries should be free.", "persona": "Ann sails.", "gender": "female", "mbti": "INTP"}]"#;
    let ann = found("users.json", file).people.remove(0);
    assert_eq!(
        ann.core_identity.about.as_deref(),
        Some("Ann sails.\nI believe that ferries should be free.")
    );
    assert!(
        ann.values.is_empty() && ann.attributes().eq([("gender", "female".into()), ("mbti", "INTP".into())]),
        "{ann:?}"
    );
    assert!(crate::foreign::oasis::reddit(&[ann]).contains(r#""gender": "female""#));
}

#[test]
fn a_profile_beyond_a_limit_is_refused_with_that_limit() {
    let values: Vec<_> = (0..5000).map(|number| format!("Value {number}")).collect();
    let file = serde_json::json!({"core_identity": {"name": "Ann"}, "values": values}).to_string();
    check_problem("ann.json", &file, "the profile of Ann has 5000 values, and Kith takes at most 200");
    assert_eq!(
        crate::profile::parse_stored(file.as_bytes(), Path::new("ann.json")).unwrap().value[0].values.len(),
        5000
    );
}
