"""Set up `.venv` if needed, then run the benchmarks. Arguments name the ones to run."""

import subprocess
import sys

from environment import PYTHON, ROOT, prepare

if __name__ == "__main__":
    prepare("requirements-dev.txt")
    sys.exit(subprocess.call([str(PYTHON), "-m", "bench", *sys.argv[1:]], cwd=ROOT))
