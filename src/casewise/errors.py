"""The error that a command shows without a traceback."""


class CasewiseError(Exception):
    """Bad input or a bad setting. The message names the file and the cause."""
