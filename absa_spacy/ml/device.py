"""Selects the device that models are built and run on."""

import ctypes
import os
import sys
from functools import cache
from importlib import import_module, metadata
from importlib.util import find_spec

import numpy as np
import spacy

from ..core.errors import AbsaError

_CUBLAS_12_PACKAGE = "nvidia-cublas-cu12"
_CUBLAS_12_LIBRARY = "cublas64_12.dll" if sys.platform == "win32" else "libcublas.so.12"
_INSTALL_EXTRA = 'In a clone of en-absa, run: pip install ".[cuda]"'


def select_gpu(gpu_id: int | None) -> None:
    """Make GPU `gpu_id` the calling thread's device, or raise AbsaError. None or -1 keeps the CPU."""
    if gpu_id is None or gpu_id < 0:
        return
    try:
        spacy.require_gpu(gpu_id)
    except (ValueError, RuntimeError) as error:
        spacy.require_cpu()  # `require_gpu` switches Thinc's backend before it checks `gpu_id`
        cause = _diagnose_cuda(gpu_id) or f"{str(error).rstrip('.')}."
        raise AbsaError(f"GPU {gpu_id} cannot be used: {cause}") from error


def _diagnose_cuda(gpu_id: int) -> str | None:
    """Return why CuPy cannot use GPU `gpu_id`, and the remedy. Thinc reports any import error as no CuPy."""
    if sys.platform == "darwin":
        return None
    if find_spec("cupy") is None:
        return f"CuPy is not installed. {_INSTALL_EXTRA}"
    try:
        import_module("cupy.cublas")
        device_count = import_module("cupy").cuda.runtime.getDeviceCount()
    except ImportError as error:
        return (
            f"CuPy is installed, but cannot be imported ({' '.join(str(error).split())}). Uninstall every "
            f"cupy package, such as cupy-cuda12x, and install the one for CUDA 13. {_INSTALL_EXTRA}"
        )
    except RuntimeError as error:
        return f"CUDA reports {error}. Check that `nvidia-smi` lists the GPU, with CUDA version 13 or later."
    if gpu_id >= device_count:
        return f"the number of visible GPUs is {device_count}, and their ids start at 0."
    return None


def enable_avx512_kernels() -> None:
    """Select CTranslate2's AVX-512 kernels if the processor has them, unless the user has chosen others.

    It defaults to AVX2 for everything but matrix products, and reads the variable once, on first use.
    """
    if "X86_V4" in np.show_config("dicts").get("SIMD Extensions", {}).get("found", ()):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")


@cache
def load_cublas_12() -> ctypes.CDLL:
    """Load cuBLAS 12 for CTranslate2, or raise AbsaError.

    CTranslate2 opens the library by name, which finds pip's copy only if it is already loaded.
    """
    paths = [
        str(file.locate())
        for distribution in metadata.distributions(name=_CUBLAS_12_PACKAGE)
        for file in distribution.files or ()
        if file.name == _CUBLAS_12_LIBRARY
    ]
    try:
        return ctypes.CDLL(paths[0] if paths else _CUBLAS_12_LIBRARY)
    except OSError as error:
        raise AbsaError(f"On a GPU, an exported model needs cuBLAS 12 ({error}). {_INSTALL_EXTRA}") from error
