"""Speed, memory and strength, as ratios within one run. docs/benchmarks.md has the figures."""
