"""Fetches the public files that `project.yml` lists, and verifies their checksums."""

import hashlib
import shutil
from collections.abc import Iterable
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import srsly

from ..core.errors import AbsaError
from ..core.files import write_atomically

ASSETS_DIR = "assets"
_TIMEOUT_SECONDS = 60


def fetch(project_dir: Path, paths: Iterable[str] | None = None, local_dir: Path | None = None) -> list[Path]:
    """Download each asset that is missing or has a wrong checksum, and return the paths of all.

    Args:
        project_dir: The directory of `project.yml`.
        paths: Paths under `assets`. By default, all that `project.yml` lists.
        local_dir: A directory laid out like `assets`, to copy from instead of the URLs.
    """
    project_file = project_dir / "project.yml"
    if not project_file.is_file():
        raise AbsaError(f"{project_file} is missing. Run this in a checkout of the project.")
    listed = {
        asset["dest"].removeprefix(f"{ASSETS_DIR}/"): asset
        for asset in srsly.read_yaml(project_file).get("assets", ())
    }
    files = []
    for path in listed if paths is None else paths:
        if path not in listed:
            raise AbsaError(f"{project_file} does not list {ASSETS_DIR}/{path}. Add it under `assets`.")
        asset = listed[path]
        file = project_dir / asset["dest"]
        if not (file.is_file() and _compute_md5(file) == asset["checksum"]):
            _fetch_file(
                (local_dir / path).absolute().as_uri() if local_dir else asset["url"], file, asset["checksum"]
            )
        files.append(file)
    return files


def _fetch_file(url: str, file: Path, checksum: str) -> None:
    remedy = f"Try again, or put a valid copy at {file}."
    with write_atomically(file) as temporary_path:
        file.unlink(missing_ok=True)
        try:
            with urlopen(url, timeout=_TIMEOUT_SECONDS) as source, temporary_path.open("wb") as target:
                shutil.copyfileobj(source, target)
        except (OSError, HTTPException) as error:
            raise AbsaError(f"Cannot fetch {url}: {getattr(error, 'reason', error)}. {remedy}") from error
        if (actual_checksum := _compute_md5(temporary_path)) != checksum:
            raise AbsaError(
                f"{url} is corrupt or has changed: its MD5 is {actual_checksum}, not {checksum}. {remedy}"
            )


def _compute_md5(file: Path) -> str:
    return hashlib.md5(file.read_bytes(), usedforsecurity=False).hexdigest()
