"""Scripts that measure speed and memory. See docs/benchmarks.md."""
