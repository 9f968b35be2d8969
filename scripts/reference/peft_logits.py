"""Prints the logits that PEFT gives after some tokens, with an adapter on the base model that it names."""

import json
import sys

import torch
from peft import AutoPeftModelForCausalLM

if __name__ == "__main__":
    model = AutoPeftModelForCausalLM.from_pretrained(sys.argv[1], dtype=torch.float32)
    print(json.dumps(model(torch.tensor([json.loads(sys.argv[2])])).logits[0, -1].tolist()))
