"""Structured logs on standard error: JSON lines, or a readable form on a terminal."""

import contextlib
import logging
import sys
import traceback
from collections.abc import Callable
from pathlib import PurePath

import structlog
from structlog.typing import FilteringBoundLogger

log: FilteringBoundLogger = structlog.get_logger()

fault_watchers: list[Callable[[BaseException], None]] = []
"""Each is given every fault whole. Only `fusefuda dev` adds one, since it keeps no secret from its user."""


def configure() -> None:
    render = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else structlog.processors.JSONRenderer()
    structlog.configure(
        processors=[structlog.processors.add_log_level, structlog.processors.TimeStamper("iso"), render],
        wrapper_class=structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=lambda *_: _Lines(),
        cache_logger_on_first_use=True,
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_LibraryLogs()], force=True)


def fault(event: str, error: BaseException, **facts: str) -> None:
    """Log where an exception came from, but not its message, which may quote a secret or a chat."""
    frames = traceback.extract_tb(error.__traceback__)
    stack = [f"{'/'.join(PurePath(each.filename).parts[-2:])}:{each.lineno} {each.name}" for each in frames]
    log.error(event, exception_type=type(error).__name__, frames=stack, **facts)
    for watcher in fault_watchers:
        watcher(error)


class _Lines:
    """A line that cannot be written, on a full disk or a closed pipe, is dropped: logging never raises."""

    def msg(self, line: str) -> None:
        with contextlib.suppress(OSError, ValueError):
            sys.stderr.write(f"{line}\n")
            sys.stderr.flush()

    debug = info = warning = error = critical = msg


class _LibraryLogs(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # The template alone: a library's arguments can hold what a client sent.
        message = str(record.msg).strip().partition("\n")[0]
        if record.exc_info and record.exc_info[1]:
            fault(message, record.exc_info[1], logger=record.name)
        else:
            log.log(min(record.levelno // 10 * 10, logging.CRITICAL), message, logger=record.name)
