"""`python -m benchmarks.load RUN`. It exits with 1 if the run met any error."""

import asyncio
import json
import resource
import signal
import sys
from argparse import ArgumentParser

from benchmarks.load import chaos, runs
from deploy.programs import CannotRun

parser = ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
parser.add_argument("run", choices=["bench", "soak", "sqlite", "chaos"], nargs="?", default="bench")
parser.add_argument("--faults", type=int, default=100, help="For chaos.")
parser.add_argument("--seed", type=int, default=1, help="For chaos.")
options = parser.parse_args()

# The servers inherit this. A usual limit of 1,024 files would not hold the crowd's sockets.
_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16384), most_files))
signal.signal(signal.SIGTERM, signal.default_int_handler)
is_chaos = options.run == "chaos"
try:
    figures = asyncio.run(
        chaos.run(options.faults, options.seed) if is_chaos else getattr(runs, options.run)()
    )
except CannotRun as error:
    sys.exit(str(error))
print(json.dumps(figures))
sys.exit(bool(figures["errors"]))
