"""solve and verify under mpirun."""

import contextlib
import json
import os
import re
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

import pytest

FIVE = ("five",)
FIVE_END = ("five", "--distance", "end")
SMALL_LASKER = ("lasker", "--stones", "3", "--move-limit", "none")
ENDGAMES = ("nine", "--max-stones", "8", "--move-limit", "none")


class Mpi:
    """`mpi(4, "solve", ...)` runs so many ranks; `mpi.run(*programs)` one rank of each program."""

    def __init__(self, moulin):
        self.moulin = moulin
        self.prefix = []
        self.options = ["--oversubscribe", "--bind-to", "none"]
        # One machine needs no search for fast networks, which takes longer than these solves.
        self.options += ["--mca", "pml", "ob1", "--mca", "btl", "self,vader"]
        self.env = {
            **moulin.env,
            "OMPI_ALLOW_RUN_AS_ROOT": "1",
            "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
            "OMPI_MCA_odls_base_sigkill_timeout": "0",
            "OMP_WAIT_POLICY": "passive",
            "LSAN_OPTIONS": "detect_leaks=0",  # Open MPI does not free what it sets up.
        }

    def start(self, *programs):
        ranks = [word for program in programs for word in (":", "-n", "1", *map(str, program))]
        return subprocess.Popen(
            [*self.prefix, "mpirun", *self.options, *ranks[1:]],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=self.env,
        )

    def run(self, *programs, status=0):
        with self.start(*programs) as job:
            try:
                out, err = job.communicate(timeout=300)
            finally:
                job.terminate()
        assert job.returncode == status, err
        return subprocess.CompletedProcess(job.args, job.returncode, out, err)

    def __call__(self, ranks, *arguments, status=0):
        return self.run(*[self.moulin.command(*arguments)] * ranks, status=status)


@pytest.fixture
def mpi(moulin):
    if not shutil.which("mpirun") or b"libmpi" not in moulin.binary.read_bytes():
        pytest.skip("needs Open MPI, and a build with it")
    return Mpi(moulin)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def shares(output):
    """For each rank: its percentage, its steps alone and its shared steps."""
    pattern = r"^Rank \d+: (\d+)% .*; (\d+) steps alone, (\d+) shared"
    return [tuple(map(int, row)) for row in re.findall(pattern, output, re.MULTILINE)]


@pytest.mark.parametrize(
    ("ranks", "game"),
    [
        (1, FIVE),
        (2, FIVE),
        (4, FIVE),
        (3, FIVE_END),
        (3, ("five", "--shuttle", "banned", "--captures", "each-mill")),
        (2, ("six", "--shuttle", "banned", "--max-stones", 11)),
        pytest.param(4, SMALL_LASKER, marks=pytest.mark.slow),
        pytest.param(4, ENDGAMES, marks=pytest.mark.slow),
        pytest.param(7, ("seven", "--distance", "end"), marks=pytest.mark.slow),
    ],
)
def test_ranks_write_the_bytes_of_one_process(mpi, solved, tmp_path, ranks, game):
    done = mpi(ranks, "solve", "--db", tmp_path, "--variant", *game)
    assert contents(tmp_path) == contents(solved(*game))
    assert done.stdout.count("Solved ") == 1
    assert done.stderr.count("solving 100%") == 1
    work = shares(done.stdout)
    assert len(work) == ranks
    assert abs(sum(percent for percent, _, _ in work) - 100) <= ranks
    assert work[0][1] + work[0][2] > 0, "the coordinator works too"
    assert (sum(shared for _, _, shared in work) > 0) == (ranks > 1)


def test_ranks_may_differ_in_threads_and_kernel(mpi, moulin, solved, tmp_path):
    solve = moulin.command("solve", "--db", tmp_path, "--variant", *FIVE)
    mpi.run([*solve, "--threads", 1], [*solve, "--threads", 3, "--isa", "portable"])
    assert contents(tmp_path) == contents(solved(*FIVE))


