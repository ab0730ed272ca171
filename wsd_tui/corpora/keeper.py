"""`python keeper.py FOLDER COMMAND...` runs a command whose output must not outlive its caller.

It prints the command's exit status. When standard input closes, as it does however the caller
ends, it stops the command and deletes the folder.
"""

import shutil
import subprocess
import sys
from contextlib import suppress
from threading import Thread


def keep(folder: str, command: list[str]) -> None:
    process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sys.stderr)

    def announce() -> None:
        with suppress(OSError):
            print(process.wait(), flush=True)

    Thread(target=announce).start()
    try:
        sys.stdin.buffer.read()
    finally:
        process.kill()
        process.wait()
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    keep(sys.argv[1], sys.argv[2:])
