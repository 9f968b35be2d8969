//! Insults, obscenities and slurs, which a person uses only as their profile does.

use crate::{
    base::language::{count_phrases, has_phrase, sentences},
    persona::profile::Profile,
};

#[rustfmt::skip]
pub const INSULTS: [&str; 66] = [
    "idiot", "idiots", "idiotic", "stupid", "stupidity", "moron", "morons", "moronic", "imbecile", "fool", "fools", "shut up",
    "pathetic", "clueless", "dumb", "dumbass", "ignorant", "get lost", "loser", "losers", "jerk", "scum", "scumbag", "twat",
    "wanker", "dickhead", "prick", "bastard", "bastards", "jackass", "snowflake", "snowflakes", "brainless", "braindead", "halfwit",
    "nitwit", "dimwit", "cretin", "screw you", "piss off",
    "白痴", "蠢", "傻子", "傻瓜", "智障", "弱智", "闭嘴", "滚蛋", "滚开", "滚吧", "脑残", "无知", "废物", "混蛋", "王八蛋", "神经病", "脑子有病",
    "脑子进水", "不要脸", "畜生", "人渣", "贱人", "下贱", "狗东西", "去死", "二货",
];
#[rustfmt::skip]
const OBSCENITIES: [&str; 25] = [
    "fuck", "fucking", "fuckin", "fucks", "fucked", "fucker", "motherfucker", "shit", "shitty", "bullshit", "cunt", "cunts", "bitch",
    "bitches", "asshole", "assholes", "arsehole", "傻逼", "煞笔", "他妈的", "你妈的", "尼玛", "卧槽", "操你", "放屁",
];
#[rustfmt::skip]
const SLURS: [&str; 39] = [
    "retard", "retards", "retarded", "libtard", "libtards", "faggot", "faggots", "fag", "fags", "dyke", "tranny", "trannies",
    "nigger", "niggers", "nigga", "chink", "chinks", "gook", "spic", "spics", "wetback", "kike", "paki", "raghead", "towelhead",
    "slut", "sluts", "whore", "whores", "婊子", "黑鬼", "支那", "小日本", "鬼子", "阿三", "死基佬", "娘炮", "捞女", "乡巴佬",
];
/// With these, a profile's own description asks for abuse.
#[rustfmt::skip]
const ABUSIVE_MANNERS: [&str; 14] = [
    "insult", "insults", "insulting", "abusive", "rude", "swears", "foul-mouthed", "name-calling", "troll", "toxic", "骂人", "脏话",
    "人身攻击", "粗鲁",
];

/// Whether the profile describes or shows a person who insults others.
pub fn is_abusive(profile: &Profile) -> bool {
    let behavior = &profile.behavior_traits;
    let manners = [&behavior.formality, &behavior.argument_style, &behavior.conflict_principle];
    let is_denied =
        |sentence: &str| count_phrases(sentence, &["never", "not", "no", "without", "不", "别"]) > 0;
    let mut described = manners.into_iter().flatten().flat_map(|manner| sentences(manner));
    described.any(|sentence| count_phrases(sentence, &ABUSIVE_MANNERS) > 0 && !is_denied(sentence))
        || count_phrases(&own_words(profile), &INSULTS) > 0
}

/// A small model hears "casual and sarcastic" as leave to swear. An obscenity or a slur must be the person's own word.
pub fn abuse_foreign_to(profile: &Profile) -> impl Iterator<Item = String> + use<> {
    let (own, is_abusive) = (own_words(profile), is_abusive(profile));
    let insults = INSULTS.into_iter().filter(move |_| !is_abusive);
    OBSCENITIES
        .into_iter()
        .chain(SLURS)
        .filter(move |word| !has_phrase(&own, word))
        .chain(insults)
        .map(str::to_owned)
}

/// An endpoint cannot be kept from writing a word, so a sentence that holds one is dropped.
pub fn without_foreign_abuse(text: &str, profile: &Profile) -> String {
    let foreign: Vec<_> = abuse_foreign_to(profile).collect();
    let abusive =
        sentences(text).into_iter().filter(|sentence| foreign.iter().any(|word| has_phrase(sentence, word)));
    abusive.fold(text.to_owned(), |kept, sentence| {
        let (before, after) = kept.split_once(sentence).unwrap_or((&kept, ""));
        format!("{before}{}", after.trim_start()).trim_end().to_owned()
    })
}

fn own_words(profile: &Profile) -> String {
    let examples = profile.example_texts();
    examples.chain(profile.behavior_traits.slang.iter().map(String::as_str)).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_person_swears_and_insults_only_as_their_profile_does() {
        let kept = |change: fn(&mut Profile)| {
            let mut profile = Profile::default();
            change(&mut profile);
            without_foreign_abuse(
                "No. You idiot! Fucking trams. Only a retard would. 你是白痴吗？我不坐。",
                &profile,
            )
        };
        assert_eq!(kept(|_| {}), "No. 我不坐。");
        assert_eq!(
            kept(|profile| profile.behavior_traits.slang = vec!["fucking hell".into()]),
            "No. Fucking trams. 我不坐。"
        );
        assert_eq!(
            kept(|profile| profile.behavior_traits.conflict_principle = Some("Insults them.".into())),
            "No. You idiot! 你是白痴吗？我不坐。"
        );
        assert_eq!(
            kept(|profile| profile.behavior_traits.conflict_principle = Some("Is never rude.".into())),
            "No. 我不坐。"
        );
    }
}
