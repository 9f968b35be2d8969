"""The agent benchmark. See docs/agent-quality.md."""
