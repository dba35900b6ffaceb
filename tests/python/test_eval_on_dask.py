"""The Dask driver, on a cluster of this machine's own."""

import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from dask.distributed import LocalCluster

EXPERIMENT = ["ferry.ron", "--runs", "3", "--for", "5m", "--directors", "shadow,timer", "--players", "idler,seeker"]


@pytest.fixture(scope="module")
def scheduler() -> Iterator[str]:
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster.scheduler_address


def drive(desk: Path, scheduler: str, callboard: str, *experiment: str) -> subprocess.CompletedProcess[str]:
    flags = ["--scheduler", scheduler, "--callboard", callboard, "--shards", "5", "--out", "spread", "--json"]
    command = [sys.executable, "examples/eval_on_dask.py", *flags, "--", *experiment]
    return subprocess.run(command, cwd=desk, capture_output=True, text=True, timeout=300, check=False)


def files(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_cluster_that_loses_a_worker_gives_the_bytes_of_one_run(callboard: str, desk: Path, scheduler: str) -> None:
    # The first worker to begin shard 3 is killed in the middle of its task.
    killed, wrapper = desk / "killed", desk / "wrapper"
    wrapper.write_text(f"""#!/bin/sh
        case "$*" in *"--shard 3/5"*) mkdir {shlex.quote(str(killed))} 2>/dev/null && kill -9 $PPID && exit;; esac
        exec {shlex.quote(callboard)} "$@"
    """)
    wrapper.chmod(0o755)
    spread = drive(desk, scheduler, str(wrapper), *EXPERIMENT)
    whole = subprocess.check_output([callboard, "eval", *EXPERIMENT, "--out", "whole", "--json"], cwd=desk, text=True)
    assert killed.exists()
    assert (spread.returncode, spread.stdout) == (0, whole), spread.stderr
    assert files(desk / "spread/merged") == files(desk / "whole")


def test_it_resumes_its_own_experiment_and_refuses_another(callboard: str, desk: Path, scheduler: str) -> None:
    first = drive(desk, scheduler, callboard, *EXPERIMENT)
    (desk / "spread/shard-2/runs.jsonl").unlink()
    again = drive(desk, scheduler, callboard, *EXPERIMENT)
    assert (again.returncode, again.stdout) == (0, first.stdout), again.stderr
    other = drive(desk, scheduler, callboard, *EXPERIMENT, "--seed", "9")
    assert other.returncode == 1
    assert "it holds another experiment: it has seed 1, not 9" in other.stderr
