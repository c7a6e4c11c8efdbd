"""The exception for errors that the user can fix."""


class AbsaError(ValueError):
    """A problem with the user's input or setup. The message names the cause and says what to do."""
