"""Reuses a stage's output, finished or partial, only while its config and inputs are unchanged."""

import hashlib
import json
import logging
import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from absa_spacy.core.errors import AbsaError
from absa_spacy.core.files import write_atomically

logger = logging.getLogger(__name__)

_STATE_FILE = "stage.json"


def run_stage(directory: Path, fingerprint: Mapping[str, object], build: Callable[[], object]) -> None:
    """Call `build`, unless it has already finished in `directory` with an equal `fingerprint`.

    With another fingerprint, `directory` is emptied first. With an equal one, `build` finds the partial
    output of an interrupted call there, and can resume.
    """
    fingerprint = json.loads(json.dumps(fingerprint))
    state = _read_state(directory)
    if state.get("fingerprint") != fingerprint:
        shutil.rmtree(directory, ignore_errors=True)
        _write_state(directory, fingerprint, is_finished=False)
    elif state["is_finished"]:
        logger.info("%s is up to date", directory)
        return
    build()
    _write_state(directory, fingerprint, is_finished=True)


def require_stage(directory: Path, fingerprint: Mapping[str, object], step: str) -> None:
    """Raise AbsaError, naming `step`, unless `directory` is finished and has an equal `fingerprint`."""
    if _read_state(directory) != {"fingerprint": json.loads(json.dumps(fingerprint)), "is_finished": True}:
        raise AbsaError(
            f"{directory} is missing or out of date. Run the step {step} with the same variables."
        )


def compute_checksums(paths: Iterable[Path]) -> dict[str, str]:
    """Return the SHA-256, shortened to 16 digits, of each file among `paths`."""
    return {
        path.as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()[:16]
        for path in sorted(paths)
        if path.is_file()
    }


def describe_backbone(backbone: str) -> object:
    """Return what identifies `backbone`: its files' checksums if it is a directory, or else its name."""
    return compute_checksums(Path(backbone).iterdir()) if Path(backbone).is_dir() else backbone


def _read_state(directory: Path) -> dict[str, object]:
    path = directory / _STATE_FILE
    return json.loads(path.read_text("utf-8")) if path.is_file() else {}


def _write_state(directory: Path, fingerprint: Mapping[str, object], *, is_finished: bool) -> None:
    with write_atomically(directory / _STATE_FILE) as temporary_path:
        temporary_path.write_text(
            json.dumps({"fingerprint": fingerprint, "is_finished": is_finished}, indent=1), "utf-8"
        )
