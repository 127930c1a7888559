import os
import subprocess
import sys
from pathlib import Path

import sprawl

ROOT = Path(__file__).resolve().parents[2]


def test_the_reference_and_the_components_stubs_are_up_to_date():
    done = subprocess.run(
        [sys.executable, ROOT / "scripts" / "reference.py", "--check"],
        env=os.environ | {"PYTHONPATH": str(Path(sprawl.__file__).parents[1])},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
