//! What the user can do to a run under way, and beside it.

use kith_core::{
    agent::{self, Answer, Question},
    base::{
        ids::{PersonId, PostId, RunId, TurnId},
        language::is_blank,
    },
    record::{
        options::NewPost,
        post::{Post, PostKind},
        turn::Draft,
    },
    sim::{modes, turn_order::TurnOrder},
};

use super::{
    play::Player,
    posts::{self, not_in_run},
};
use crate::{
    LabError, Result,
    api::{Event, Exchange, RunStatus, RunSummary, Task},
    support::now,
};

impl Player {
    /// Plays the turns that are missing, as the unbroken run would have, or only the next `turns` of them. A
    /// model that is named takes over from here on, as when an endpoint has moved.
    pub fn resume_run(&self, run: RunId, model: Option<&str>, turns: Option<u32>) -> Result<RunSummary> {
        match self.runs.summary(run)? {
            summary if summary.status == RunStatus::Finished => Ok(summary),
            _ => self.launch(run, model, turns),
        }
    }

    /// Has whichever program plays the run drop its unfinished turns and stop. Returns whether one does.
    pub fn pause_run(&self, run: RunId) -> Result<bool> {
        let is_running = self.runs.summary(run)?.status == RunStatus::Running;
        if is_running {
            self.store.ask_to_pause(run)?;
        }
        Ok(is_running)
    }

    /// The post comes after the turns that are committed. The run grows where people would lack a turn to read it.
    pub fn add_post(&self, run: RunId, new: NewPost) -> Result<Post> {
        let answered = new.reply_to.map(|turn| self.store.turn(run, turn)).transpose()?;
        if let Some(turn) = answered.as_ref().filter(|turn| turn.reply.is_none()) {
            return Err(LabError::input(format!(
                "{} wrote nothing in turn {}, so there is no reply to answer",
                turn.author, turn.id
            )));
        }
        new.about.or(new.corrects).into_iter().try_for_each(|post| self.runs.check_started(run, post))?;
        let post = self.store.add_post(run, |row| {
            let (plan, people) = (&row.plan, &row.people);
            let new = NewPost {
                round: None,
                after: Some(TurnId(row.turns)),
                under: answered.map(|turn| turn.post),
                ..new
            };
            let post = posts::placed(new, PostId(plan.posts.len() as u32 + 1), people, plan.mode)?;
            // Nobody is expected to read all of a feed.
            let to_read = plan
                .posts
                .iter()
                .filter(|post| !modes::of(plan.mode).ranks_posts() || post.kind != PostKind::Post);
            let rounds = TurnOrder::new(people.len()).rounds_to_read(to_read.chain([&post]));
            Ok::<_, LabError>((post, plan.rounds.max(rounds)))
        })?;
        // A run that is being played tells of the post itself.
        let summary = self.runs.summary(run)?;
        if summary.status != RunStatus::Running {
            self.tasks.emit(Event::Run { run: summary });
        }
        Ok(post)
    }

    /// Asks a person as they are now. They have the `earlier` questions in mind. The answer is kept beside the run.
    pub fn interview(
        &self,
        run: RunId,
        person: PersonId,
        earlier: Vec<Question>,
        question: String,
    ) -> Result<Task> {
        let plan = self.store.plan(run)?;
        if plan.person(&person).is_none() {
            return Err(not_in_run(&person, &plan));
        }
        if is_blank(&question) {
            return Err(LabError::input("the question is empty"));
        }
        kith_core::base::limits::check_text("the question", &question)?;
        let (service, task) = (self.clone(), Task::Interview { run, person: person.clone() });
        let own = task.clone();
        let work = async move {
            let tell = |answer, done| service.tasks.emit(Event::Answer { task: own.clone(), answer, done });
            let on_draft =
                |draft: &Draft| tell(Answer { text: draft.reply.clone(), ..Answer::default() }, false);
            let (context, post) = (
                service.contexts.gather(&own, Some(run), &plan).await?,
                Post::new(PostId(0), PostKind::User, question.clone()),
            );
            let scene =
                service.board(run, &plan)?.aside(&person, &post).ok_or_else(|| not_in_run(&person, &plan))?;
            let answer = agent::interview(scene, &earlier, &context.services(&on_draft)).await?;
            let exchange = Exchange { person, question, answer, asked: now() };
            if !service.store.is_read_only() {
                service.store.add_exchange(run, &exchange.person, &exchange)?;
            }
            tell(exchange.answer, true);
            Ok(())
        };
        self.tasks.spawn(task.clone(), work, |_| None);
        Ok(task)
    }
}
