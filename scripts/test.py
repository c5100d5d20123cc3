"""Set up `.venv` if needed, then run the linters, the type checker and the tests.

By default, the tests are those of plain `pytest` and a journey through each feature in Chromium.
Other arguments go to pytest.
"""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import PYTHON, ROOT, prepare

BIOME = "@biomejs/biome@2.6.11"
PLAIN_TESTS_AND_JOURNEYS = "journey or not (slow or postgresql or browser or deploy)"
# Tests often wait for a browser or a server, so one worker more than there are cores is quicker.
WORKERS = min((os.cpu_count() or 1) + 1, 8)


def list_checks() -> dict[str, list[str]]:
    """Return the commands of the linters and the type checker, by name."""
    python = str(PYTHON)
    checks = {
        "ruff": [python, "-m", "ruff", "check", "."],
        "ruff format": [python, "-m", "ruff", "format", "--check", "."],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [str(PYTHON.with_stem("lint-imports")), "--no-cache"],
        "djLint": [python, "-m", "djlint", "templates"],
    }
    if (npx := shutil.which("npx")) and (npm := shutil.which("npm")):
        checks["Biome"] = [npx, "--yes", BIOME, "ci", "--error-on-warnings"]
        tools = [npm, "--prefix", "scripts/browsers"]
        checks["npm"] = [*tools, "ci", "--prefer-offline", "--no-audit", "--loglevel=error"]
        checks["scripts in older browsers"] = [*tools, "run", "scripts"]
        checks["styles in older browsers"] = [*tools, "run", "styles"]
    else:
        print("Node is not installed, so JavaScript and CSS are not linted.")
    return checks


def run_check(command: list[str]) -> subprocess.CompletedProcess[str]:
    """Run a check and keep its output, which would otherwise be mixed with pytest's."""
    return subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )


def run_tests(markers: str, arguments: list[str]) -> bool:
    """Run the tests that the markers select, and return whether they passed."""
    # This prints where Chromium is, after downloading one if there is none.
    subprocess.call([PYTHON, "-m", "tests.support.browser.chromium"])
    in_parallel = f"--numprocesses={WORKERS}", "--dist=worksteal"
    return subprocess.call([PYTHON, "-m", "pytest", "-m", markers, *in_parallel, *arguments]) == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--all", action="store_true", help="run every test")
    options, pytest_arguments = parser.parse_known_args()
    prepare("requirements-dev.txt")
    os.chdir(ROOT)
    os.environ["PYTHONUTF8"] = "1"

    checks = list_checks()
    # The checks run beside the tests, but one by one, since the last two need what npm installs.
    with ThreadPoolExecutor(max_workers=1) as background:
        results = background.map(run_check, checks.values())
        passed = run_tests("" if options.all else PLAIN_TESTS_AND_JOURNEYS, pytest_arguments)
        failed = [] if passed else ["pytest"]
        for name, result in zip(checks, results, strict=True):
            print(f"{name}: {'FAILED' if result.returncode else 'passed'}", flush=True)
            if result.returncode:
                print(result.stdout)
                failed.append(name)
    if failed:
        print(f"\nFailed: {', '.join(failed)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
