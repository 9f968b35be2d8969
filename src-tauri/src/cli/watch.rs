//! Waits for tasks, with a progress bar in a terminal and a line now and then elsewhere.

use std::{
    io::IsTerminal,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver},
    },
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use kith_core::record::turn::Draft;
use kith_lab::{
    Lab, LabError,
    api::{Event, Job, Progress, RunSummary, Stage, Task},
};

use super::output::{note, printable, warn, word};
use crate::error::{Error, Result};

/// Set while tasks are being followed, and cleared by Ctrl-C.
static WAITING: AtomicBool = AtomicBool::new(false);

/// A file smaller than this is read in a moment.
const QUIET_BYTES: u64 = 8 << 20;

pub struct Watcher {
    lab: Lab,
    events: Receiver<Event>,
}

impl Watcher {
    /// Made before the task starts, so that no event is missed.
    pub fn new(lab: &Lab) -> Self {
        // Without the handler, or with no task to stop, Ctrl-C ends the process, which loses nothing either.
        let _ = ctrlc::set_handler(|| {
            if !WAITING.swap(false, Ordering::Relaxed) {
                std::process::exit(130);
            }
        });
        Self { lab: lab.clone(), events: lab.tasks.subscribe() }
    }

    /// Makes a call that runs as a job, and shows its progress meanwhile.
    pub fn attend<T: Send>(
        &self,
        job: Job,
        call: impl FnOnce(&Lab) -> kith_lab::Result<T> + Send,
    ) -> Result<T> {
        self.attend_to_each(job, call, &mpsc::channel().1, |()| Ok(()))
    }

    /// Also prints what the job sends as it goes. A failure to print stops it.
    pub fn attend_to_each<T: Send, Item>(
        &self,
        job: Job,
        call: impl FnOnce(&Lab) -> kith_lab::Result<T> + Send,
        items: &Receiver<Item>,
        mut print: impl FnMut(Item) -> Result,
    ) -> Result<T> {
        let (Bar(bar), mut shown, lab, mut printed) = (&Bar::new(), String::new(), &self.lab, Ok(()));
        let mut print_new = || items.try_iter().try_for_each(|item| bar.suspend(|| print(item)));
        let result = std::thread::scope(|scope| {
            let caller = scope.spawn(|| call(lab));
            loop {
                if printed.is_ok() {
                    printed = print_new();
                }
                if printed.is_err() || !WAITING.load(Ordering::Relaxed) {
                    lab.tasks.cancel(&Task::Job { job });
                }
                match self.events.recv_timeout(Duration::from_millis(10)) {
                    Ok(Event::Progress { progress })
                        if !matches!(progress.stage, Stage::Read | Stage::Pack)
                            || progress.total > QUIET_BYTES =>
                    {
                        show_progress(bar, &progress, &mut shown)
                    }
                    Ok(Event::Ready { .. }) => restyle(bar, "{wide_msg}"),
                    Ok(Event::Trial { draft, .. }) => bar.set_message(live(&draft)),
                    Ok(Event::Warning { message, .. }) => bar.suspend(|| warn(&message)),
                    // What comes after a search is its run's, and is left for `follow`.
                    Ok(Event::Ended { task: Task::Job { job: Job::Search }, .. }) => break caller.join(),
                    Err(_) if caller.is_finished() => break caller.join(),
                    _ => {}
                }
            }
        });
        printed.and_then(|()| print_new())?;
        match result.map_err(|_| Error::Failed("Kith met an internal error".into()))? {
            Err(LabError::Stopped) => Err(Error::Interrupted("Stopped.".into())),
            result => Ok(result?),
        }
    }

