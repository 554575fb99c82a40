"""The sample project: invented job ads, coded by two simulated annotators."""
