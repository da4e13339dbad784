#!/usr/bin/env bash
# usage: sbatch examples/slurm/solve.sh DIR [OPTIONS OF moulin solve]
#
# Solves into DIR, which all nodes must share, and then proves it. A job that runs out of time or
# loses a node goes back into the queue, and goes on from the finished sectors.
#SBATCH --job-name=moulin
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=16
#SBATCH --mem=16G
#SBATCH --time=01:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -euo pipefail

db=${1:?name the folder of the database}
shift

requeue() {
    scontrol requeue "$SLURM_JOB_ID"
    exit 0
}
trap requeue USR1

# The shell runs a trap during `wait`, but not during a command in the foreground.
run() {
    mpirun --bind-to none "${MOULIN:-moulin}" "$@" --db "$db" --threads "$SLURM_CPUS_PER_TASK" &
    wait $!
}
run solve "$@"
run verify
