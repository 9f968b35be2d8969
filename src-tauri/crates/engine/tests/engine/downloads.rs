//! Downloads, from a hub on loopback.

use std::{fs, sync::Mutex};

use kith_engine::{EngineError, hub::Purpose, model_files::ModelFiles};
use serde_json::json;

use crate::support::{
    GO_ON, check_error,
    hub::{COMMIT, Files, TestHub, WEIGHTS, repo, wants_weights},
    model::Model,
    server::{Connection, Server},
};

/// A fetch must fail with `cause` after this many faulty answers and keep none of them. The next succeeds.
async fn check_discarded(
    requests: usize,
    fault: impl Fn(&[u8], &mut Connection) + Send + Sync + 'static,
    cause: &str,
) {
    let test = TestHub::failing(requests, fault);
    check_error(test.fetch().await, &["someone/tiny", WEIGHTS, cause]);
    assert_eq!(test.hub.cached(&repo(), Purpose::Chat), None);
    assert!(!test.folder().join("blobs").join(test.files.digest(WEIGHTS)).exists());
    test.check_fetch().await;
    assert_eq!(test.ranges(), vec![None; requests + 1]);
}

fn break_off(weights: &[u8], connection: &mut Connection) {
    connection.head(200, &[("content-length", &weights.len().to_string())]);
    connection.send(&weights[..1000]);
}

#[tokio::test]
async fn a_lone_file_is_fetched_once_and_one_that_is_not_offered_is_no_error() {
    let test = TestHub::start(Files::tiny(), Files::serve);
    assert_eq!(test.hub.fetch_file(&repo(), "tiny.gguf", GO_ON).await.unwrap(), None);
    for _ in 0..2 {
        let file = test.hub.fetch_file(&repo(), WEIGHTS, GO_ON).await.unwrap().unwrap();
        assert_eq!(fs::read(file).unwrap(), test.files.0[WEIGHTS]);
    }
    assert_eq!(test.server.requests(wants_weights).len(), 1);
    let refusing = TestHub::start(Files::tiny(), |_, _, connection| connection.reply(403, &[], ""));
    assert_eq!(refusing.hub.fetch_file(&repo(), WEIGHTS, GO_ON).await.unwrap(), None);
}

#[tokio::test]
async fn a_model_lands_in_the_standard_cache_and_is_fetched_once() {
    let (test, progress) = (TestHub::start(Files::tiny(), Files::serve), Mutex::new(Vec::new()));
    let size = test.files.0[WEIGHTS].len() as u64;
    let accept = |folder: &std::path::Path, bytes| {
        assert!(folder.join("config.json").exists() && !folder.join(WEIGHTS).exists() && bytes == size);
        Ok(())
    };
    let record = |done, total| {
        progress.lock().unwrap().push((done, total));
        true
    };
    let folder = test.hub.fetch(&repo(), Purpose::Chat, accept, &record).await.unwrap();
    assert_eq!(progress.lock().unwrap().last(), Some(&(size, size)));
    assert_eq!(folder, test.folder().join("snapshots").join(COMMIT));
    assert_eq!(fs::read_to_string(test.folder().join("refs/main")).unwrap(), COMMIT);
    #[cfg(unix)]
    for name in test.files.0.keys() {
        let blob = std::path::Path::new("../../blobs").join(test.files.digest(name));
        assert_eq!(fs::read_link(folder.join(name)).unwrap(), blob);
    }

    let requests = test.server.requests(|_| true).len();
    assert_eq!(test.check_fetch().await, folder);
    assert_eq!(test.server.requests(|_| true).len(), requests);

    test.hub.remove(&repo()).unwrap();
    assert!(!test.folder().exists());
}

#[tokio::test]
async fn shards_and_a_separate_template_are_fetched() {
    let mut model = Model::tiny("qwen2");
    model.tokenizer_config = json!({});
    let mut files = Files::of(&model, 3);
    files.0.insert("chat_template.jinja".into(), "{{ messages }}".into());
    let test = TestHub::start(files, Files::serve);
    let folder = test.check_fetch().await;
    assert_eq!(ModelFiles::open(&folder).unwrap().checkpoint.names().count(), model.tensors.len());

    fs::remove_file(folder.join("model-00002-of-00003.safetensors")).unwrap();
    assert_eq!(test.hub.cached(&repo(), Purpose::Chat), None);
    test.check_fetch().await;
}

#[tokio::test]
async fn a_download_that_breaks_off_resumes() {
    let test = TestHub::failing(1, break_off);
    test.check_fetch().await;
    assert_eq!(test.ranges(), [None, Some("bytes=1000-".into())]);
}

#[tokio::test]
async fn a_cancelled_download_resumes() {
    let test = TestHub::failing(1, break_off);
    let cancelled = test.hub.fetch(&repo(), Purpose::Chat, |_, _| Ok(()), &|_, total| total < 100_000).await;
    assert!(matches!(cancelled, Err(EngineError::Cancelled)));
    test.check_fetch().await;
    assert!(matches!(test.ranges()[..], [None, Some(_)]));
}

#[tokio::test]
async fn a_hub_that_ignores_ranges_is_read_from_the_start() {
    let test = TestHub::start(Files::tiny(), |files, request, connection| match request.repeat {
        _ if !wants_weights(request) => files.serve(request, connection),
        0 => break_off(&files.0[WEIGHTS], connection),
        _ => connection.reply(200, &[], &files.0[WEIGHTS]),
    });
    test.check_fetch().await;
    assert_eq!(test.ranges().len(), 2);
}

#[tokio::test]
async fn a_busy_hub_is_asked_again() {
    let test = TestHub::failing(1, |_, connection| connection.reply(503, &[("retry-after", "0")], "Busy"));
    test.check_fetch().await;
    assert_eq!(test.ranges(), [None, None]);
}