    /// `runs` are those that the tasks play. The first task to fail ends the wait.
    pub fn follow(
        &self,
        tasks: &[Task],
        runs: &[RunSummary],
        mut on_event: impl FnMut(&Event) -> Result,
    ) -> Result {
        let (bar, mut shown, mut unfinished) = (Bar::new(), String::new(), tasks.len());
        let (bar, mut runs, mut cancelled) = (&bar.0, runs.to_vec(), false);
        let show_turns = |runs: &[RunSummary]| {
            bar.set_length(runs.iter().map(|run| u64::from(run.turns_planned)).sum());
            bar.set_position(runs.iter().map(|run| u64::from(run.turns_done)).sum());
        };
        while unfinished > 0 {
            if !WAITING.load(Ordering::Relaxed) {
                tasks.iter().for_each(|task| cancelled |= self.lab.tasks.cancel(task));
            }
            let Ok(event) = self.events.recv_timeout(Duration::from_millis(50)) else { continue };
            match &event {
                Event::Progress { progress } => show_progress(bar, progress, &mut shown),
                Event::Ready { .. } => {
                    if let Some(reason) = self.lab.models.machine().fallback.filter(|_| !shown.is_empty()) {
                        bar.suspend(|| warn(&format!("the model runs on the CPU: {reason}.")));
                    }
                    restyle(
                        bar,
                        if runs.is_empty() { "" } else { "{pos}/{len} turns, {eta} left  {wide_msg}" },
                    );
                    show_turns(&runs);
                }
                Event::Warning { message, .. } => bar.suspend(|| warn(message)),
                Event::Draft { draft }
                    if runs.iter().any(|run| (run.id, run.turns_done + 1) == (draft.run, draft.id.0)) =>
                {
                    bar.set_message(live(draft))
                }
                Event::Turn { turn } => {
                    runs.iter_mut()
                        .filter(|run| run.id == turn.run)
                        .for_each(|run| run.turns_done = turn.id.0);
                    show_turns(&runs);
                }
                Event::Run { run: now } => {
                    runs.iter_mut().filter(|run| run.id == now.id).for_each(|run| run.clone_from(now))
                }
                Event::Ended { error: Some(failure), .. } => {
                    return Err(Error::Failed(failure.message.clone()));
                }
                Event::Ended { .. } => unfinished -= 1,
                _ => {}
            }
            if matches!(event, Event::Draft { .. } | Event::Progress { .. }) {
                on_event(&event)
            } else {
                bar.suspend(|| on_event(&event))
            }?;
        }
        if cancelled { Err(Error::Interrupted("Stopped.".into())) } else { Ok(()) }
    }
}

/// Leaves the terminal clean however the wait ends.
struct Bar(ProgressBar);

impl Bar {
    fn new() -> Self {
        WAITING.store(true, Ordering::Relaxed);
        Self(ProgressBar::new(0))
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        WAITING.store(false, Ordering::Relaxed);
        self.0.finish_and_clear();
    }
}

fn show_progress(bar: &ProgressBar, progress: &Progress, shown: &mut String) {
    let verb = match progress.stage {
        Stage::Download => "Downloading",
        Stage::Quantize => "Quantising",
        Stage::Load => "Loading",
        Stage::Index => "Indexing",
        Stage::Rate => "Rating the memories of",
        Stage::Read => "Reading",
        Stage::Draw => "Drawing profiles",
        Stage::Measure => "Measuring replies",
        Stage::Judge => "Judging with",
        Stage::Write => "Writing ideal reactions with",
        Stage::Learn => "Learning from the history",
        Stage::Ask => "Asking",
        Stage::Infer => "Inferring stances",
        Stage::Prompt => "Building prompts",
        Stage::Train => "Training",
        Stage::Play => "Playing the run",
        Stage::Pack => "Writing",
        Stage::Erase => "Erasing",
        Stage::Search => "Searching the web for",
    };
    let mut label = printable(format!("{verb} {}", progress.model).trim_end());
    // Loading and building prompts take a moment, and a training prints its steps.
    let is_told = !matches!(progress.stage, Stage::Load | Stage::Prompt | Stage::Train);
    if !std::io::stderr().is_terminal() && is_told {
        label += &format!(": {}%", progress.done * 10 / progress.total.max(1) * 10);
    }
    if *shown != label {
        if bar.is_hidden() && is_told {
            note(&label);
        }
        restyle(
            bar,
            match progress.stage {
                Stage::Index
                | Stage::Rate
                | Stage::Draw
                | Stage::Measure
                | Stage::Judge
                | Stage::Write
                | Stage::Infer
                | Stage::Prompt
                | Stage::Train
                | Stage::Play
                | Stage::Erase
                | Stage::Search
                | Stage::Ask => "{msg} {wide_bar} {pos}/{len}, {eta} left",
                Stage::Learn => "{msg} {wide_bar} {percent}%, {eta} left",
                _ => "{msg} {wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left",
            },
        );
        bar.set_message(label.clone());
        *shown = label;
    }
    bar.set_length(progress.total);
    bar.set_position(progress.done);
}

fn restyle(bar: &ProgressBar, template: &str) {
    bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_message("");
    bar.reset();
}

/// The end of what the next person to finish is writing.
fn live(draft: &Draft) -> String {
    let text = if draft.reply.is_empty() { &draft.thought } else { &draft.reply };
    let tail: String = text.chars().skip(text.chars().count().saturating_sub(60)).collect();
    printable(&format!("{} ({}) {tail}", draft.author, word(&draft.step))).replace('\n', " ")
}
