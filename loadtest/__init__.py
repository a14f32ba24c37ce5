"""Load tests, the chaos run and benchmarks."""
