//! A local model's speed and perplexity.

use std::{num::NonZeroU8, path::Path};

use serde::Serialize;

use super::ModelService;
use crate::{
    LabError, Result,
    api::{BenchResult, Event, Task},
};

const BENCH_SAMPLES: NonZeroU8 = NonZeroU8::new(3).unwrap();

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Perplexity {
    pub perplexity: f64,
    /// How many tokens were scored.
    pub tokens: usize,
}

impl ModelService {
    /// None measures the actor. The result comes as an event.
    pub fn bench_model(&self, name: Option<&str>, samples: Option<NonZeroU8>) -> Result<Task> {
        let (service, model) = (self.clone(), self.resolve(name)?);
        let task = Task::Bench { model: model.name.clone() };
        let own = task.clone();
        let work = async move {
            let local = service.local_model(&own, &model).await?;
            service.tasks.emit(Event::Ready { task: own });
            let (speeds, rounded) = (local.bench(samples.unwrap_or(BENCH_SAMPLES)).await?, |speed: f64| {
                (speed * 100.0).round() / 100.0
            });
            let [prefill, decode_1, decode_8] =
                [speeds.prefill, speeds.decode_1, speeds.decode_8].map(rounded);
            let result = BenchResult {
                model: model.name,
                device: local.processor().description(),
                prefill,
                decode_1,
                decode_8,
            };
            service.tasks.emit(Event::Bench { result });
            Ok(())
        };
        self.tasks.spawn(task.clone(), work, |_| None);
        Ok(task)
    }

    /// The actor's perplexity on a text by llama.cpp's method: it is cut into chunks of `context` tokens,
    /// and the second half of each is scored. This call waits for the result.
    pub fn perplexity(&self, text: &Path, context: usize, max_chunks: usize) -> Result<Perplexity> {
        let (service, model, text) = (self.clone(), self.resolve(None)?, kith_formats::read_text(text)?);
        let (task, (sender, result)) =
            (Task::Bench { model: model.name.clone() }, std::sync::mpsc::channel());
        let own = task.clone();
        let measure = async move {
            let local = service.local_model(&own, &model).await?;
            let tokens = local.tokenizer().vocabulary.encode(text.strip_suffix('\n').unwrap_or(&text))?;
            if context < 4 || tokens.len() < context || max_chunks == 0 {
                return Err(LabError::input(format!(
                    "the text has {} tokens, which make no chunk of {context} to score",
                    tokens.len()
                )));
            }
            let (mut total, mut count) = (0.0, 0);
            for chunk in tokens.chunks_exact(context).take(max_chunks) {
                let (read, scored) = chunk.split_at(context / 2 + 1);
                total += local.score(read, &[scored.to_vec()], 0).await?.iter().sum::<f64>();
                count += scored.len();
            }
            Ok(Perplexity { perplexity: (-total / count as f64).exp(), tokens: count })
        };
        self.tasks.spawn(
            task,
            async move { sender.send(measure.await).map_err(|error| LabError::Task(error.to_string())) },
            |_| None,
        );
        result
            .recv()
            .map_err(|_| LabError::input("this model is being measured already; wait for that to end"))?
    }
}
