"""`make stack`: runs the stack until Ctrl-C, and starts again whatever part of it dies."""

import os
import shlex
import signal
import sys
import time
from argparse import ArgumentParser
from contextlib import nullcontext, suppress
from pathlib import Path

from deploy import services, stack
from deploy.programs import CannotRun, is_listening


def write_settings(running: stack.Stack) -> Path:
    path = running.directory / "settings.sh"
    path.touch(mode=0o600)
    lines = (f"export {name}={shlex.quote(value)}\n" for name, value in running.settings.items())
    path.write_text("".join(lines))
    return path


def supervise(running: stack.Stack) -> None:
    print(f"Dice Hall is open at {running.url}/ (Ctrl-C closes it)")
    if running.caddy:
        print(f"To have `doctor` trust it: SSL_CERT_FILE={running.caddy.authority}")
    print(f"Logs are in {running.directory}. For commands: . {write_settings(running)}", flush=True)
    while True:
        for program in running.programs:
            if not program.is_running:
                print(f"{program.name} stopped, and is being started again.", flush=True)
                program.start()
        time.sleep(1)


def main() -> None:
    parser = ArgumentParser(prog="python -m deploy", description=__doc__)
    parser.add_argument("--port", type=int, default=os.environ.get("PORT") or 8000)
    parser.add_argument("--keep", type=Path, help="Keep the data here. Default: throw it away.")
    options = parser.parse_args()
    if is_listening(options.port):
        raise CannotRun(f"Port {options.port} is already in use. Set PORT to another.")
    if options.keep:
        options.keep.mkdir(mode=0o700, parents=True, exist_ok=True)
    place = nullcontext(options.keep.resolve()) if options.keep else services.scratch_directory()
    chosen = {
        name: value for name, value in os.environ.items() if name.startswith(("DICEHALL", "EMAIL"))
    }
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with place as directory, stack.running(directory, chosen, options.port) as running:
        supervise(running)


try:
    with suppress(KeyboardInterrupt):
        main()
except CannotRun as error:
    sys.exit(str(error))
