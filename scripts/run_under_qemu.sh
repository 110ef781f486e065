#!/usr/bin/env bash
# Usage: scripts/run_under_qemu.sh PROGRAM [ARGUMENT...]
#
# Runs an aarch64 program. A death test executes its own argv[0] again, which the kernel could not do unless qemu were
# registered with it. So argv[0] is this script, and the environment remembers the program.
set -euo pipefail

if [[ -z ${GRANUM_QEMU_PROGRAM:-} ]]; then
  GRANUM_QEMU_PROGRAM=$(realpath "$1")
  export GRANUM_QEMU_PROGRAM
  shift
fi
exec qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "$(realpath "$0")" "$GRANUM_QEMU_PROGRAM" "$@"
