# shellcheck shell=bash
# What the scripts share. Sourcing it sets $root to the checkout and JAVA_HOME to a JDK 25.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
quick=$root/target/quick
# shellcheck source=../src/dist/lib/find-java.sh
source "$root/src/dist/lib/find-java.sh"
find_java javac

fail() {
    echo "${0##*/}: $*" >&2
    exit 1
}

# Runs Maven on the JDK 25, without the warnings that Maven's own libraries draw from it.
maven() {
    command -v mvn >/dev/null || fail "found no Maven: install version 3.8.7 or later (the package maven)"
    MAVEN_OPTS="--enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -XX:TieredStopAtLevel=1 \
        -XX:+UseSerialGC ${MAVEN_OPTS:-}" mvn --batch-mode --no-transfer-progress "$@"
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1 </dev/null) || {
        echo "$output" >&2
        fail "this failed: $*"
    }
}

# Prints a checksum of the names and contents of the files under these paths of the checkout.
fingerprint() {
    (cd "$root" && find "$@" -type f -exec cksum {} + | LC_ALL=C sort | cksum | tr ' ' -)
}

version() {
    sed -n 's:^  <version>\(.*\)</version>:\1:p' "$root/pom.xml"
}

# Waits until no other script is building, and keeps them out until this shell or subshell ends.
lock_build() {
    mkdir -p "$quick"
    exec 9>"$quick/lock"
    if command -v flock >/dev/null; then
        flock 9
    else
        perl -e 'open(my $lock, ">&=", 9) or die $!; flock($lock, 2) or die $!'
    fi
}

# Compiles, with no checks, and lays out the command in the new folder $1. Further arguments go to Maven.
build_command() {
    local folder=$1
    shift
    rm -rf "$folder" "${quick:?}"/{lib,test-lib,texel.jar}
    quietly maven --file "$root/pom.xml" --activate-profiles quick "$@" package
    cp -R "$root/src/dist" "$folder"
    cp "$quick"/lib/*.jar "$quick/texel.jar" "$folder/lib"
}

# Sets $command to a folder that holds the command as the sources are now. Each state of the sources has a folder of its
# own, which appears whole, so that a build never changes the files of a command that is running.
current_command() {
    command=$quick/command-$(fingerprint pom.xml src/main src/dist)
    [[ -d $command ]] || (
        lock_build
        [[ -d $command ]] && exit
        [[ -t 2 ]] && echo "Building Texel..." >&2
        find "$quick" -maxdepth 1 -name 'command-*' -mtime +0 -exec rm -rf {} +
        build_command "$quick/staged" -Dmaven.test.skip
        mv "$quick/staged" "$command"
    )
}

# Sets $scratch to a new folder, which goes when the script ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}
