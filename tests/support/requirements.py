"""Skips tests whose programs or data this machine lacks."""

import importlib.util
import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
REFERENCE = ROOT.parent / "shared" / "reference"


HAS_DEV_TOOLS = importlib.util.find_spec("playwright") is not None


def skip_or_fail(reason):
    """Skip the test because a program is missing. In CI, which installs them all, fail it."""
    if os.environ.get("CI") and HAS_DEV_TOOLS:
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def load_reference(name):
    """Return the lines of a file of values that were computed outside this project."""
    if not (REFERENCE / name).exists():
        pytest.skip(f"The outside reference data is not beside the checkout ({name}).")
    return [json.loads(line) for line in (REFERENCE / name).read_text("utf-8").splitlines()]
