#!/bin/sh
# A sweep on 2 machines of 4 GPUs, a rank to a GPU: sbatch sweep.slurm
# It has not been run on Slurm; partitions, modules and the names of GPUs differ between sites.
#SBATCH --job-name=orrery-sweep
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=4
#SBATCH --gpus-per-node=4
#SBATCH --cpus-per-task=2
#SBATCH --time=04:00:00
#SBATCH --requeue

# Every machine needs Orrery, Open MPI and the GPU's Vulkan driver. Only rank 0 writes.
# If the time runs out or the job is preempted, submit this again, with any number of machines.
# Where Slurm lacks PMIx (see `srun --mpi=list`), put `mpirun` in place of srun and its options.
srun --mpi=pmix --kill-on-bad-exit \
    orrery sweep sir --vary infection=0.01:0.5:50 --vary recovery=0.01:0.5:50 \
    --seeds 100 --steps 2000 --stop 'infected == 0' --out sir.csv
