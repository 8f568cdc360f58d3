# shellcheck shell=bash
# The JVM's ahead-of-time cache: the classes that a training run used, already loaded and linked.

# Sets $start_up_cache to the cache for the jars in the folder $1 and the Java command line that follows, and makes it
# on first use. Where there can be none, that is no file or an empty one, and the command only starts more slowly.
find_start_up_cache() {
    local jars=$1 folder=${TEXEL_CACHE:-${XDG_CACHE_HOME:-${HOME:-}/.cache}/texel} key
    shift
    start_up_cache=
    [[ $folder == off ]] && return
    # A cache holds copies of classes, so another jar or JVM must get another: the listing has inodes, sizes and times.
    # It has this script too, so that no cache is used that was made in another way.
    # shellcheck disable=SC2012
    key=$(LC_ALL=C TZ=UTC ls -lin "$jars"/*.jar "$jars/start-up.sh" "$JAVA_HOME/release" | cksum)
    start_up_cache=$folder/start-up/${key// /-}.aot
    if [[ ! -e $start_up_cache ]] && mkdir -p "$folder/start-up" 2>/dev/null && [[ -w $folder/start-up ]]; then
        [[ -t 2 ]] && echo "Preparing for quick starts. This takes a few seconds, once." >&2
        make_start_up_cache "$start_up_cache" "$@" </dev/null >/dev/null 2>&1 || true
    fi
}

# Makes the cache $1. It appears whole, so any number of commands may start at once.
make_start_up_cache() {
    local cache=$1 draft=$1.$$ status=0
    shift
    # By default a cache also holds machine code for this CPU, which would crash an older one that shares the folder.
    local java=("$@" -XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-AOTStubCaching)
    find "${cache%/*}" -name '*.aot.*' -mmin +60 -delete
    # Each is tens of megabytes, so few are kept. Their names are plain.
    # shellcheck disable=SC2012
    (cd "${cache%/*}" && ls -t -- *.aot | tail -n +4 | xargs rm -f)

    # The JVM cannot store classes of a module that was loaded late, as the Vector API's is.
    # Method profiles are left out: they have the JIT compile at once much that a real run hardly uses.
    "${java[@]}" -Dtexel.cpu=scalar -XX:-AOTRecordTraining \
        -XX:AOTMode=record -XX:AOTConfiguration="$draft.record" dev.texel.cli.TrainingRun &&
        "${java[@]}" -XX:AOTMode=create -XX:AOTConfiguration="$draft.record" -XX:AOTCache="$draft" || status=$?
    if ((status == 0)); then
        mv -f "$draft" "$cache"
    elif ((status < 128)); then
        touch "$cache" # It failed, and was not merely interrupted, so it is not tried at every start.
    fi
    rm -f "$draft" "$draft.record"
}
