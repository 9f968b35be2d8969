"""The agent benchmark. See docs/figures.md."""
