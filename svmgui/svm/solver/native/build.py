"""Compile the C files of this folder with zig: python svmgui/svm/solver/native/build.py [TARGET [FOLDER]]

It imports nothing of svmgui, since it runs before the package is installed.
"""

import platform
import subprocess
import sys
import sysconfig
from pathlib import Path

SOURCES = Path(__file__).parent
# zig's name for each target, and the platform tag of its wheel. No C runtime is linked, so any Linux will do.
PLATFORM_TAGS = {
    "x86_64-linux-gnu": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "aarch64-linux-gnu": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "x86_64-macos.13.0": "macosx_13_0_x86_64",
    "aarch64-macos.13.0": "macosx_13_0_arm64",
    "x86_64-windows-gnu": "win_amd64",
    "aarch64-windows-gnu": "win_arm64",
}
# The variants of each architecture, in the order of `instruction_level` in platform.c.
_VARIANTS = {
    "x86_64": (["-mcpu=x86_64"], ["-mcpu=x86_64_v3"], ["-mcpu=x86_64_v4-prefer_256_bit"]),
    "aarch64": (["-mcpu=baseline"],),
}
# Arithmetic is strictly IEEE, as error-free sums need, unless a file includes vectors.h.
_FLAGS = (
    "-std=c11 -O3 -s -shared -nostdlib -ffreestanding -fno-stack-protector -fvisibility=hidden "
    "-ffp-contract=off -fno-math-errno -fno-trapping-math -Wall -Wextra"
)
_SUFFIXES = {"linux": ".so", "macos": ".dylib", "windows": ".dll"}


def own_target() -> str | None:
    """The target of this Python, which may be emulated on another processor. None if there is none."""
    system = {"linux": "linux-gnu", "darwin": "macos.13.0", "win32": "windows-gnu"}.get(sys.platform)
    machine = sysconfig.get_platform().removeprefix("win-") if system == "windows-gnu" else platform.machine()
    target = f"{machine.replace('amd64', 'x86_64').replace('arm64', 'aarch64')}-{system}"
    return target if target in PLATFORM_TAGS else None


def build(target: str, folder: Path = SOURCES) -> list[Path]:
    """Write a library for each variant of the target's processor, and return their paths."""
    architecture, system = target.split(".")[0].split("-")[:2]
    sources = sorted(map(str, SOURCES.glob("*.c")))
    compiler = [sys.executable, "-m", "ziglang", "cc", "-target", target, *_FLAGS.split()]
    libraries = []
    for level, options in enumerate(_VARIANTS[architecture]):
        libraries.append(folder / f"level{level}{_SUFFIXES[system]}")
        subprocess.run([*compiler, *options, *sources, "-o", str(libraries[-1])], check=True)
    return libraries


if __name__ == "__main__":
    chosen = sys.argv[1] if len(sys.argv) > 1 else own_target()
    if chosen is None or chosen not in PLATFORM_TAGS:
        sys.exit(f"The target must be one of: {', '.join(PLATFORM_TAGS)}")
    build(chosen, *map(Path, sys.argv[2:]))
