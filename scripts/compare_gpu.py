#!/usr/bin/env python3
"""Checks a model's results on the GPU against the CPU, and measures its speed beside transformers.

Prints Markdown tables. It needs PyTorch with CUDA, and transformers.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoModelForCausalLM

ROOT = Path(__file__).resolve().parent.parent
BUILT_HERE = ["cargo", "test", "-p", "kith-engine", "--features", "cuda", "--test", "engine", "--"]
# The sizes of Kith's own benchmark.
PREFILL_TOKENS, PROMPT_TOKENS, NEW_TOKENS, SEQUENCES, SAMPLES = 256, 64, 32, (1, 8, 64), 5


def write_random_weights(model: Path, folder: Path) -> None:
    shutil.copytree(model, folder, ignore=shutil.ignore_patterns("*.safetensors*"), dirs_exist_ok=True)
    torch.manual_seed(0)
    with torch.device("cuda"):
        AutoModelForCausalLM.from_config(AutoConfig.from_pretrained(model), dtype=torch.bfloat16).save_pretrained(
            folder
        )


def run_tests(command: list[str], model: Path) -> tuple[list[dict[str, Any]], bool]:
    """The figures that the engine's GPU tests print, and whether they passed."""
    done = subprocess.run(
        [*command, "--ignored", "--nocapture", "--quiet", "--test-threads=1", "gpu::"],
        env={**os.environ, "KITH_TEST_MODEL": str(model)},
        cwd=ROOT,
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    )
    lines = [line[line.index("{") :] for line in done.stdout.splitlines() if '{"' in line]
    return [json.loads(line) for line in lines], done.returncode == 0


def transformers_speeds(folder: Path) -> list[list[float]]:
    """Samples of `generate` in bf16, sampling as Kith does. The time to read the prompts is taken off the writing."""
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.bfloat16).to("cuda")

    def seconds(sequences: int, prompt_tokens: int, new_tokens: int) -> float:
        prompts = torch.randint(model.config.vocab_size, (sequences, prompt_tokens), device="cuda")
        sampling = {"do_sample": True, "temperature": 0.7, "top_p": 0.9, "top_k": 0, "repetition_penalty": 1.1}
        lengths = {"min_new_tokens": new_tokens, "max_new_tokens": new_tokens}
        torch.cuda.synchronize()
        started = time.perf_counter()
        model.generate(prompts, attention_mask=torch.ones_like(prompts), pad_token_id=0, **sampling, **lengths)
        torch.cuda.synchronize()
        return time.perf_counter() - started

    def decode(count: int) -> float:
        return count * NEW_TOKENS / (seconds(count, PROMPT_TOKENS, NEW_TOKENS + 1) - seconds(count, PROMPT_TOKENS, 1))

    samples = [[PREFILL_TOKENS / seconds(1, PREFILL_TOKENS, 1), *map(decode, SEQUENCES)] for _ in range(SAMPLES + 1)]
    return samples[1:]


def report(figures: list[dict[str, Any]], peer: list[list[float]]) -> None:
    print(f"{torch.cuda.get_device_name()}, tokens a second: the median of {SAMPLES} samples, and their range.\n")
    print(f"| | Prefill | {' | '.join(f'Decode, {count}' for count in SEQUENCES)} |\n|---|---|---|---|---|")
    rows = {f"Kith, {figure['weights']}": figure["speeds"] for figure in figures if "speeds" in figure}
    for name, samples in {**rows, "transformers, BF16": peer}.items():
        columns = zip(*samples, strict=True)
        cells = (f"{statistics.median(each):,.0f} ({min(each):,.0f} to {max(each):,.0f})" for each in columns)
        print(f"| {name} | {' | '.join(cells)} |")
    print("\nThe largest cosine distance of any logits from those of the unquantised weights on the CPU.\n")
    print("| Weights | CPU | GPU |\n|---|---|---|")
    for figure in (figure for figure in figures if "gpu_distance" in figure):
        print(f"| {figure['weights']} | {figure['cpu_distance']:.1e} | {figure['gpu_distance']:.1e} |")
    for figure in (figure for figure in figures if "gradient_cosine" in figure):
        print(f"\nAt {figure['weights']}, the two gradients have a cosine of {figure['gradient_cosine']:.4f}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a transformers folder")
    parser.add_argument("--random-weights", action="store_true", help="use only the folder's shape and tokenizer")
    parser.add_argument("--tests", type=Path, metavar="BIN", help="the engine's tests, if they were built elsewhere")
    options = parser.parse_args()
    if not (options.model / "config.json").is_file():
        parser.error(f"{options.model} has no config.json")
    if not torch.cuda.is_available():
        parser.error("PyTorch finds no CUDA GPU")
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch) if options.random_weights else options.model.resolve()
        if options.random_weights:
            write_random_weights(options.model, model)
            torch.cuda.empty_cache()
        figures, passed = run_tests([str(options.tests.resolve())] if options.tests else BUILT_HERE, model)
        report(figures, transformers_speeds(model))
    sys.exit(0 if passed else "A check of the GPU failed.")


if __name__ == "__main__":
    main()
