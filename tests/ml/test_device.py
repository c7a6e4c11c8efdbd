"""GPU selection and the compute type, as far as they can be tested without a GPU."""

import os
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import ctranslate2
import numpy as np
import pytest
from thinc.api import get_current_ops

from absa_spacy import AbsaError
from absa_spacy.ml.backends.exported import ExportedModel, select_compute_type
from absa_spacy.ml.device import enable_avx512_kernels, select_gpu

HAS_CUDA_EXTRA = any(metadata.distributions(name="nvidia-cublas-cu12"))
CUBLAS_SCRIPT = """
import ctypes
import thinc.compat
from absa_spacy.ml.device import load_cublas_12

assert thinc.compat.has_cupy
load_cublas_12()
for name in ("libcublas.so.12", "libcublas.so.13"):  # by name alone, as CTranslate2 opens it
    major_version = ctypes.c_int()
    ctypes.CDLL(name).cublasGetProperty(0, ctypes.byref(major_version))
    print(major_version.value)
"""


@pytest.mark.skipif(not HAS_CUDA_EXTRA or sys.platform != "linux", reason="needs the cuda extra on Linux")
def test_the_cublas_of_cupy_and_of_ctranslate2_both_load():
    process = subprocess.run([sys.executable, "-c", CUBLAS_SCRIPT], capture_output=True, text=True)
    assert process.stdout.split() == ["12", "13"], process.stderr


@pytest.mark.skipif(not HAS_CUDA_EXTRA, reason="needs the cuda extra")
def test_an_installed_extra_is_not_requested_again():
    with pytest.raises(AbsaError, match=r"nvidia-smi|number of visible GPUs") as raised:
        select_gpu(99)
    assert "pip install" not in str(raised.value)


@pytest.mark.skipif(HAS_CUDA_EXTRA or sys.platform == "darwin", reason="needs CuPy to be absent")
@pytest.mark.parametrize(
    ("cupy_source", "cublas_source", "expected"),
    [
        (None, None, r'CuPy is not installed.*"\.\[cuda\]"'),
        ("", "raise ImportError('libcublas.so.12')", r"cannot be imported \(libcublas.so.12\). Uninstall"),
        ("def getDeviceCount(): raise RuntimeError('cudaErrorNoDevice')", "", "NoDevice.*nvidia-smi"),
        ("def getDeviceCount(): return 2", "", "number of visible GPUs is 2"),
    ],
)
def test_the_error_names_the_cause(cupy_source, cublas_source, expected, tmp_path, monkeypatch):
    if cupy_source is not None:
        (tmp_path / "cupy").mkdir()
        (tmp_path / "cupy/__init__.py").write_text(f"import cupy as cuda, cupy as runtime\n{cupy_source}")
        (tmp_path / "cupy/cublas.py").write_text(cublas_source)
        monkeypatch.syspath_prepend(tmp_path)
    try:
        with pytest.raises(AbsaError, match=f"GPU 2 cannot be used: .*{expected}"):
            select_gpu(2)
    finally:
        for name in ("cupy", "cupy.cublas"):
            sys.modules.pop(name, None)
    assert get_current_ops().device_type == "cpu"


@pytest.mark.parametrize(
    ("device", "supported", "expected"),
    [
        ("cpu", {"float32", "int8", "int8_float32"}, "int8"),
        ("cpu", {"float32"}, "float32"),
        ("cuda", {"float32", "float16", "int8"}, "float16"),
        ("cuda", {"float32", "int8"}, "float32"),
    ],
)
def test_the_compute_type_is_one_that_the_device_supports(device, supported, expected, monkeypatch):
    monkeypatch.setattr(ctranslate2, "get_supported_compute_types", lambda *_: supported)
    assert select_compute_type(device) == expected


def test_a_processor_without_int8_computes_similar_states(shipped, monkeypatch):
    model = shipped.get_pipe("absa").model
    wordpieces = model.wordpieces
    ids = np.array([[wordpieces.cls, *wordpieces.encode("The battery is awful.").ids, wordpieces.sep]])
    lengths = np.array([ids.shape[1]])
    expected = model.encode(ids, lengths)
    monkeypatch.setattr(ctranslate2, "get_supported_compute_types", lambda *_: {"float32"})
    actual = ExportedModel().from_bytes(model.to_bytes()).encode(ids, lengths)
    assert 0 < np.linalg.norm(actual - expected) < 0.2 * np.linalg.norm(expected)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc/cpuinfo")
def test_avx512_is_selected_where_the_processor_has_it_and_the_user_has_not_chosen(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    enable_avx512_kernels()
    has_avx512 = "avx512vl" in Path("/proc/cpuinfo").read_text()
    assert os.environ == ({"CT2_FORCE_CPU_ISA": "AVX512"} if has_avx512 else {})
    os.environ["CT2_FORCE_CPU_ISA"] = "AVX2"
    enable_avx512_kernels()
    assert os.environ["CT2_FORCE_CPU_ISA"] == "AVX2"
