# shellcheck shell=bash
# What the scripts share. Nothing here writes to standard output or reads standard input.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(g++ cmake ninja-build libzstd-dev libxxhash-dev libfmt-dev libcli11-dev rapidjson-dev libutfcpp-dev)
# shellcheck disable=SC2034  # The scripts that source this file use it.
test_packages=("${build_packages[@]}" ccache libgtest-dev python3 python3-dev python3-venv zstd zsh fish)

# Runs a command, and shows its output only if it fails.
quietly() {
    local log
    if ! log=$("$@" 2>&1 </dev/null); then
        printf '%s\n' "$log" >&2
        return 1
    fi
}

# Runs apt-get as root.
apt_get() {
    local sudo=()
    [ "$(id -u)" = 0 ] || sudo=(sudo)
    quietly "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120 "$@"
}

# Installs those of these Debian packages that are missing. On other systems, a failed build names them.
need() {
    needed=("$@")
    command -v apt-get >/dev/null || return 0
    local package installed missing=()
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package in "$@"; do
        grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing ${missing[*]}" >&2
    apt_get update || true # One unreachable source fails it, yet the rest may do.
    if ! apt_get install -y --no-install-recommends "${missing[@]}"; then
        echo "Please install these packages, then try again: ${missing[*]}" >&2
        exit 2
    fi
}

# build PRESET [OPTIONS FOR cmake --build]: brings build/PRESET up to date.
build() {
    local preset=$1
    shift
    if [[ ! -f $root/build/$preset/build.ninja || -n ${TILEBASE_WERROR:-} ]]; then
        [ ! -t 2 ] || echo "Building in build/$preset; this takes about a minute" >&2
        if ! quietly cmake -S "$root" --preset "$preset"; then
            echo "Tilebase needs these packages, as Debian names them: ${needed[*]}" >&2
            exit 2
        fi
    fi
    quietly cmake --build "$root/build/$preset" "$@" || exit 2
}

# From now on, builds that compile the same source in the same way share the result.
share_objects() {
    command -v ccache >/dev/null || return 0
    export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_DIR=$root/build/ccache CCACHE_BASEDIR=$root
    export CXX=${CXX:-c++} # Python's build would call it g++, which ccache takes for another compiler.
}

# Brings the virtual environment build/venv up to date.
python_tools() {
    local venv=$root/build/venv
    ! cmp -s "$root/tests/requirements.txt" "$venv/requirements.txt" || return 0
    quietly python3 -m venv "$venv"
    quietly "$venv/bin/pip" install -r "$root/tests/requirements.txt"
    cp "$root/tests/requirements.txt" "$venv/"
}

# Installs the Python package there, without the programs, which `build test` makes.
python_package() {
    python_tools
    quietly "$root/build/venv/bin/python" -m pip install --no-build-isolation --no-deps "$root" \
        --config-settings build-dir="$root/build/python" \
        --config-settings cmake.args="-DTILEBASE_PROGRAMS=OFF;-DCMAKE_EXPORT_COMPILE_COMMANDS=ON;-DTILEBASE_WERROR=${TILEBASE_WERROR:-OFF}"
}

# Puts Emscripten 4 on the path, and with it Node and the tools in bindings/web/package.json. Fails if it cannot be had.
web_tools() {
    local conda=$root/build/emscripten
    if [[ ! $(emcc --version 2>/dev/null) =~ \)\ ([4-9]|[1-9][0-9])\. ]]; then
        if [ ! -f "$conda/complete" ]; then
            if ! command -v micromamba >/dev/null; then
                echo "The web build needs Emscripten 4 and Node. Put emcc and npm on the path (see emscripten.org), or else" \
                    "micromamba, with which this script installs it from conda-forge." >&2
                return 1
            fi
            need ca-certificates python3
            echo "Installing Emscripten into build/emscripten" >&2
            rm -rf "$conda"
            quietly micromamba create -y -p "$conda" --override-channels -c conda-forge emscripten=4.0.9 || return 1
            touch "$conda/complete"
        fi
        # Only these: the rest of that folder would hide the system's compilers. Its binaryen is too old.
        mkdir -p "$conda/path"
        ln -sf "$conda"/bin/{emcc,emcmake,node,npm} "$conda/path/"
        export PATH=$conda/path:$PATH EM_BINARYEN_ROOT=$root/bindings/web/node_modules/binaryen
    fi
    ! cmp -s "$root/bindings/web/package-lock.json" "$root/bindings/web/node_modules/package-lock.json" || return 0
    quietly npm --prefix "$root/bindings/web" ci --ignore-scripts || return 1
    cp "$root/bindings/web/package-lock.json" "$root/bindings/web/node_modules/"
}
