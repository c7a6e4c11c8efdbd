"""Packages a trained pipeline as a wheel."""

import logging
import shutil
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly
from spacy.cli.package import package

from absa_spacy.core.errors import AbsaError

logger = logging.getLogger(__name__)


def build_wheel(pipeline: Path, name: str, requirement: str, description: str) -> None:
    """Replace the contents of `packages/en_<name>` with a wheel of `pipeline` that needs `requirement`."""
    release, output = version("en-absa"), Path("packages", f"en_{name}")
    meta = srsly.read_json(pipeline / "meta.json")
    meta |= {"requirements": [f"{requirement}>={release}"], "description": description}
    shutil.rmtree(output, ignore_errors=True)
    with TemporaryDirectory(dir=pipeline.parent) as directory:
        work_dir = Path(directory)
        srsly.write_json(work_dir / "meta.json", meta)
        options = {"meta_path": work_dir / "meta.json", "name": name, "version": release}
        package(pipeline, work_dir, **options, create_sdist=False, create_wheel=True)  # type: ignore[arg-type]
        wheels = list(work_dir.glob("*/dist/*.whl"))
        if not wheels:
            raise AbsaError(f"No wheel was built from {pipeline}. The messages above say why.")
        output.mkdir(parents=True)
        logger.info("Built %s", wheels[0].move_into(output))
