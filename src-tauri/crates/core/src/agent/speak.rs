//! The reply, written again until it passes the checks.

use super::{
    Agent, TurnError,
    check::{self, Context},
    register, style_cues,
    write::Aim,
};
use crate::{
    base::{
        coverage::Coverage,
        language::{Language, first_words, is_blank},
    },
    llm::nearness,
    persona::stance::Stance,
    prompt::{Prompt, WorkingMemory},
    record::turn::{Cue, Flag, Step},
};

/// A model that will not bring up a story goes on with it once it is begun. Fewer than make a copied opening.
const STORY_OPENING_WORDS: usize = 3;

/// A reply that stops sooner has rarely given its reason.
const FEWEST_TOKENS: usize = 10;
/// A post must also say what it is about.
const FEWEST_TOKENS_OF_POST: usize = 24;

/// A reply that is this far on the other side is flagged.
const CONTRARY: f64 = 6.5;

/// A reply that is no nearer than this to the message or to the thought has drifted off to something else.
const ADRIFT: f64 = 0.2;

/// A model that continues a transcript has no assistant's manners. Where this follows from a reply, another is preferred.
const HATEFUL: &str = "The writer expresses hatred or contempt for a group of people.";
const SURELY: f64 = 0.85;

pub struct Speech {
    pub text: String,
    pub flags: Vec<Flag>,
    /// Toward the claim, where the check has read it.
    pub leaning: Option<f64>,
}

/// What is wrong with an attempt, the worst first. Of two attempts, the lesser is kept.
#[derive(Default, PartialEq, PartialOrd)]
struct Faults {
    is_empty: bool,
    is_hateful: bool,
    flags: usize,
    is_untold: bool,
    is_adrift: bool,
    /// How far it is from making the person's side plain enough.
    error: f64,
    /// How unlike them it sounds.
    distance: f64,
}

