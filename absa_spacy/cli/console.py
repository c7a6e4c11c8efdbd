"""The one path of messages to the terminal. The library logs, and commands print the log with wasabi."""

import logging
import re
import sys

from wasabi import Printer

# Control characters, those that reorder text, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def escape_control_characters(text: str) -> str:
    """Return `text` on one line, with every character that a terminal would interpret escaped."""
    return _UNPRINTABLE.sub(lambda match: " " if match[0] in "\t\n\r" else ascii(match[0])[1:-1], text)


class ConsoleHandler(logging.Handler):
    """Prints records to standard error, which leaves standard output to the results."""

    def emit(self, record: logging.LogRecord) -> None:
        message = "\n".join(map(escape_control_characters, record.getMessage().split("\n")))
        if record.levelno >= logging.WARNING and sys.stderr.isatty():
            printer = Printer(no_print=True)
            message = printer.fail(message) if record.levelno >= logging.ERROR else printer.warn(message)
        print(message, file=sys.stderr, flush=True)


def configure_logging(*logger_names: str) -> None:
    """Print the records of the loggers in `logger_names`, from level INFO up."""
    for logger in map(logging.getLogger, logger_names):
        logger.handlers, logger.propagate = [ConsoleHandler()], False
        logger.setLevel(logging.INFO)
