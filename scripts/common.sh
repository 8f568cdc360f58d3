# shellcheck shell=bash
# What the scripts share. Sourcing it sets $root to the checkout and JAVA_HOME to a JDK 25.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
quick=$root/target/quick
# shellcheck source=../src/cli/main/dist/lib/find-java.sh
source "$root/src/cli/main/dist/lib/find-java.sh"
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
    (cd "$root" && find "$@" -name target -prune -o -type f -exec cksum {} + | LC_ALL=C sort | cksum | tr ' ' -)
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

# Compiles, with no checks, the modules that these options of Maven choose and those that they need, each into a folder
# of $quick that has its name. Call lock_build first.
build() {
    rm -rf "${quick:?}"/texel*/{lib,test-lib,*.jar}
    quietly maven --file "$root/pom.xml" -Dquick="$quick" --also-make "$@" package
}

# Copies the jar of the module $1, and the libraries that it runs with, to the folder $2.
copy_module() {
    mkdir -p "$2"
    cp "$quick/$1/$1.jar" "$quick/$1"/lib/*.jar "$2"
}

# Lays out the command in the new folder $1.
copy_command() {
    cp -R "$root/src/cli/main/dist" "$1"
    copy_module texel-cli "$1/lib"
}

# Copies the tests of the modules just built to $1/tests, and their libraries to $1/test-lib.
copy_tests() {
    local module
    mkdir -p "$1/tests" "$1/test-lib"
    for module in "$quick"/texel*; do
        [[ -f $module/${module##*/}.jar ]] || continue
        cp "$module"/test-lib/*.jar "$1/test-lib"
        [[ ! -d $module/test-classes ]] ||
            "$JAVA_HOME/bin/jar" --create --no-compress --file "$1/tests/${module##*/}-tests.jar" -C "$module/test-classes" .
    done
}

# Sets $current to the folder that the function $1 lays out from the sources that follow, as they are now. Each state of
# the sources has a folder of its own, which appears whole, so that a build never changes the files of a running program.
find_current() {
    local lay_out=$1
    shift
    current=$quick/$lay_out-$(fingerprint pom.xml "$@")
    [[ -d $current ]] || (
        lock_build
        [[ -d $current ]] && exit
        [[ -t 2 ]] && echo "Building Texel..." >&2
        find "$quick" -maxdepth 1 -name "$lay_out-*" -mtime +0 -exec rm -rf {} +
        rm -rf "$quick/staged"
        "$lay_out" "$quick/staged"
        mv "$quick/staged" "$current"
    )
}

build_command() {
    build --projects :texel-cli -Dmaven.test.skip
    copy_command "$1"
}

# Sets $command to a folder that holds the command as the sources are now.
current_command() {
    find_current build_command src/{core,zarr,ct,cli}/{pom.xml,main}
    # shellcheck disable=SC2034 # for the script that calls this
    command=$current
}

build_spark() {
    local jars
    build --projects :texel-spark -Dmaven.test.skip
    mkdir -p "$1/jars"
    cp "$quick"/texel-spark/*-all.jar "$1/texel.jar"
    IFS=: read -ra jars <<<"$(<"$quick/texel-spark/spark-class-path")"
    ln -s "${jars[@]}" "$1/jars"
}

# Sets $current to a folder that holds texel.jar, for spark-submit, and in jars/ links to Spark's own in Maven's repository.
current_spark() {
    find_current build_spark src/{core,zarr,ct,cli,spark}/{pom.xml,main}
}

# Sets $scratch to a new folder, which goes when the script ends.
make_scratch() {
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
}
