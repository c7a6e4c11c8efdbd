import os

import pytest

from absa_spacy.core import cpu


@pytest.mark.parametrize(
    ("cpu_max", "expected"), [(None, 8), ("max 100000", 8), ("150000 100000", 2), ("1600000 100000", 8)]
)
def test_the_core_count_respects_the_cgroup_quota(cpu_max, expected, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "process_cpu_count", lambda: 8)
    monkeypatch.setattr(cpu, "_CGROUP_CPU_LIMIT_PATH", tmp_path / "cpu.max")
    if cpu_max:
        (tmp_path / "cpu.max").write_text(cpu_max + "\n")
    assert cpu.count_usable_cores() == expected