#[tokio::test]
async fn a_file_with_the_wrong_checksum_is_discarded() {
    check_discarded(1, |weights, connection| connection.reply(200, &[], vec![0; weights.len()]), "checksum")
        .await;
}

#[tokio::test]
async fn an_error_page_is_never_kept() {
    const PAGE: &str = "<html>Please sign in to the network</html>";
    futures::join!(
        check_discarded(3, |_, connection| connection.reply(404, &[], PAGE), "404"),
        check_discarded(
            3,
            |_, connection| connection.reply(200, &[("content-type", "text/html")], PAGE),
            "proxy"
        ),
    );

    let portal = TestHub::start(Files::tiny(), |_, _, connection| connection.reply(200, &[], PAGE));
    check_error(portal.fetch().await, &["does not answer like a model hub", "HF_ENDPOINT"]);
    assert!(!portal.folder().exists());
}

#[tokio::test]
async fn a_refusal_says_what_to_do() {
    for (status, parts) in
        [(401, ["401", "HF_TOKEN"]), (403, ["403", "terms"]), (404, ["no config.json", "Check the id"])]
    {
        let test = TestHub::start(Files::tiny(), move |_, _, connection| connection.reply(status, &[], ""));
        assert!(check_error(test.fetch().await, &parts).contains("someone/tiny"));
        assert_eq!(test.server.requests(|_| true).len(), 1);
    }
    let mut files = Files::tiny();
    files.0.remove(WEIGHTS);
    check_error(TestHub::start(files, Files::serve).fetch().await, &["no safetensors weights"]);
}

#[tokio::test]
async fn weights_that_cannot_be_used_are_not_fetched() {
    let test = TestHub::start(Files::tiny(), Files::serve);
    let too_big = |_: &_, needed| Err(EngineError::TooBig { model: "tiny".into(), needed, available: 0 });
    check_error(test.hub.fetch(&repo(), Purpose::Chat, too_big, GO_ON).await, &["tiny needs"]);
    assert_eq!(test.ranges(), []);

    let mut model = Model::tiny("smollm2");
    model.config["model_type"] = json!("mamba");
    let test = TestHub::start(Files::of(&model, 1), Files::serve);
    check_error(test.fetch().await, &["architecture is \"mamba\""]);
    assert_eq!(test.ranges(), []);
}

#[tokio::test]
async fn the_token_goes_to_the_hub_and_not_to_its_storage() {
    let files = Files::tiny();
    let weights = files.0[WEIGHTS].clone();
    let storage = Server::start(move |request, connection| match request.path.as_str() {
        "/moved" => connection.reply(302, &[("location", "/blob")], ""),
        _ if request.repeat == 0 => break_off(&weights, connection),
        _ => connection.reply(206, &[], &weights[1000..]),
    });
    let location = format!("{}/moved", storage.url);
    let mut test = TestHub::start(files, move |files, request, connection| {
        if !request.path.ends_with(WEIGHTS) {
            return files.serve(request, connection);
        }
        let (digest, size) = (files.digest(WEIGHTS), files.0[WEIGHTS].len().to_string());
        let headers = [
            ("location", &*location),
            ("x-repo-commit", COMMIT),
            ("x-linked-etag", &digest),
            ("x-linked-size", &size),
        ];
        connection.reply(302, &headers, "");
    });
    test.hub.token = Some("made-up-token".into());
    test.check_fetch().await;
    let strays =
        test.server.requests(|request| request.header("authorization") != Some("Bearer made-up-token"));
    assert!(strays.is_empty(), "{strays:?}");
    let at_storage = storage.requests(|_| true);
    assert!(at_storage.iter().all(|request| request.header("authorization").is_none()), "{at_storage:?}");
    assert_eq!(at_storage.last().unwrap().header("range"), Some("bytes=1000-"));
}

#[tokio::test]
async fn offline_mode_uses_the_cache_alone() {
    let mut test = TestHub::start(Files::tiny(), Files::serve);
    test.hub.offline = true;
    check_error(test.fetch().await, &["someone/tiny", "HF_HUB_OFFLINE"]);
    assert!(test.server.requests(|_| true).is_empty());

    test.hub.offline = false;
    let folder = test.check_fetch().await;
    test.hub.offline = true;
    assert_eq!(test.fetch().await.unwrap(), folder);
}

#[cfg(unix)]
#[tokio::test]
async fn one_damaged_byte_in_a_cached_model_is_found_and_mended() {
    use kith_engine::{checksum, weights::Precision};

    let (test, cache) = (TestHub::start(Files::tiny(), Files::serve), tempfile::tempdir().unwrap());
    let folder = test.check_fetch().await;
    let quantize = || ModelFiles::open(&folder).unwrap().at(Precision::Q8, cache.path(), GO_ON);
    let damage = |path: &std::path::Path| {
        let mut bytes = fs::read(path).unwrap();
        *bytes.iter_mut().nth_back(999).unwrap() ^= 1;
        fs::write(path, bytes).unwrap();
    };
    let quantized = quantize().unwrap().path;
    let sound = fs::read(&quantized).unwrap();
    damage(&quantized);
    quantize().unwrap();
    assert!(fs::read(&quantized).unwrap() == sound);
    assert_eq!(checksum::discard_damaged_models(cache.path()).unwrap(), 0);
    damage(&quantized);
    assert_eq!(checksum::discard_damaged_models(cache.path()).unwrap(), 1);

    damage(&folder.join(WEIGHTS));
    assert!(matches!(quantize(), Err(EngineError::Discarded { .. })));
    test.check_fetch().await;
    assert!(fs::read(quantize().unwrap().path).unwrap() == sound);
}
