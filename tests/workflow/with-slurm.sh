#!/bin/bash
# with-slurm.sh COMMAND...: runs COMMAND against a throwaway one-node Slurm with one fake GPU.
# Needs root and Debian's slurmctld, slurmd, slurm-client, munge and iproute2.
# Everything runs in a network namespace that has only loopback.
set -eu
[ -n "${IN_SLURM_NS:-}" ] || IN_SLURM_NS=1 exec unshare --net --mount bash "$0" "$@"
D=$(mktemp -d); mkdir "$D"/{etc,state,spool}
ip link set lo up
ip addr add 127.0.0.2/8 dev lo
mount --bind "$D/etc" /etc/slurm
cat > /etc/slurm/slurm.conf <<C
ClusterName=lab
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$D/munge.sock
StateSaveLocation=$D/state
SlurmdSpoolDir=$D/spool
SlurmctldPidFile=$D/slurmctld.pid
SlurmdPidFile=$D/slurmd.pid
SlurmctldLogFile=$D/slurmctld.log
SlurmdLogFile=$D/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0
SlurmdParameters=config_overrides
ReturnToService=2
GresTypes=gpu
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000 Gres=gpu:1
PartitionName=main Nodes=ALL Default=YES State=UP
C
mknod "$D/fakegpu" c 1 3
echo "Name=gpu File=$D/fakegpu" > /etc/slurm/gres.conf
trap 'kill $(cat "$D"/{slurmd,slurmctld,munged}.pid 2>/dev/null)' EXIT
mungekey -c -k "$D/munge.key"
munged --force --key-file="$D/munge.key" --socket="$D/munge.sock" --pid-file="$D/munged.pid" \
  --log-file="$D/munged.log" --seed-file="$D/munge.seed"
slurmctld
slurmd
for _ in $(seq 15); do [ "$(sinfo -h -o %T)" = idle ] && break; sleep 1; done
[ "$(sinfo -h -o %T)" = idle ] || { cat "$D/slurmd.log"; exit 1; }
"$@"
