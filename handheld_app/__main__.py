"""`python -m handheld_app [LINK-OR-CODE]`: the tablet by itself, filling the screen."""

import argparse
import os
import subprocess
import sys

from handheld_app import TabletError, TabletSettings, run_own_tablet
from network_layer.client.pairing import PairingError
from network_layer.wire.invitations import InvitationError


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m handheld_app", description="Run a tablet.")
    parser.add_argument("invitation", nargs="?", default="", metavar="LINK-OR-CODE")
    parser.add_argument("--windowed", action="store_true", help="do not fill the screen")
    options = parser.parse_args()
    try:
        again = run_own_tablet(TabletSettings(fullscreen=not options.windowed), options.invitation)
    except (TabletError, InvitationError, PairingError) as error:
        print(f"greenway: {error}", file=sys.stderr)
        return 1 if isinstance(error, TabletError) else 2
    except KeyboardInterrupt:
        return 130
    if again:
        command = [sys.executable, "-m", "handheld_app", *["--windowed"] * options.windowed]
        if sys.platform == "win32":  # whose exec splits a path at its spaces
            return subprocess.call(command)
        os.execv(sys.executable, command)
    return 0


if __name__ == "__main__":
    sys.exit(main())
