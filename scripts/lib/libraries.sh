# shellcheck shell=bash
# Builds libraries from Debian's sources. They are fetched through a private apt state, so that the system's
# stays as it is. Source build.sh first.

: "${root:?}" "${builds:?}"
downloads=$builds/downloads

private_apt() {
    local state=$downloads/apt
    apt-get -qq -o Dir::Etc::SourceList="$state/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$state/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$state" \
        -o APT::Sandbox::User="$(id -un)" -o APT::Architectures=amd64,arm64 -o Acquire::Languages=none "$@"
}

debian_mirrors() {
    # shellcheck disable=SC2016  # apt-get expands these.
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) main' 'Origin: Debian' 'Component: main' | sort -u
}

# Runs at most once, and only when something must be fetched.
refresh_private_apt() {
    [[ -z ${apt_is_fresh-} ]] || return 0
    [[ $(debian_mirrors) ]] || as_root apt-get -qq update || true
    [[ $(debian_mirrors) ]] || { say "apt knows no Debian mirror to take the libraries from." && return 1; }
    mkdir -p "$downloads/apt/lists/partial"
    debian_mirrors | sed 's/.*/deb &\ndeb-src &/' >"$downloads/apt/sources.list"
    private_apt update
    apt_is_fresh=true
}

# fetch NAME COMMAND... makes the folder $downloads/NAME, completely or not at all. The command runs in an empty
# folder, and leaves the contents in ./unpacked.
fetch() {
    local folder=$downloads/$1
    [[ ! -d $folder ]] || return 0
    say "Fetching $1"
    shift
    refresh_private_apt
    rm -rf "$folder.partial"
    mkdir -p "$folder.partial"
    (
        cd "$folder.partial" || exit
        "$@" >/dev/null
        mv unpacked "$folder"
    )
    rm -rf "$folder.partial"
}

# whole_source PACKAGE
whole_source() {
    private_apt source --download-only "$1"
    dpkg-source --no-check --extract ./*.dsc unpacked
}

# Boost unpacks to a gigabyte, and its installed headers suit every target. So only one library is taken.
program_options_source() {
    private_apt source --download-only "$(dpkg-query --search /usr/include/boost/version.hpp | cut -d: -f1)"
    mkdir unpacked
    tar --extract --file ./*.orig.tar.* --directory unpacked --strip-components 1 \
        --wildcards --no-wildcards-match-slash '*/libs/program_options/src' '*/LICENSE_1_0.txt'
}

# binary_packages ARCHITECTURE PACKAGE...
binary_packages() {
    local architecture=$1 package
    shift
    private_apt download "${@/%/:$architecture}"
    for package in ./*.deb; do dpkg-deb --extract "$package" unpacked; done
}

fetch_library() {
    case $1 in
    boost) fetch boost program_options_source ;;
    fmt) fetch fmt whole_source fmtlib ;;
    # Debian 12 has GNU libiconv only inside this package.
    libiconv) fetch libiconv whole_source node-iconv ;;
    *) fetch "$1" whole_source "$1" ;;
    esac
}

# build_libraries FOLDER PREFIX BOOST-HEADERS 'NAME...' [CMAKE-OPTION...] builds the named libraries in FOLDER,
# which is under $builds, and installs them in PREFIX.
build_libraries() {
    local folder=$1 prefix=$2 boost_headers=$3 names=$4 name
    shift 4
    for name in $names; do fetch_library "$name"; done
    mkdir -p "$prefix/include"
    ln -sfn "$boost_headers" "$prefix/include/boost"
    cmake -S "$root/scripts/cmake/libraries" -B "$builds/$folder" -G Ninja --log-level=WARNING -Wno-deprecated \
        -DSOURCES="$downloads" -DLIBRARIES="${names// /;}" -DCMAKE_INSTALL_PREFIX="$prefix" \
        -DCMAKE_INSTALL_LIBDIR=lib "$@" >/dev/null
    build "$folder"
    cmake --install "$builds/$folder" >/dev/null
}
