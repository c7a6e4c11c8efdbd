"""The first stage: from the public files to the pool, the tests and the unlabelled sentences."""

import gc
import logging
import shutil
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path

import absa_spacy
from absa_spacy.core.cpu import count_usable_cores
from absa_spacy.data import assets, pool, unlabelled
from absa_spacy.data.catalog import build_corpus, get_dataset
from absa_spacy.data.domains import build_domains
from absa_spacy.data.sources import SOURCES

from ..stages import compute_checksums, run_stage
from .config import CORPUS_DIR

logger = logging.getLogger(__name__)

_MAX_WORKERS = 4
ASSETS_DIR = Path(assets.ASSETS_DIR)
DATASET_NAMES = sorted({*pool.MEMBERS, *pool.PROTECTED})
ASSET_PATHS = [
    *(path for name in DATASET_NAMES for path in get_dataset(name).assets),
    *(source.path for source in SOURCES),
]


def prepare_corpus(local_dir: Path | None) -> None:
    """Fetch the public files, from `local_dir` if given, and convert them unless nothing has changed."""
    package_dir = Path(absa_spacy.__file__).parent
    code = [*package_dir.glob("data/**/*.py"), package_dir / "text/sentences.py", package_dir / "storage.py"]
    fingerprint = {
        "inputs": compute_checksums(
            [*assets.fetch(Path(), ASSET_PATHS, local_dir), *Path("data").glob("**/*.[tj]*")]
        ),
        "code": list(compute_checksums(code).values()),
    }
    run_stage(CORPUS_DIR / "pool", fingerprint, _convert_assets)


def _convert_assets() -> None:
    for stale_dir in ("domains", "pool/train", "pool/dev"):
        shutil.rmtree(CORPUS_DIR / stale_dir, ignore_errors=True)
    gc.disable()  # it would scan the many live Docs again and again
    with ProcessPoolExecutor(min(count_usable_cores(), _MAX_WORKERS), initializer=gc.disable) as executor:
        futures: list[Future[object]] = [executor.submit(build_domains, ASSETS_DIR, CORPUS_DIR)]
        futures += [executor.submit(build_corpus, name, ASSETS_DIR, CORPUS_DIR) for name in DATASET_NAMES]
        rebuilt_count, *_ = [future.result() for future in futures]
    logger.info("Rebuilt %d sentences of data/domains", rebuilt_count)
    leak_filter = pool.build_pool(CORPUS_DIR)
    pool.build_model_labelled_sets(CORPUS_DIR, leak_filter)
    unlabelled.build_unlabelled_files(ASSETS_DIR, CORPUS_DIR, leak_filter)
