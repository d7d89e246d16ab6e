"""Benchmarks of plymeter beside its peers."""
