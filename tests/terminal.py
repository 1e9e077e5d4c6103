"""Runs the command line in this process, so that the engine is loaded once."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from simulator.cli import main

ROOT = Path(__file__).parents[1]


def navalsim(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with patch.object(sys, "argv", ["navalsim", *map(str, arguments)]), redirect_stdout(out), redirect_stderr(err):
        try:
            main()
        except SystemExit as leaving:
            return SimpleNamespace(status=leaving.code or 0, out=out.getvalue(), err=err.getvalue())
    raise AssertionError("the command line always leaves with a status")


def answer(*arguments):
    done = navalsim(*arguments, "--json")
    assert done.status == 0, done.err
    return json.loads(done.out)


def printed(script, first="", **settings):
    """What a script prints in a process of its own, with these environment variables. `first` precedes the import."""
    command = [sys.executable, "-c", f"{first}\nimport simulator as sim\n{script}"]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, cwd=ROOT, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout
