"""Speed and memory benchmarks, mostly as ratios measured in one run. docs/speed.md has the method."""
