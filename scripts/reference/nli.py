"""Writes nli.json: what the real inference models make of some pairs of sentences."""

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from common import rounded, write

MAX_TOKENS = 128
ENGLISH = [
    ("Cars ruin cities and should be banned from their centres.", "The high street should be closed to traffic."),
    ("Working people need cars.", "Nobody really needs to drive these days."),
    ("Tea is better than coffee.", "The bridge opened in 1931 🌉"),
    ("The council met to decide on the bridge, and agreed on nothing. " * 14, "The council was divided."),
]
CHINESE = [("城市该少些汽车，多些公交。", "市中心应该禁止私家车。"), ("我从不加班。", "He works late every night.")]
MODELS = {
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli": ENGLISH,
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": ENGLISH + CHINESE,
}


def main() -> None:
    models = []
    for repo, pairs in MODELS.items():
        tokenizer = AutoTokenizer.from_pretrained(repo)
        model = AutoModelForSequenceClassification.from_pretrained(repo, dtype=torch.float32)
        labels = [model.config.label2id[name] for name in ["entailment", "contradiction"]]
        cases = []
        for pair in pairs:
            inputs = tokenizer(*pair, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
            cases.append({"pair": pair, "chances": rounded(model(**inputs).logits[0].softmax(0)[labels].tolist())})
        models.append({"repo": repo, "cases": cases})
    write("nli.json", models=models)


if __name__ == "__main__":
    with torch.inference_mode():
        main()
