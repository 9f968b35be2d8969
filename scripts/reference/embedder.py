"""Writes embedder.json: mean-pooled, unit-length sentence vectors of the real embedding model."""

import torch
from transformers import AutoModel, AutoTokenizer

from common import rounded, write

REPO = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The two special tokens count toward the limit, and both survive truncation.
MAX_TOKENS = 128
TEXTS = [
    "Cars ruin cities and should be priced out of them.",
    "年轻人不想加班，不是因为懒，而是因为不值得。",
    "刚买的 iced latte 要 38 块 😭 Never again! ☕",
    "The council met on a wet Tuesday to decide whether the old bridge should be closed to cars. "
    "Shopkeepers warned that their customers would drive to the retail park instead, while parents described "
    "the walk to school along a pavement barely wider than a pram. An engineer explained that the arches had been "
    "built for horses and would need repairs costing more than the library's budget for a decade. A bus driver asked "
    "why nobody had consulted the people who cross it forty times a day. After three hours, two amendments and "
    "a broken microphone, the members agreed to commission another survey. Everyone then went home to argue about "
    "football, the price of tomatoes and whether it would snow before the end of the month.",
    "Bicycle",
]


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(REPO)
    model = AutoModel.from_pretrained(REPO, dtype=torch.float32, attn_implementation="eager")
    cases = []
    for text in TEXTS:
        inputs = tokenizer(text, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
        mean = model(**inputs).last_hidden_state[0].mean(dim=0)
        cases.append({"text": text, "vector": rounded((mean / mean.norm()).tolist())})
    write("embedder.json", repo=REPO, cases=cases)


if __name__ == "__main__":
    with torch.inference_mode():
        main()
