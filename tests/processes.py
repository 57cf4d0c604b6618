"""narrate in a process of its own, for what a test runner's capture would hide."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "narrate"]


def narrate_process(*arguments, env=None, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, env=os.environ | (env or {}), check=False, **options)


def on_a_terminal(*arguments, env=None):
    """The bytes that a terminal would be sent."""
    import pty

    reader, terminal = pty.openpty()
    command, environment = (
        [*COMMAND, *map(str, arguments)],
        os.environ | {"TERM": "xterm"} | (env or {}),
    )
    streams = {"stdin": subprocess.DEVNULL, "stdout": terminal, "stderr": terminal}
    with subprocess.Popen(command, env=environment, **streams):
        os.close(terminal)
        shown = b""
        try:
            while more := os.read(reader, 65536):
                shown += more
        except OSError:  # Linux reports the end of a terminal's output as an error.
            pass
    os.close(reader)
    return shown.decode()
