import pytest
from desktop import private_desktop
from driver import Window


@pytest.fixture(scope="session")
def desktop(tmp_path_factory):
    with private_desktop(tmp_path_factory.mktemp("desktop")):
        yield


@pytest.fixture
def launch(desktop, tmp_path):
    """Opens windows that share one empty home. Each must end the test with nothing on its standard error."""
    windows = []

    def launch(*arguments, record=None, home=tmp_path, **options):
        if record is not None:
            (tmp_path / "given.kgn").write_text(record)
            arguments = (*arguments, "given.kgn")
        windows.append(Window(home, *arguments, **options))
        windows[-1].wait_until_ready()
        if record is not None:
            windows[-1].wait_until_shown("South$|South · (?!You)", "label")
        return windows[-1]

    yield launch
    for window in windows:
        window.kill()
    assert [window.stderr() for window in windows if window.stderr()] == []
