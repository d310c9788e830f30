# shellcheck shell=bash
# Configures, builds and tests. All but run_tests write to standard error and read no standard input.
# It must work in macOS's bash 3.2, where expanding an empty array is an error under `set -u`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
builds=$root/build
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# cached PRESET NAME prints a value from the CMake cache of the preset's build folder.
cached() { sed -n "s/^$2:[A-Z]*=//p" "$builds/$1/CMakeCache.txt" 2>/dev/null; }

# is_cached PRESET NAME VALUE: whether that folder is configured with this value.
is_cached() { [[ -f $builds/$1/build.ninja && $(cached "$1" "$2") == "$3" ]]; }

# configure PRESET [CMAKE-OPTION...]
configure() {
    local options=(--log-level=WARNING)
    # CMake refuses the cache of a checkout that has been moved.
    is_cached "$1" CMAKE_HOME_DIRECTORY "$root" || options+=(--fresh)
    cmake -S "$root" "${options[@]}" --preset "$@" </dev/null >/dev/null
}

# CMAKE_BUILD_PARALLEL_LEVEL limits the jobs of both builds and tests.
job_count() { echo "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}"; }

# build FOLDER [TARGET...] builds in a folder under $builds, which a preset names after itself.
build() {
    local folder=$builds/$1
    shift
    cmake --build "$folder" --parallel "$(job_count)" --target "${@:-all}" </dev/null >&2
}

# run_tests FOLDER [CTEST-OPTION...]
run_tests() {
    local folder=$builds/$1 status=0
    shift
    local ctest=(ctest --test-dir "$folder" --parallel "$(job_count)" --output-on-failure --no-tests=error
        --timeout 300 "$@")
    # The sanitizers of GCC 12 crash at random where the kernel spreads addresses over 32 bits.
    if [[ $folder == *san ]] && setarch -R true 2>/dev/null; then ctest=(setarch -R "${ctest[@]}"); fi
    # The tests run in the build folder, so the path must be absolute.
    if [[ ${IVORY_TEST_DATA-} ]]; then IVORY_TEST_DATA=$(cd "$IVORY_TEST_DATA" && pwd); fi
    UBSAN_OPTIONS=${UBSAN_OPTIONS-print_stacktrace=1} "${ctest[@]}" || status=$?
    # CTest hides the output of a test that passes, but a skipped check should be seen.
    grep -ao 'SKIPPED: [^"]*' "$folder/Testing/Temporary/LastTest.log" | sort -u || true
    return "$status"
}
