"""The benchmark of networks. See docs/figures.md."""
