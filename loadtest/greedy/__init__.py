"""Greedy visitors, and the benchmark that plays an honest match beside each. See docs/fairness.md."""
