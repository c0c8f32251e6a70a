"""Times each command on packs of many shapes, at one size and at ten times it."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from packs import SHAPES, write

CPU_SECONDS = 30
# A child of this process would count Python's memory as its own, so `time` measures it.
WRAPPER = f"prlimit --cpu={CPU_SECONDS} time -q -f %M -o peak"
PLAY = "--seed 1 --turns 4000000000 --quiet --menus"
# In the order in which they run: `load`, `reload` and `why` open what `save` wrote.
COMMANDS = {
    "run": f"run base {PLAY} MENUS",
    "json": "play base --seed 1 --json",
    "save": f"run base {PLAY} MENUS --save world.save",
    "load": f"run base {PLAY} 0 --load world.save",
    "reload": "play base --json --load world.save",
    "why": "why base it --load world.save",
    "explore": "explore base --runs 2 --jobs 1 --turns 4000000000 --menus MENUS",
    "lint": "lint base",
    "fmt": "fmt --check .",
    "strings": "strings base --lang de",
    "graph": "graph base --format dot",
}


@dataclass
class Cost:
    """What one command took: infinite time if it had to be stopped."""

    seconds: float
    megabytes: float


def measure(binary: Path, command: str, menus: int, folder: Path) -> Cost:
    """Runs a command, and stops the script if it fails."""
    args = COMMANDS[command].replace("MENUS", str(menus)).split()
    if command != "fmt" and (folder / "mods").exists():
        args += ["--mod", "mods"]
    typed, peak, errors = (
        folder / name for name in (f"{command}.in", "peak", "errors")
    )
    with (
        open(typed if typed.exists() else os.devnull) as stdin,
        errors.open("w") as stderr,
    ):
        process = subprocess.Popen(
            [*WRAPPER.split(), binary, *args],
            cwd=folder,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=stderr,
        )
        _, status, usage = os.wait4(process.pid, 0)
    code, megabytes = os.waitstatus_to_exitcode(status), int(peak.read_text()) / 1000
    if code == 128 + signal.SIGKILL:
        return Cost(float("inf"), megabytes)
    # These packs are not in the one layout.
    if code != 0 and (code, command) != (1, "fmt"):
        sys.exit(f"{folder.name}: {command} ended with {code}\n{errors.read_text()}")
    return Cost(usage.ru_utime + usage.ru_stime, megabytes)


def cell(small: Cost, large: Cost) -> str:
    if large.seconds == float("inf"):
        return f"**over {CPU_SECONDS} s**"
    growth = large.seconds / small.seconds
    text = f"{large.seconds * 1000:.0f} ×{growth:.0f}"
    return f"**{text}**" if growth > 15 else text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("shapes", nargs="*")
    parser.add_argument("--only", default=",".join(COMMANDS))
    parser.add_argument("--packs", type=Path, help="keep the packs here")
    parser.add_argument("--scale", type=int, default=1, help="multiply every size")
    options = parser.parse_args()
    commands = options.only.split(",")
    print(f"| Shape | Size | {' | '.join(commands)} | Peak MB |")
    print("| --- |" + " ---: |" * (len(commands) + 2))
    with tempfile.TemporaryDirectory() as scratch:
        for shape, size in SHAPES.items():
            if options.shapes and shape.__name__ not in options.shapes:
                continue
            costs, size = [], size * options.scale
            for n in (size, size * 10):
                pack, folder = (
                    shape(n),
                    (options.packs or Path(scratch)) / f"{shape.__name__}-{n}",
                )
                write(pack, folder)
                costs.append(
                    [
                        measure(options.binary.resolve(), own, pack.menus, folder)
                        for own in commands
                    ]
                )
            peaks = " to ".join(
                f"{max(cost.megabytes for cost in own):.0f}" for own in costs
            )
            cells = " | ".join(map(cell, *costs))
            print(
                f"| {shape.__name__} | {size * 10:,} | {cells} | {peaks} |", flush=True
            )


if __name__ == "__main__":
    main()
