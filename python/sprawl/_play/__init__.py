"""The command `sprawl play`, which runs this package as a program."""
