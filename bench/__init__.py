"""This package holds the benchmarks. Each compares a figure with a baseline or with a limit."""
