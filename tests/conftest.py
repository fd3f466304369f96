import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from framekit.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of research data. Tests that use it are skipped where it is absent."""
    folder = os.environ.get("FRAMEKIT_TEST_DATA")
    if not folder:
        pytest.skip("FRAMEKIT_TEST_DATA is not set")
    return Path(folder)


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FRAMEKIT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def cli():
    """Run ``framekit ARGS``. It must succeed, or with ``fails=True`` fail; a traceback fails the test either way."""

    def run(*arguments, fails=False):
        result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
        assert (result.exit_code != 0) == fails, result.output
        return result

    return run
