//! Waits for a task, with a progress bar in a terminal and a line now and then elsewhere.

use std::{
    io::IsTerminal,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::Receiver,
    },
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use kith_core::turn::Draft;
use kith_lab::{
    Lab,
    api::{Event, Progress, RunSummary, Stage, Task},
};

use super::{
    Error, Result,
    output::{note, printable, warn, word},
};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Watcher {
    lab: Lab,
    events: Receiver<Event>,
}

impl Watcher {
    /// Made before the task starts, so that no event is missed.
    pub fn new(lab: &Lab) -> Self {
        // Without the handler, Ctrl-C ends the process, which loses nothing either.
        let _ = ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed));
        Self { lab: lab.clone(), events: lab.subscribe() }
    }

    pub fn follow(
        &self,
        task: &Task,
        run: Option<&RunSummary>,
        mut on_event: impl FnMut(&Event) -> Result,
    ) -> Result {
        let (bar, mut shown, mut cancelled) = (Bar(ProgressBar::new(0)), String::new(), false);
        let bar = &bar.0;
        loop {
            if INTERRUPTED.load(Ordering::Relaxed) {
                cancelled |= self.lab.cancel(task);
            }
            let Ok(event) = self.events.recv_timeout(Duration::from_millis(50)) else { continue };
            match &event {
                Event::Progress { progress } => show_progress(bar, progress, &mut shown),
                Event::Ready { .. } => {
                    if let Some(reason) = self.lab.machine().fallback.filter(|_| !shown.is_empty()) {
                        bar.suspend(|| warn(&format!("the model runs on the CPU: {reason}.")));
                    }
                    restyle(
                        bar,
                        if run.is_some() { "{pos}/{len} turns, {eta} left  {wide_msg}" } else { "" },
                    );
                    bar.set_length(run.map_or(0, |run| run.turns_planned.into()));
                    bar.set_position(run.map_or(0, |run| run.turns_done.into()));
                }
                Event::Draft { draft } if u64::from(draft.id.0) == bar.position() + 1 => {
                    bar.set_message(live(draft))
                }
                Event::Turn { turn } => bar.set_position(turn.id.0.into()),
                Event::Ended { error: Some(failure), .. } => {
                    return Err(Error::Failed(failure.message.clone()));
                }
                Event::Ended { .. } if cancelled => return Err(Error::Interrupted("Stopped.".into())),
                Event::Ended { .. } => return Ok(()),
                _ => {}
            }
            if matches!(event, Event::Draft { .. } | Event::Progress { .. }) {
                on_event(&event)
            } else {
                bar.suspend(|| on_event(&event))
            }?;
        }
    }
}

/// Leaves the terminal clean however the wait ends.
struct Bar(ProgressBar);

impl Drop for Bar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

fn show_progress(bar: &ProgressBar, progress: &Progress, shown: &mut String) {
    let verb = match progress.stage {
        Stage::Download => "Downloading",
        Stage::Quantize => "Quantising",
        Stage::Load => "Loading",
    };
    let mut label = printable(&format!("{verb} {}", progress.model));
    if !std::io::stderr().is_terminal() && progress.stage != Stage::Load {
        label += &format!(": {}%", progress.done * 10 / progress.total.max(1) * 10);
    }
    if *shown != label {
        if bar.is_hidden() && progress.stage != Stage::Load {
            note(&label);
        }
        restyle(bar, "{msg} {wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left");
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
