"""`make torture` runs these tests at length. `make test` runs a short version."""

import os

SEED = int(os.environ.get("TORTURE_SEED", "1"))


def times(short, long):
    return long if os.environ.get("TORTURE") == "long" else short
