"""The command `backtrack`."""

import os
import signal
import sys

from . import _core
from ._driver import offer_solver_to_minizinc


def main() -> int:
    """Runs the command line, and returns its exit status."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    offer_solver_to_minizinc()
    return _core.run_program([os.fsencode(word) for word in sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
