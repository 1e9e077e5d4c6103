"""Runs the command line in this process, so that the engine is loaded once."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from unittest.mock import patch

from simulator.cli import main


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
