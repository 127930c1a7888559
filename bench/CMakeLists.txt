# Each workload beside its peer; see docs/performance.md.
