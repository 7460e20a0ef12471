#!/bin/sh
# jail.sh ROOT [SOURCE:TARGET]... -- COMMAND...
# Runs COMMAND with ROOT as its whole file system, loopback as its whole network, and no inherited variable.
# Only /usr and each SOURCE come from outside, read-only. Every process ends with COMMAND. Needs Linux and root.
set -eu
if [ -z "${JAILED:-}" ]; then
  exec env -i JAILED=1 PATH=/usr/sbin:/usr/bin:/sbin:/bin unshare --net --mount --pid --fork --kill-child sh "$0" "$@"
fi

share() {
  if [ -d "$1" ]; then mkdir -p ".$2"; else mkdir -p ".${2%/*}" && : >".$2"; fi
  mount --bind "$1" ".$2"
  [ -c "$1" ] || mount -o remount,bind,ro ".$2"
}

ip link set lo up
mount --bind "$1" "$1"
cd "$1"
shift
share /usr /usr
# Whatever this machine has installed for itself stays outside.
mount -t tmpfs tmpfs usr/local
while [ "$1" != -- ]; do share "${1%%:*}" "${1#*:}" && shift; done
shift
for device in null zero full random urandom tty; do share "/dev/$device" "/dev/$device"; done
for name in bin sbin lib lib64; do ln -s "usr/$name" "$name"; done
mkdir -p dev/pts dev/shm proc etc tmp home/dev outside
mount -t proc proc proc
mount -t devpts -o newinstance,ptmxmode=0666 devpts dev/pts
ln -s pts/ptmx dev/ptmx
ln -s /proc/self/fd dev/fd
printf 'root:x:0:0::/home/dev:/bin/bash\n' >etc/passwd
printf '127.0.0.1 localhost\n' >etc/hosts

pivot_root . outside
cd /
umount --lazy /outside
exec env -i PATH=/opt/node:/usr/bin:/bin HOME=/home/dev SHELL=/bin/bash LANG=C.UTF-8 "$@"
