import pytest


@pytest.fixture(autouse=True)
def tables_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEBASE_TABLES", str(tmp_path / "tables"))
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
