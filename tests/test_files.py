import errno
import os

import pytest

from absa_spacy.core.files import commit_output


def test_the_target_directory_is_kept_until_the_new_one_is_flushed(tmp_path, monkeypatch):
    temporary_path, target, backup_path = (tmp_path / name for name in ("new", "old", "backup"))
    for directory in (temporary_path, target):
        directory.mkdir()
        (directory / "part").write_text(directory.name)

    def raise_disk_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(os, "fsync", raise_disk_full)
        commit_output(temporary_path, target, backup_path)
    assert (target / "part").read_text() == "old"

    commit_output(temporary_path, target, backup_path)
    assert [(directory / "part").read_text() for directory in (target, backup_path)] == ["new", "old"]
