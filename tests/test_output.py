"""Whatever goes wrong with writing, nothing is lost and there is no traceback."""

import errno
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from processes import COMMAND, narrate_process

posix_only = pytest.mark.skipif(os.name != "posix", reason="uses signals, limits or devices")


@pytest.mark.parametrize(
    "arguments",
    [
        ("run", "-o"),
        ("odds", "--chases", 5, "-o"),
        ("handout", "--players", "-o"),
        ("new", "scenario"),
        ("play", "--save"),
    ],
)
def test_no_file_is_replaced_without_force(cli, arguments):
    mine = Path("mine")
    mine.write_text("mine")
    assert "--force" in cli(*arguments, mine, status=2).stderr
    assert mine.read_text() == "mine"
    cli(*arguments, mine, "--force")
    assert mine.read_bytes() != b"mine"


def test_a_batch_writes_nothing_if_it_would_replace_anything(cli):
    Path("chase-3.txt").write_text("mine")
    cli("run", "--count", 5, "-o", ".", status=2)
    assert [path.name for path in Path().glob("*.txt")] == ["chase-3.txt"]


@posix_only
def test_a_full_disk_leaves_the_old_file_whole():
    import resource

    def almost_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    Path("mine.txt").write_text("mine")
    no_bytecode = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = narrate_process(
        "run", "-o", "mine.txt", "--force", preexec_fn=almost_full, env=no_bytecode
    )
    assert done.returncode == 2 and b"mine.txt: cannot be written" in done.stderr
    assert [(p.name, p.read_text()) for p in Path().iterdir()] == [("mine.txt", "mine")]


def test_a_read_only_folder(cli, monkeypatch):
    opener = Path.open

    def read_only(path, mode="r", *arguments, **options):
        if "w" in mode:  # Permission bits would not stop root.
            raise PermissionError(errno.EACCES, "Permission denied")
        return opener(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", read_only)
    assert "a.md: cannot be written: Permission denied" in cli("run", "-o", "a.md", status=2).stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_device_on_stdout():
    with Path("/dev/full").open("wb") as full:
        done = narrate_process("run", stdout=full)
    assert done.returncode == 2 and done.stderr.count(b"\n") == 1


@posix_only
@pytest.mark.parametrize(
    "arguments", [("run",), ("list", "stunts"), ("play",), ("check", "--show", "hairpins")]
)
def test_a_closed_pipe_is_not_an_error(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = narrate_process(*arguments, stdout=writer, stdin=subprocess.DEVNULL)
    os.close(writer)
    assert done.returncode == 0 and b"Error" not in done.stderr


@posix_only
def test_an_ascii_locale_still_gets_utf8():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "李小龍".encode() in narrate_process("run", "--quarry", "李小龍", env=ascii_only).stdout


@posix_only
def test_ctrl_c_in_a_batch_leaves_only_whole_chases(cli):
    command = [
        *COMMAND,
        "run",
        "natasha",
        "--seed",
        "s",
        "--count",
        "90000",
        "-o",
        "out",
        "--jobs",
        "2",
    ]

    def hear_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=hear_interrupts
    ) as batch:
        while not Path("out/chase-00005.txt").exists() and batch.poll() is None:
            time.sleep(0.02)
        os.killpg(batch.pid, signal.SIGINT)
        assert batch.communicate(timeout=60)[1].strip() == b"Stopped."
    written = sorted(Path("out").iterdir())
    assert all(path.name.startswith("chase-") for path in written)
    last = int(written[-1].stem.removeprefix("chase-"))
    assert (
        written[-1].read_text(encoding="utf-8")
        == cli("run", "natasha", "--seed", f"s/{last}").stdout
    )
