#!/usr/bin/env bash
# Usage: scripts/install_amd_device_libs.sh FOLDER
#
# Puts the bitcode libraries that clang links into AMD's kernels in FOLDER, unless that has them. Needs micromamba.
set -euo pipefail

folder=${1:?Usage: $0 FOLDER}
if [[ -f $folder/ocml.bc ]]; then exit; fi

micromamba create --yes --prefix "$folder/packages" --channel conda-forge --no-deps rocm-device-libs=6.4
mv "$folder"/packages/lib/amdgcn/bitcode/* "$folder"
rm -r "$folder/packages"
