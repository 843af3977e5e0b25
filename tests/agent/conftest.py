from pathlib import Path

import pytest
from jvm import JUNIT5, Program

CORE = Path(__file__).parent / "programs/core"


@pytest.fixture(scope="session")
def core(tmp_path_factory):
    """programs/core, compiled. The console launcher's jar holds JUnit 4 and 3 too."""
    return Program.build(CORE, tmp_path_factory.mktemp("core, with a comma"), JUNIT5)
