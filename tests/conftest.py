import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from narrate.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def scratch_folders(tmp_path, monkeypatch):
    """Every test works in an empty folder, and has a data folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".data"))
    monkeypatch.setenv("HOME", str(tmp_path / ".home"))
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.fixture
def cli():
    """Runs narrate, and holds it to an exit status. A traceback fails the test."""

    def run(*arguments, typed=None, status=0):
        result = CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)
        assert status is None or result.exit_code == status, result.output
        return result

    return run
