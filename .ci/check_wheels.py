"""Check that the base install resolves to wheels, with no source build, on every supported platform.

Usage: python .ci/check_wheels.py [PATH_OF_UV]
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

PYPROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHON_VERSIONS = ("3.14", "3.15")
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)


def check_target(uv_path: str, python_version: str, platform: str) -> bool:
    """Return whether every dependency has a wheel for the target, and print the cause if not."""
    command = [uv_path, "pip", "compile", "--quiet", "--only-binary", ":all:", str(PYPROJECT)]
    command += ["--python-version", python_version, "--python-platform", platform]
    has_wheels = subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode == 0
    print(f"Python {python_version} on {platform}: {'ok' if has_wheels else 'FAILED'}", flush=True)
    return has_wheels


if __name__ == "__main__":
    uv_path = sys.argv[1] if len(sys.argv) > 1 else "uv"
    results = [check_target(uv_path, *target) for target in product(PYTHON_VERSIONS, PLATFORMS)]
    sys.exit(not all(results))
