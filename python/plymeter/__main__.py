"""The `plymeter` command."""

import signal
import sys

from plymeter import _core


def main() -> int:
    # Python's handler would only note Ctrl-C until the command is over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _core.main(sys.argv[0], sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
