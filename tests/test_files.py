import csv
from pathlib import Path

import pytest

from gofai import InputError
from gofai.files import csv_text, write_file


def test_an_interrupted_write_keeps_the_old_file(tmp_path, monkeypatch):
    def interrupted(self, data):
        with self.open("wb") as stream:
            stream.write(data[:1])
        raise KeyboardInterrupt

    path = tmp_path / "kept"
    write_file(path, "old")
    monkeypatch.setattr(Path, "write_bytes", interrupted)
    with pytest.raises(KeyboardInterrupt):
        write_file(path, "new")
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("kept", "old")]


def test_a_missing_folder_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="cannot be written: no such file"):
        write_file(tmp_path / "missing" / "file", "text")


def test_no_cell_is_a_formula():
    cells = ["=1", "+1", "-1", "@x", "\t=1", 'a,"b"', -1]
    [_, row] = csv.reader(csv_text(["h"], [cells]).splitlines())
    assert row == ["'=1", "'+1", "'-1", "'@x", "'\t=1", 'a,"b"', "-1"]
