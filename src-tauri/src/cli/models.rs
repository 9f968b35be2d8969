use kith_lab::{
    Lab,
    api::{Event, ModelInfo, ModelKind, Models, NewModel},
};

use super::{
    arguments::ModelsCommand,
    output::{Output, gigabytes, note, word},
    watch::Watcher,
};
use crate::error::Result;

pub fn models(lab: &Lab, command: Option<ModelsCommand>, output: Output) -> Result {
    let models = match command.unwrap_or(ModelsCommand::List) {
        ModelsCommand::List => lab.models.list(),
        ModelsCommand::Add { source, name, remote_model, key_stdin, concurrency, timeout, tuned_as } => {
            let api_key = std::io::stdin().lines().take(key_stdin.into()).next().transpose()?;
            lab.models.add_model(NewModel {
                source,
                name,
                remote_model,
                api_key,
                concurrency,
                timeout_seconds: timeout,
                tuned_as,
            })
        }
        ModelsCommand::Remove { name } => lab.models.remove_model(&name),
        ModelsCommand::Use { name, role } => lab.models.choose_model(role, name),
        ModelsCommand::Download { name } => {
            let watcher = Watcher::new(lab);
            watcher.follow(&[lab.models.download_model(&name)?], &[], |_| Ok(()))?;
            lab.models.list()
        }
    }?;
    let width = models.models.iter().map(|model| model.name.chars().count()).max().unwrap_or(0);
    let row = |[name, size, download, memory, languages, licence, notes]: [&str; 7]| {
        format!("{name:width$}  {size:>5}  {download:>8}  {memory:>7}  {languages:9}  {licence:19}  {notes}")
            .trim_end()
            .to_owned()
    };
    output.heading(&row(["Model", "Size", "Download", "Memory", "Languages", "Licence", "Notes"]))?;
    for model in &models.models {
        let mut json = serde_json::json!(model);
        json["actor"] = (model.name == models.actor).into();
        json["judge"] = (model.name == *models.judge.as_ref().unwrap_or(&models.actor)).into();
        output.item(&json, || row(cells(model, &models).each_ref().map(String::as_str)))?;
    }
    let machine = &models.machine;
    let fallback =
        machine.fallback.as_ref().map(|reason| format!(" No GPU is in use: {reason}.")).unwrap_or_default();
    let (memory, cache) = (gigabytes(machine.memory_bytes), gigabytes(machine.cache_budget_bytes));
    note(&format!(
        "Models run on the {}, with {memory} of memory and up to {cache} of cache.{fallback}",
        machine.device
    ));
    Ok(())
}

pub fn bench(lab: &Lab, samples: Option<std::num::NonZeroU8>, output: Output) -> Result {
    let watcher = Watcher::new(lab);
    watcher.follow(&[lab.models.bench_model(None, samples)?], &[], |event| match event {
        Event::Bench { result } => output.item(result, || {
            let rows = [
                ("prefill, 256 tokens", result.prefill),
                ("decode, 1 sequence", result.decode_1),
                ("decode, 8 sequences", result.decode_8),
            ];
            let heading = format!("{} on the {}", result.model, result.device);
            rows.iter()
                .fold(heading, |text, (label, speed)| format!("{text}\n  {label:<20} {speed:>8.1} tokens/s"))
        }),
        _ => Ok(()),
    })
}

fn cells(model: &ModelInfo, models: &Models) -> [String; 7] {
    let listed = |languages: &[_]| languages.iter().map(word).collect::<Vec<_>>().join(", ");
    let notes = [
        (model.name == models.actor, "actor".to_owned()),
        (models.judge.as_ref() == Some(&model.name), "judge".to_owned()),
        (model.ready, "ready".to_owned()),
        (!model.recommended_for.is_empty(), format!("recommended for {}", listed(&model.recommended_for))),
        (model.gated, "needs HF_TOKEN".to_owned()),
        (!model.fits_memory, "too big for this machine".to_owned()),
        (model.kind != ModelKind::Catalogue, model.source.clone()),
    ];
    [
        model.name.clone(),
        model.parameters.clone().unwrap_or_default(),
        model.download_bytes.map(gigabytes).unwrap_or_default(),
        model.memory_bytes.map(gigabytes).unwrap_or_default(),
        listed(&model.languages),
        model.license.clone().unwrap_or_default(),
        notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect::<Vec<_>>().join("; "),
    ]
}
