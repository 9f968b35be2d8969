"""Trains one adapter in Kith and in PyTorch with PEFT: the same start, examples, order and learning rates.

It prints a Markdown table of the first losses, the speed and the peak memory. docs/figures.md gives the method. It
needs torch, transformers and peft.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

Json = dict[str, Any]
SHOWN_LOSSES = 4


def measured(command: list[str | Path]) -> tuple[list[Json], float]:
    """The JSON lines that a program prints, and its peak memory in MiB."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        lines = [json.loads(line) for line in process.stdout or []]
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"error: {command[0]} failed")
    return lines, usage.ru_maxrss / 1024


def peft_steps(start: Path, trained: Path) -> None:
    """Takes the steps that Kith recorded in `trained`, each as one padded batch."""
    import torch
    from peft import AutoPeftModelForCausalLM
    from transformers import AutoTokenizer

    plan, log = (json.loads((trained / "training" / name).read_text()) for name in ["plan.json", "log.json"])
    model = AutoPeftModelForCausalLM.from_pretrained(start, is_trainable=True, dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(model.peft_config["default"].base_model_name_or_path)
    parameters = [parameter for parameter in model.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(parameters)
    for step in log["steps"][1:]:
        examples = []
        for item in (plan["training"][index] for index in step["items"]):
            prompt = tokenizer.apply_chat_template(item["messages"], add_generation_prompt=True, tokenize=False)
            examples.append((tokenizer.encode(prompt), [*tokenizer.encode(item["reply"]), tokenizer.eos_token_id]))
        width, first = max(len(a + b) for a, b in examples), min(len(prompt) for prompt, _ in examples)
        tokens = torch.tensor([a + b + [0] * (width - len(a + b)) for a, b in examples])
        labels = torch.tensor([[-100] * len(a) + b + [-100] * (width - len(a + b)) for a, b in examples])
        started = time.perf_counter()
        optimiser.zero_grad()
        # Like Kith, it computes no logits for the prompts. Padding at the end needs no mask.
        logits = model(tokens[:, :-1], logits_to_keep=width - first, use_cache=False).logits
        loss = torch.nn.functional.cross_entropy(logits.flatten(0, 1), labels[:, first:].flatten())
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters, 1.0)
        optimiser.param_groups[0]["lr"] = step["learning_rate"]
        optimiser.step()
        count = sum(len(a + b) for a, b in examples)
        print(json.dumps({"loss": loss.item(), "tokens": count, "seconds": time.perf_counter() - started}), flush=True)


def row(name: str, lines: list[Json], peak: float) -> str:
    steps = [line for line in lines if line.get("loss") is not None]
    # The first step also pays for allocation.
    speed = sum(step["tokens"] for step in steps[1:]) / sum(step["seconds"] for step in steps[1:])
    losses = ", ".join(f"{step['loss']:.3f}" for step in steps[:SHOWN_LOSSES])
    return f"| {name} | {losses} | {speed:.0f} | {peak:,.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kith", type=Path, required=True, help="the program")
    parser.add_argument("--data", type=Path, required=True, help="lines of profile, post and reply")
    parser.add_argument("--model", default="smollm2-135m")
    parser.add_argument("--steps", type=int, default=6)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        train: list[str | Path] = [options.kith.resolve(), "train", "--json", "--lab", folder / "lab", "--seed", "1"]
        train += ["--model", options.model, "--data", options.data]
        measured([*train, "--out", folder / "start", "--max-steps", "1", "--learning-rate", "1e-6"])
        train += ["--from", folder / "start", "--max-steps", str(options.steps)]
        print("| | First losses | Tokens a second | Peak memory, MiB |\n|---|---|---|---|")
        print(row("Kith", *measured([*train, "--out", folder / "kith"])))
        print(row("Kith, unquantised", *measured([*train, "--out", folder / "floats", "--unquantised"])))
        print(
            row("PyTorch with PEFT", *measured([sys.executable, __file__, "peft", folder / "start", folder / "kith"]))
        )


if __name__ == "__main__":
    if sys.argv[1:2] == ["peft"]:
        peft_steps(Path(sys.argv[2]), Path(sys.argv[3]))
    else:
        main()