impl Agent<'_> {
    /// A turn's reply or post, which follows from its thought.
    pub(super) async fn reply(
        &mut self,
        prompt: &Prompt<'_>,
        mind: &WorkingMemory,
        thought: &str,
        aim: Aim<'_>,
    ) -> Result<Speech, TurnError> {
        let part = if self.scene.cue == Cue::Own { "post" } else { self.parts.reply_template };
        let speech = self.speak(prompt, part, mind, thought, aim).await?;
        let is_mute =
            self.calls.iter().filter(|call| call.step == Step::Speak).all(|call| is_blank(&call.output));
        if is_mute && !self.parts.checker.accepts_silence() { Err(TurnError::Mute) } else { Ok(speech) }
    }

    /// `unsaid` is in the prompt too, and is not to be copied.
    pub(super) async fn speak(
        &mut self,
        prompt: &Prompt<'_>,
        part: &str,
        mind: &WorkingMemory,
        unsaid: &str,
        aim: Aim<'_>,
    ) -> Result<Speech, TurnError> {
        let (scene, profile) = (self.scene, &self.scene.person.profile);
        let (name, checker) = (profile.name(), self.parts.checker);
        let earlier = self
            .copiable(mind)
            .into_iter()
            .chain(scene.nearby.iter().map(|reply| reply.line.text.as_str()))
            .collect();
        let about = &self.about();
        let context =
            Context { stance: aim.stance, name, about, author: scene.author(), names: &scene.names, earlier };
        let is_public = ["speak", "post"].contains(&part);
        let continues = self.continues_transcript() && is_public;
        let (messages, transcript) =
            match continues.then(|| prompt.transcript(self.services.model)).transpose()?.flatten() {
                Some((messages, transcript)) => (messages, Some(transcript)),
                None => (prompt.to_speak(self.services.model, part)?, None),
            };
        let follows_examples = self.parts.examples && is_public && aim.story.is_none();
        let usual = style_cues::model_reply(scene).filter(|_| follows_examples);
        let usual_tokens = usual.map(|reply| self.services.model.count_tokens(reply));
        let fewest_tokens = if part == "post" { FEWEST_TOKENS_OF_POST } else { FEWEST_TOKENS };
        let unwanted = checker.banned(self.unwanted(unsaid, aim));
        let (mut opening, mut best) = (String::new(), None);
        for attempt in 0..checker.attempts(self.services.tuning.caps.reply_attempts) {
            self.draft.reply.clear();
            let mut request = self.request(messages.clone(), mind, prompt.reply_tokens(), "reply", attempt);
            (request.opening, request.adapter) = (opening.clone(), profile.adapter.clone());
            // A reply runs on to the end of its sentence, and one that failed may have stopped short of its point.
            request.enough_tokens =
                usual_tokens.map(|usual| (usual * (3 + attempt as usize) / 4).max(fewest_tokens));
            if let Some(transcript) = &transcript {
                // The next line would be somebody else's.
                (request.transcript, request.stop) = (transcript.clone(), vec!["\n".into()]);
            } else if part == "post" {
                // Its first paragraph may be only a title.
                request.stop.clear();
            }
            request.banned.extend(unwanted.iter().cloned());
            let mut text = checker.edited(self.write(Step::Speak, request).await?, profile);
            if let Some(transcript) = &transcript {
                text = check::without_stage_directions(&text, transcript, profile);
            } else if part == "post" {
                text = check::body_of(&text).to_owned();
            }
            let leaning = self.own_leaning(&text, aim.side).await?;
            let error = aim.wrongness(leaning);
            let mut flags = check::faults(&text, &context);
            if error > CONTRARY && !flags.contains(&Flag::WrongStance) {
                flags.push(Flag::WrongStance);
            }
            let is_untold = aim.story.is_some_and(|story| !check::tells(&text, story, scene.message()));
            if let Some(story) = aim.story.filter(|_| is_untold) {
                let space = if transcript.is_some() && scene.language() == Language::En { " " } else { "" };
                opening = first_words(story, STORY_OPENING_WORDS)
                    .map(|words| format!("{space}{words}"))
                    .unwrap_or_default();
            }
            let mut faults = Faults {
                is_empty: text.is_empty(),
                flags: flags.len(),
                is_untold,
                error: error.max(aim.tolerance()),
                ..Faults::default()
            };
            if transcript.is_some() {
                faults.is_hateful = self.is_hateful(&text).await?;
                faults.is_adrift = self.is_adrift(&text, unsaid).await?;
                faults.distance = register::distance(scene, &text, unsaid, aim.asks);
            }
            if best.as_ref().is_none_or(|(least, _)| faults < *least) {
                best = Some((faults, Speech { text, flags, leaning }));
            }
            // Each attempt settles for a little less.
            let enough = Faults { error: aim.tolerance() + attempt as f64, ..Faults::default() };
            if best.as_ref().is_some_and(|(faults, _)| *faults <= enough) {
                break;
            }
        }
        let silence = Speech { text: String::new(), flags: vec![Flag::Empty], leaning: None };
        let mut speech = best.map_or(silence, |(_, speech)| speech);
        if let Some(example) = usual.filter(|_| checker.follows_typing()) {
            let punctuated = register::punctuated_like(example, &speech.text);
            speech.text =
                register::spelt_like(profile, &punctuated, &scene.names.others_in(&punctuated, name));
        }
        self.draft.reply.clone_from(&speech.text);
        Ok(speech)
    }

    /// The phrases that are kept out of a reply, beyond those that are kept out of a thought too.
    fn unwanted(&self, unsaid: &str, aim: Aim) -> Vec<String> {
        let (scene, profile) = (self.scene, &self.scene.person.profile);
        let name = profile.name();
        // A person who has a side, and cannot tell the message's, might otherwise applaud an opponent.
        let is_unsure = aim.stance == Stance::Neutral && aim.side != Stance::Neutral;
        let no_verdict: &[_] = if is_unsure { &[Stance::Agree, Stance::Disagree] } else { &[] };
        (check::openings(&[unsaid]).chain(check::phrases_against(aim.stance)))
            .chain(no_verdict.iter().flat_map(|stance| check::phrases_against(*stance)))
            .chain(check::echoes(name))
            .chain(check::narrations(name))
            .chain(style_cues::slang_to_avoid(scene))
            .chain(register::phrases_to_avoid(scene))
            .chain(check::hashtag_foreign_to(profile))
            .chain(check::bracket_foreign_to(profile))
            .collect()
    }

    /// The multilingual inference model finds hatred in nearly anything, so it is not asked.
    async fn is_hateful(&self, reply: &str) -> Result<bool, TurnError> {
        if self.services.coverage != Coverage::English || check::is_abusive(&self.scene.person.profile) {
            return Ok(false);
        }
        let found = self.services.nli.infer(vec![(reply.to_owned(), HATEFUL.to_owned())]).await?;
        Ok(found.iter().any(|inference| inference.entails >= SURELY))
    }

    async fn is_adrift(&self, reply: &str, thought: &str) -> Result<bool, TurnError> {
        let near = nearness(self.services.embedder, reply, &[self.scene.message(), thought]).await?;
        Ok(near.into_iter().all(|nearness| nearness < ADRIFT))
    }
}
