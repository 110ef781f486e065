#!/usr/bin/env bash
# Usage: scripts/slowest_tests.sh LOG [COUNT]
#
# Lists the slowest GoogleTest cases in the output of `ctest -VV`, passed or failed.
set -euo pipefail

awk '/^[0-9]+: \[ +(OK|FAILED) +\] .* \([0-9]+ ms\)$/ { printf "%8d ms  %s\n", substr($(NF - 1), 2), $5 }' "$1" |
  sort -rn | sed -n "1,${2:-10}p"
