# shellcheck shell=bash
# Installs what the scripts need. Everything here writes to standard error and reads no standard input.

# shellcheck disable=SC2034  # The scripts that source this file use these.
{
    engine_packages=(g++ cmake ninja-build pkg-config libboost-program-options-dev libfmt-dev libpugixml-dev
        libutf8proc-dev libedit-dev libfathom-dev)
    window_packages=(qt6-base-dev qt6-qpa-plugins libgl-dev fonts-dejavu-core)
    test_packages=(doctest-dev librapidcheck-dev python3 git lld qemu-user xvfb xauth xdotool)
    fuzz_packages=(clang libclang-rt-dev)
    cross_packages=(g++-aarch64-linux-gnu g++-mingw-w64-x86-64-posix dpkg-dev xz-utils)
    packaging_packages=(dpkg-dev file make)
    lint_packages=(clang-format clang-tidy shellcheck mypy python3)
}

say() { printf '%s\n' "$*" >&2; }

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        say "There is no sudo here. As root, run: $*"
        return 1
    fi
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# Prints those of the given Debian packages that are not installed.
missing_packages() {
    local installed package
    # shellcheck disable=SC2016  # dpkg-query expands these.
    installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
    for package; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || echo "$package"
    done
}

# Installs the missing ones of the given Debian packages. Without apt it does nothing, and the caller
# runs name_packages if the build then fails.
install_packages() {
    has_apt || return 0
    local missing
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    say "Installing ${missing[*]}"
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0)
    # One broken source fails the update, but the packages may well come from another.
    as_root "${apt[@]}" update </dev/null >&2 || true
    as_root "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" </dev/null >/dev/null || {
        say "Could not install ${missing[*]}"
        return 1
    }
}

name_packages() {
    has_apt && return
    say "There is no apt here. Install your system's equivalents of these Debian packages: $*"
    say "README.md names them for Homebrew, Fedora and Arch. Fathom and libedit are optional."
}

# Debian 12 has no ruff, so it goes into the folder $1, from conda-forge or else from PyPI.
install_ruff() {
    [[ -x $1/bin/ruff ]] && return
    say "Installing ruff in $1"
    if command -v micromamba >/dev/null; then
        micromamba create --quiet --yes --prefix "$1" --channel conda-forge --no-deps 'ruff=0.16'
    else
        install_packages python3-venv
        python3 -m venv "$1" && "$1/bin/pip" install --quiet 'ruff==0.16.*'
    fi </dev/null >&2
}