def test_a_rank_gets_no_step_beyond_its_memory(mpi, moulin, solved, tmp_path):
    solve = moulin.command("solve", "--db", tmp_path / "db", "--variant", *FIVE)
    refused = mpi.run([*solve, "--memory", "1M"], [*solve, "--memory", "1M"], status=2)
    assert "needs --memory" in refused.stderr
    assert not (tmp_path / "db").exists()

    done = mpi.run(solve, [*solve, "--memory", "1M"])
    assert shares(done.stdout)[1] == (0, 0, 0)
    assert contents(tmp_path / "db") == contents(solved(*FIVE))


def test_verify_is_spread_and_proves_the_same(mpi, moulin, solved):
    verify = ("verify", "--db", solved(*FIVE), "--sample", 20)
    assert json.loads(mpi(3, *verify, "--json").stdout) == moulin.json(*verify)
    assert all(alone > 0 for _, alone, _ in shares(mpi(2, *verify).stdout))


def test_verify_reports_damage_once_and_ends_all_ranks(mpi, solved, tmp_path):
    folder = shutil.copytree(solved(*FIVE), tmp_path / "db")
    (folder / "4-4-0-0.mdb").write_bytes(b"")
    assert mpi(2, "verify", "--db", folder, status=1).stderr.count("4-4-0-0.mdb") == 1


def test_ranks_with_other_rules_are_refused(mpi, moulin, tmp_path):
    solve = moulin.command("solve", "--db", tmp_path / "db", "--variant", *FIVE)
    done = mpi.run(solve, [*solve, "--move-limit", 40], status=2)
    assert "rank 1 has other rules" in done.stderr
    assert not (tmp_path / "db").exists()


def test_ranks_of_another_version_are_refused(mpi, moulin, tmp_path):
    version = moulin("--version").stdout.split()[1]
    other = tmp_path / "moulin"
    shutil.copy(moulin.binary, other)
    future = re.sub(r"\d", "9", version)
    other.write_bytes(other.read_bytes().replace(f"{version}\0".encode(), f"{future}\0".encode()))
    solve = ("solve", "--db", tmp_path / "db", "--variant", *FIVE)
    done = mpi.run(moulin.command(*solve), [other, *solve], status=2)
    assert f"rank 1 runs `moulin {future} solve`" in done.stderr
    assert not (tmp_path / "db").exists()


def test_ranks_that_see_another_folder_are_refused(mpi, moulin, tmp_path):
    folders = [tmp_path / "here", tmp_path / "there"]
    for folder in folders:
        folder.mkdir()
    solve = ("solve", "--variant", *FIVE, "--file-wait", 0.1)
    done = mpi.run(*(moulin.command(*solve, "--db", folder) for folder in folders), status=1)
    assert "rank 1 does not see the same folder" in done.stderr
    assert "raise --file-wait" in done.stderr
    assert [contents(folder) for folder in folders] == [{}, {}]


@contextlib.contextmanager
def slow_mirror(first, second):
    """Makes two folders one file system, on which a new file shows late on the other side."""
    stop = threading.Event()

    def mirror():
        while not stop.wait(0.03):
            for source, target in ((first, second), (second, first)):
                for path in [*source.glob("*.mdb"), *first.glob("manifest.json*")]:
                    with contextlib.suppress(FileExistsError, FileNotFoundError):
                        os.link(path, target / path.name)

    thread = threading.Thread(target=mirror)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def test_files_may_appear_late(mpi, moulin, solved, tmp_path):
    folders = [tmp_path / "here", tmp_path / "there"]
    for folder in folders:
        folder.mkdir()
    with slow_mirror(*folders):
        solve = ("solve", "--variant", *FIVE)
        done = mpi.run(*(moulin.command(*solve, "--db", folder) for folder in folders))
    assert all(alone > 0 for _, alone, _ in shares(done.stdout))
    assert contents(folders[0]) == contents(solved(*FIVE))


def rank_process(job, rank):
    for status in Path("/proc").glob("[0-9]*/status"):
        with contextlib.suppress(OSError):
            variables = (status.parent / "environ").read_bytes().split(b"\0")
            is_child = f"PPid:\t{job.pid}\n" in status.read_text()
            if is_child and f"OMPI_COMM_WORLD_RANK={rank}".encode() in variables:
                return int(status.parent.name)
    raise AssertionError(f"rank {rank} is not running")


