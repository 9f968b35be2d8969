"""Reads replies by means that Kith itself does not use."""

import functools
import json
import re
from pathlib import Path
from typing import Any

from .cases import Json

# Another architecture than the DeBERTa that filters the replies.
STANCE_MODEL = "facebook/bart-large-mnli"
ASSISTANT = re.compile(
    r"\b(as an? (ai|assistant|language model)|language model|how (can|may) i (help|assist)|hope (this|that) helps"
    r"|feel free|let me know|happy to (help|assist)|i('m| am) (here to|sorry, but|unable)|i apologi[sz]e"
    r"|it('s| is) (important|essential|crucial) to|i (understand|appreciate) your (concern|perspective|point)"
    r"|here('s| is) (a|my) (possible |draft )?(reply|response))",
    re.IGNORECASE,
)
REPEATED_SHARE = 0.5
# The model sees contradiction in most loose talk. This line parts the tuning replies best.
EVEN_SUPPORT = -10


class StanceReader:
    """Tells whether a reply is for or against a post. Its answers are kept in a file."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.known: dict[str, float] = json.loads(file.read_text(encoding="utf-8")) if file.exists() else {}

    def side(self, post: str, reply: str) -> str:
        key = json.dumps([post, reply])
        if key not in self.known:
            self.known[key] = support(post, reply) + support(reply, post)
            self.file.write_text(json.dumps(self.known), encoding="utf-8")
        return "agree" if self.known[key] > EVEN_SUPPORT else "disagree"


@functools.cache
def stance_model() -> tuple[Any, Any]:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    return AutoTokenizer.from_pretrained(STANCE_MODEL), AutoModelForSequenceClassification.from_pretrained(STANCE_MODEL)


def support(premise: str, hypothesis: str) -> float:
    """The log-odds of entailment rather than contradiction."""
    import torch

    tokenizer, model = stance_model()
    with torch.inference_mode():
        logits = model(**tokenizer(premise, hypothesis, truncation=True, return_tensors="pt")).logits[0]
    labels = model.config.label2id
    return float(logits[labels["entailment"]] - logits[labels["contradiction"]])


def faults(turns: list[Json]) -> list[set[str]]:
    """What is wrong with each turn's reply."""
    names = {turn["author"] for turn in turns}
    found, earlier = [], list[set[tuple[str, ...]]]()
    for turn in turns:
        reply, runs = turn["reply"].replace("\u2019", "'"), three_word_runs(turn["reply"])
        others = "|".join(re.escape(name) for name in names - {turn["author"]})
        as_another = rf"(^|\n)({others}):|\b(I'm|I am|as) ({others}),|(^|[,.!?] ){re.escape(turn['author'])}[,.!?]"
        checks = {
            "assistant phrasing": ASSISTANT.search(reply),
            "speaking as another": re.search(as_another, reply),
            "near repeat": any(len(runs & old) >= max(2, REPEATED_SHARE * len(runs)) for old in earlier),
            "flagged": turn["flags"],
        }
        found.append({name for name, holds in checks.items() if holds})
        earlier.append(runs)
    return found


def three_word_runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[\w']+", text.lower())
    return set(zip(words, words[1:], words[2:], strict=False))


def authors_named(turns: list[Json]) -> list[bool]:
    """Whether each reply's author is named by a classifier that has learnt from the other rounds' replies.

    It reads words and runs of characters, with everyone's name taken out.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
    from sklearn.pipeline import make_pipeline, make_union
    from sklearn.svm import LinearSVC

    authors = [turn["author"] for turn in turns]
    names = re.compile("|".join(rf"\b{re.escape(name)}\b" for name in set(authors)), re.IGNORECASE)
    features = make_union(
        TfidfVectorizer(sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 5), lowercase=False, sublinear_tf=True),
    )
    guesses = cross_val_predict(
        make_pipeline(features, LinearSVC(random_state=0)),
        [names.sub("", turn["reply"]) for turn in turns],
        authors,
        groups=[turn["round"] for turn in turns],
        cv=LeaveOneGroupOut(),
    )
    return [bool(guess == author) for guess, author in zip(guesses, authors, strict=True)]
