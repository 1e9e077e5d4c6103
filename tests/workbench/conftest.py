import pytest

from tests.workbench.bench import Bench, serving


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work").mkdir()
    return tmp_path / "work"


@pytest.fixture
def address(folder):
    with serving(folder) as address:
        yield address


@pytest.fixture
def bench(address, folder, new_page):
    """Writes any files, and opens the first screen, or that of the first file."""

    def opened(files=None, tab=None, **options):
        for name, text in (files or {}).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(text.encode())
        return Bench.on(new_page, address, folder, next(iter(files or ()), None), tab, **options)

    return opened
