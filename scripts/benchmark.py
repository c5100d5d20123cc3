"""Sets up `.venv` if needed, and runs the benchmarks that the arguments name, or all of them."""

import subprocess
import sys

from environment import PYTHON, ROOT, prepare

if __name__ == "__main__":
    prepare("requirements-dev.txt")
    sys.exit(subprocess.call([str(PYTHON), "-m", "bench", *sys.argv[1:]], cwd=ROOT))
