# What the scripts of this folder share. Each can be run alone, and keeps its tools and products in target/hosts/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
export PYTHONDONTWRITEBYTECODE=1

root="$PWD"
tools="$root/target/hosts"
mkdir -p "$tools/relays"

# An empty folder outside the checkout, with a story of several files in it.
project="$(mktemp -d)"
trap 'rm -rf "$project"' EXIT
cp -r hosts/conformance/story "$project/story"

# Installs those of some Debian packages that are missing.
debian() {
    local installed
    installed="$(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>/dev/null | grep --count --line-regexp installed || true)"
    if [ "$installed" -lt $# ]; then
        local as_root=()
        [ "$(id -u)" -eq 0 ] || as_root=(sudo)
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null
    fi
}

# Installs packages into a folder of `tools`, unless that is there: `conda_forge FOLDER PACKAGE...`. Needs micromamba.
conda_forge() {
    [ -d "$tools/$1" ] || micromamba create --quiet --yes --prefix "$tools/$1" --channel conda-forge "${@:2}"
}

# Sets `python` to an interpreter that has the tools in requirements.txt.
python_tools() {
    python="$tools/venv/bin/python"
    "$python" -m pip --version >/dev/null 2>&1 || python3 -m venv --clear "$tools/venv"
    "$python" -m pip install --quiet --disable-pip-version-check --requirement .ci/hosts/requirements.txt
}

# Builds the command and the C library into `built`. Built together, they share what `cargo build` has compiled.
build_native() {
    cargo build --locked --package callboard --package callboard-c
    built="$(cd "${CARGO_TARGET_DIR:-target}" && pwd)/debug"
    export CALLBOARD="$built/callboard"
}

# Leaves a script with which the conformance suite starts a host: `relay NAME COMMAND...`.
relay() {
    printf '#!/usr/bin/env bash\nexec %s\n' "$(printf '%q ' "${@:2}")" >"$tools/relays/$1"
    chmod +x "$tools/relays/$1"
}
