"""Each command and the Python API, timed beside its peer in one run.

pip install '.[bench]' && python benchmarks/speed.py
"""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import d20
import tracery
from msgspec.structs import replace

import narrate
from narrate.api import play_out
from narrate.content.setup import prepare
from narrate.engine.events import Roll

NARRATE = [str(Path(sys.executable).with_name("narrate"))]
IMPORTS = [sys.executable, "-c", "import click, jinja2, rich.console, tracery"]
NATASHA = narrate.load_scenario("natasha")
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""
NOUNS = ["road", "bridge", "market", "tunnel", "alley"]
# 17 symbols, three deep.
GRAMMAR = {
    "origin": ["#clause0#, and #clause1#. #clause2# while #clause3#."],
    **{
        f"clause{n}": [f"the #phrase{n}# goes past the #phrase{(n + 1) % 4}# at #word{n}#"] * 3
        for n in range(4)
    },
    **{f"phrase{n}": [f"#word{2 * n}# of the old #word{2 * n + 1}#"] * 3 for n in range(4)},
    **{f"word{n}": NOUNS for n in range(8)},
}


def command(*arguments):
    """Seconds, and the most memory that any one of its processes held, in MB."""
    # A child's peak counts its parent's size at the fork, so a small process stands between.
    done = subprocess.run(
        [sys.executable, "-c", MEASURE, *map(str, arguments)], capture_output=True, check=True
    )
    return tuple(map(float, done.stdout.split()))


def seconds(*arguments, times=1):
    return median(command(*arguments)[0] for _ in range(times))


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def report(work, figure, target=""):
    print(f"{work:58}{figure:>34}   {target}", flush=True)


def cold_starts():
    peers, runs = [], {"natasha": [], "invented": []}
    for seed in range(21):  # Interleaved, so that a busy moment falls on both alike.
        peers.append(seconds(*IMPORTS))
        runs["natasha"].append(seconds(*NARRATE, "run", "natasha", "--seed", seed))
        runs["invented"].append(seconds(*NARRATE, "run", "--seed", seed))
    for name, times in runs.items():
        ratio = f"{median(times) * 1000:.0f} ms, {median(times) / median(peers):.2f}x the imports"
        report(f"run {name}, cold", ratio, "at most 2x")
    run = median(runs["natasha"])
    for arguments, target in (
        (("handout", "natasha"), "at most 8x"),
        (("odds", "natasha"), ""),
        (("run", "natasha", "--opposition", "even"), ""),
        (("list", "stunts"), ""),
        (("check", "natasha"), ""),
    ):
        took = seconds(*NARRATE, *arguments, times=3)
        report(" ".join(arguments), f"{took * 1000:.0f} ms, {took / run:.1f}x a run", target)


def simulation():
    peer, _ = timed(lambda: [d20.roll("1d6e6-1d6e6").total for _ in range(20_000)])
    for rules in ("road-rage", "fate"):
        setup = prepare(replace(NATASHA, rules=rules))
        tables = (play_out(setup, f"speed/{number}") for number in range(1, 1001))
        rolls = 20 * sum(isinstance(event, Roll) for table in tables for event in table.events)
        odds = (*NARRATE, "odds", "natasha", "--rules", rules, "--seed", "speed", "--chases")
        (small, small_memory), (took, memory) = command(*odds, 2000), command(*odds, 20_000)
        ratio = (rolls / took) / (20_000 / peer)
        report(
            f"odds --chases 20000, {rules}", f"{took:.1f} s, {ratio:.2f}x d20's rate", "at least 2x"
        )
        growth = f"{took / small:.1f}x, {small_memory:.0f} to {memory:.0f} MB"
        report("  against 2,000 chases", growth, "at most 10x, under 100 MB")


def batches(folder):
    grammar = tracery.Grammar(GRAMMAR)
    peer, words = timed(lambda: sum(len(grammar.flatten("#origin#").split()) for _ in range(1000)))
    peer_rate = words / peer
    batch = (*NARRATE, "run", "natasha", "--seed", "speed", "--count")
    small, small_memory = command(*batch, 100, "-o", folder / "small")
    took, memory = command(*batch, 1000, "-o", folder / "large")
    words = sum(
        len(path.read_text(encoding="utf-8").split()) for path in (folder / "large").iterdir()
    )
    report(
        "run --count 1000",
        f"{took:.1f} s, {words / took / peer_rate:.2f}x tracery's rate",
        "at least 2x",
    )
    report(
        "  against 100 chases",
        f"{took / small:.1f}x, {small_memory:.0f} to {memory:.0f} MB",
        "at most 10x, under 100 MB",
    )
    took, records = timed(lambda: [narrate.run(NATASHA, seed) for seed in range(300)])
    report("Python: run", f"{took / 300 * 1000:.1f} ms a chase")
    took, _ = timed(lambda: [narrate.tell(record) for record in records])
    report("Python: tell", f"{took / 300 * 1000:.1f} ms a chase")


def sizes(folder):
    def crowd(count):
        arguments = ("odds", "natasha", "--pursuer", f"x{count}, jeep", "--seed", "speed")
        return seconds(*NARRATE, *arguments)

    report("odds, 40 pursuers against 4", f"{crowd(40) / crowd(4):.1f}x", "at most 10x")

    def with_pack(stunts):
        pack = folder / f"pack-{stunts}" / "stunts" / "mountain"
        pack.mkdir(parents=True)
        lines = ", ".join(
            f'"{{driver takes}} bend {n} flat out and {{+holds}} it."' for n in range(10)
        )
        stunt = f'[[stunts]]\nname = "Bend %d"\ndifficulty = 9\nsuccess = [{lines}]\n'
        (pack / "more.toml").write_text("".join(stunt % n for n in range(stunts)))
        return seconds(*NARRATE, "run", "natasha", "--pack", pack.parents[1], times=3)

    usual, large = with_pack(40), with_pack(400)
    report(
        "run, a pack of 400 stunts against 40",
        f"{usual * 1000:.0f} ms, {large / usual:.1f}x",
        "at most 10x",
    )


def prompts(folder):
    waits = []
    for seed in range(10):
        arguments = ("play", "natasha", "--seed", str(seed), "--save", folder / f"{seed}.json")
        home = os.environ | {"XDG_DATA_HOME": str(folder)}
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        with subprocess.Popen(
            [*NARRATE, *arguments], **pipes, stderr=subprocess.DEVNULL, env=home, bufsize=0
        ) as game:
            start = None
            while (screen := _until_prompt(game.stdout)) and b"Journal" not in screen:
                waits += [time.perf_counter() - start] if start else []
                start = time.perf_counter()
                game.stdin.write(b"1\n")
            game.communicate(b"\n")
    figure = f"median {median(waits) * 1000:.0f} ms, worst {max(waits) * 1000:.0f} ms"
    report(
        f"play, from a choice to the next prompt ({len(waits)} choices)", figure, "at most 50 ms"
    )


def _until_prompt(stream):
    screen = b""
    while not screen.endswith(b" > ") and (more := stream.read(65536)):
        screen += more
    return screen


if __name__ == "__main__":
    # An installed package is compiled, as its peers are. A checkout may not be.
    compileall.compile_dir(Path(narrate.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        cold_starts()
        simulation()
        batches(Path(scratch))
        sizes(Path(scratch))
        prompts(Path(scratch))
