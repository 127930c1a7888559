"""The parts of `./run install` and `./run dist`."""


class InstallError(Exception):
    """Its message names the file and the cause."""
