"""For developers: the simulated table, the benchmark, the torture run and the manual's pictures."""
