"""Synthesises the built-in sounds. The build runs it as `python -m sounds FOLDER`."""
