#!/bin/sh
# Usage: install-environment.sh PREFIX FILE.yml...
# Installs the files' packages from conda-forge into PREFIX, unless it already holds just those.
set -eu
prefix=$1
shift

# One list on the command line is the only form that all three installers merge alike.
packages=$(sed -n 's/^  - \([^ #]*=[^ #]*\).*/\1/p' "$@")
if [ -f "$prefix/.installed" ] && [ "$(cat "$prefix/.installed")" = "$packages" ]; then
    touch "$prefix/.installed"
    exit 0
fi

installer=$(command -v micromamba || command -v mamba || command -v "${MAMBA_EXE:-conda}" ||
    command -v "${CONDA_EXE:-conda}") || {
    echo "Orrery installs its dependencies with micromamba, mamba or conda; none is on PATH." >&2
    echo "README.md says how to get micromamba, and how to build without it." >&2
    exit 1
}

echo "Installing into $prefix with $installer"
rm -rf "$prefix"
# shellcheck disable=SC2086  # one word a package
CONDA_PKGS_DIRS="${CONDA_PKGS_DIRS:-$(dirname "$prefix")/cache/pkgs}" \
    "$installer" create --quiet --yes --prefix "$prefix" \
    --override-channels --channel conda-forge $packages
echo "$packages" >"$prefix/.installed"