@pytest.mark.skipif(not Path("/proc/self/environ").exists(), reason="finds the rank in /proc")
@pytest.mark.parametrize(
    ("victim", "ranks_after"),
    [
        (1, 0),
        pytest.param(0, 2, marks=pytest.mark.slow),
        pytest.param(2, 4, marks=pytest.mark.slow),
    ],
)
def test_a_killed_rank_ends_the_job_and_loses_nothing(
    mpi, moulin, solved, tmp_path, victim, ranks_after
):
    solve = ("solve", "--db", tmp_path, "--variant", "seven")
    with mpi.start(*[moulin.command(*solve)] * 3) as job:
        while not (tmp_path / "manifest.json").exists() and job.poll() is None:
            time.sleep(0.002)
        process = rank_process(job, victim)
        while len(list(tmp_path.glob("*.mdb"))) < 3 and job.poll() is None:
            time.sleep(0.002)
        os.kill(process, signal.SIGKILL)
        job.communicate(timeout=120)
    assert job.returncode != 0
    finished = {path: path.stat().st_mtime_ns for path in tmp_path.glob("*.mdb")}
    assert len(finished) >= 3

    done = mpi(ranks_after, *solve) if ranks_after else moulin(*solve)
    assert "the others were there already" in done.stdout
    assert {path: path.stat().st_mtime_ns for path in finished} == finished
    assert contents(tmp_path) == contents(solved("seven"))


@pytest.fixture
def without_mpi(moulin):
    """Runs the build without MPI in place of the usual one."""
    plain = moulin.binary.parent / "tools" / "mpi" / "moulin_without_mpi"
    if not plain.exists():
        pytest.skip("needs the build folder")
    return type(moulin)(plain, moulin.home)


def test_a_build_without_mpi_says_so(mpi, without_mpi, tmp_path):
    solve = without_mpi.command("solve", "--db", tmp_path / "db", "--variant", *FIVE)
    assert "built without MPI" in mpi.run(solve, solve, status=2).stderr
    assert not (tmp_path / "db").exists()


@pytest.mark.parametrize(
    ("rank", "size"),
    [
        ("PMI_RANK", "PMI_SIZE"),
        ("PMIX_RANK", "SLURM_STEP_NUM_TASKS"),
        ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ],
)
def test_a_build_without_mpi_runs_as_a_single_task(without_mpi, rank, size):
    for command in ("solve", "verify", "repack"):
        without_mpi(command, "--variant", "three", env={rank: "0", size: "2"}, status=2)
        without_mpi(command, "--variant", "three", env={rank: "0", size: "1"})


def test_tasks_of_srun_that_have_no_mpi_are_refused(moulin):
    batch_script = {"SLURM_JOB_ID": "17", "SLURM_NTASKS": "4", "SLURM_PROCID": "0"}
    task = {**batch_script, "SLURM_STEP_NUM_TASKS": "4"}
    refusal = moulin("solve", "--variant", "three", env=task, status=2).stderr
    assert "started as 4 processes" in refusal
    assert "srun --mpi=pmix" in refusal
    assert list(moulin.home.iterdir()) == []

    moulin("solve", "--variant", "three", env=batch_script)
    for command in ("verify", "repack"):
        moulin(command, "--variant", "three", env=task, status=2)
        moulin(command, "--variant", "three", env={**task, "SLURM_STEP_NUM_TASKS": "1"})


@pytest.fixture
def hosts():
    """Three network namespaces on a bridge in the first, by address. Nothing else reaches them."""
    names = {f"10.77.0.{number}": f"moulin-{os.getpid()}-{number}" for number in (1, 2, 3)}
    head, *others = names.values()

    def ip(command):
        subprocess.run(["ip", *command.split()], check=True, capture_output=True)

    try:
        try:
            for name in names.values():
                ip(f"netns add {name}")
            ip(f"-n {head} link add lan type bridge")
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("needs the right to make network namespaces")
        for port, name in enumerate(others):
            ip(f"-n {head} link add port{port} type veth peer name lan netns {name}")
            ip(f"-n {head} link set port{port} master lan up")
        for address, name in names.items():
            ip(f"-n {name} address add {address}/24 dev lan")
            ip(f"-n {name} link set lan up")
            ip(f"-n {name} link set lo up")
        yield names
    finally:
        for name in names.values():
            with contextlib.suppress(OSError, subprocess.CalledProcessError):
                ip(f"netns delete {name}")


