"""Set up `.venv` if needed, then run the checks and all tests. Arguments go to pytest."""

import os
import shutil
import subprocess
import sys

from environment import PYTHON, ROOT, prepare

BIOME = "@biomejs/biome@2.6.11"
ON_ALL_CORES = ("--numprocesses=logical", "--maxprocesses=8", "--dist=worksteal")


def checks() -> dict[str, list[str]]:
    python = str(PYTHON)
    found = {
        "ruff": [python, "-m", "ruff", "check", "."],
        "ruff format": [python, "-m", "ruff", "format", "--check", "."],
        "mypy": [python, "-m", "mypy"],
        "import-linter": [str(PYTHON.with_stem("lint-imports")), "--no-cache"],
        "djLint": [python, "-m", "djlint", "templates"],
    }
    if (npx := shutil.which("npx")) and (npm := shutil.which("npm")):
        found["Biome"] = [npx, "--yes", BIOME, "ci", "--error-on-warnings"]
        tools = [npm, "--prefix", "scripts/browsers"]
        found["npm"] = [*tools, "ci", "--prefer-offline", "--no-audit", "--loglevel=error"]
        found["scripts in older browsers"] = [*tools, "run", "scripts"]
        found["styles in older browsers"] = [*tools, "run", "styles"]
    else:
        print("Node is not installed, so JavaScript and CSS are not linted.")
    return found


def run(name: str, command: list[str]) -> bool:
    print(f"\n== {name}", flush=True)
    return subprocess.call(command, cwd=ROOT, env={**os.environ, "PYTHONUTF8": "1"}) == 0


def main() -> int:
    prepare("requirements-dev.txt")
    failed = [name for name, command in checks().items() if not run(name, command)]
    run("browser", [str(PYTHON), "-m", "tests.support.browser.chromium"])
    if not run("pytest", [str(PYTHON), "-m", "pytest", *ON_ALL_CORES, *sys.argv[1:]]):
        failed.append("pytest")
    if failed:
        print(f"\nFailed: {', '.join(failed)}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
