import os
import sys

if __name__ == "__main__":
    # `python -m` puts the current folder first, where a stray file could stand in for a module.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():  # noqa: PTH109
        del sys.path[0]

    from wsd_tui.cli import main

    main()