def test_ranks_on_separate_hosts(mpi, solved, hosts, tmp_path):
    # This stands in for ssh: it runs a command in a host's namespace, under that host's name.
    enter = tmp_path / "enter"
    cases = " ".join(f"{address}) name={name};;" for address, name in hosts.items())
    enter.write_text(
        f"#!/bin/sh\ncase $1 in {cases} esac\nshift\n"
        'exec ip netns exec "$name" unshare --uts '
        'sh -c "echo $name > /proc/sys/kernel/hostname; $*"\n'
    )
    enter.chmod(0o755)
    mpi.prefix = ["ip", "netns", "exec", next(iter(hosts.values()))]
    mpi.options = ["--host", ",".join(hosts), "--bind-to", "none", "--mca", "plm_rsh_agent", enter]
    mpi.options += ["--mca", "pml", "ob1", "--mca", "btl", "self,tcp"]

    spaces = mpi.run(*[["readlink", "/proc/self/ns/net"]] * 3).stdout.split()
    assert len(set(spaces)) == 3
    done = mpi(3, "solve", "--db", tmp_path / "db", "--variant", *FIVE)
    assert all(shared > 0 for _, _, shared in shares(done.stdout))
    assert contents(tmp_path / "db") == contents(solved(*FIVE))


def test_the_forecast_falls_with_ranks_until_the_critical_path_holds_it(moulin):
    def seconds(ranks):
        output = moulin("solve", "--dry-run", "--threads", 1, "--ranks", ranks).stdout
        time_line = re.search(r"^time +about (?:(\d+) min )?([\d.]+) s", output, re.MULTILINE)
        return 60 * int(time_line[1] or 0) + float(time_line[2])

    two, four, many, more = map(seconds, (2, 4, 512, 1024))
    assert two / 2 - 1 <= four < two
    assert two / 50 < many < four
    assert more == many


@pytest.mark.parametrize(
    "options", [("--ranks", 2), ("--dry-run", "--ranks", 0), ("--file-wait", -1)]
)
def test_wrong_cluster_options_are_refused(moulin, options):
    assert re.search("ranks|file-wait", moulin("solve", *options, status=2).stderr)


@pytest.mark.slow
def test_the_batch_script_requeues_on_the_warning_and_goes_on(mpi, moulin, tmp_path):
    """Slurm's part is played by a stand-in for `scontrol`, and by the test's own signals."""
    scontrol = tmp_path / "scontrol"
    scontrol.write_text('#!/bin/sh\necho "$@" > "$0.called"\n')
    scontrol.chmod(0o755)
    env = {
        **mpi.env,
        "PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}",
        "MOULIN": str(moulin.binary),
        "SLURM_JOB_ID": "17",
        "SLURM_CPUS_PER_TASK": "1",
        "OMPI_MCA_pml": "ob1",
        "OMPI_MCA_btl": "self,vader",
    }
    script = Path(__file__).parents[2] / "examples" / "slurm" / "solve.sh"
    command = [script, tmp_path / "db", "--variant", "six"]
    with subprocess.Popen(
        command, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True
    ) as job:
        while not (tmp_path / "db" / "manifest.json").exists() and job.poll() is None:
            time.sleep(0.002)
        job.send_signal(signal.SIGUSR1)
        assert job.wait(timeout=120) == 0
        with contextlib.suppress(ProcessLookupError):
            os.killpg(job.pid, signal.SIGTERM)
        job.communicate(timeout=120)
    assert (tmp_path / "scontrol.called").read_text() == "requeue 17\n"

    again = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=True)
    assert "Proved " in again.stdout
