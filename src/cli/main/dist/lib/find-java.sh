# shellcheck shell=bash
# Finds Java 25 or later, whichever Java is the default.

# Succeeds if the folder $1 holds Java 25 or later, with the tool $2. It starts no process, since every run pays for it.
is_java_25() {
    [[ -x $1/bin/$2 && -r $1/release ]] || return 1
    local line
    while IFS= read -r line; do
        if [[ $line =~ ^JAVA_VERSION=\"([0-9]+) ]]; then
            ((BASH_REMATCH[1] >= 25))
            return
        fi
    done <"$1/release"
    return 1
}

# Sets JAVA_HOME to an installation that has the tool $1 (java or javac), or says how to get one and exits.
find_java() {
    local home on_path
    is_java_25 "${JAVA_HOME:-}" "$1" && return
    on_path=$(command -v "$1") && on_path=$(readlink -f "$on_path")
    for home in "${on_path%/bin/*}" "${JAVA25_HOME:-}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/*jdk* /opt/java/* \
        ~/.sdkman/candidates/java/* ~/.jdks/* {~,}/Library/Java/JavaVirtualMachines/*/Contents/Home \
        {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home; do
        if is_java_25 "$home" "$1"; then
            export JAVA_HOME=$home
            return
        fi
    done
    echo "texel: found no JDK 25 or later. Install one (the package openjdk-25-jdk, or Temurin from" \
        "https://adoptium.net), and set JAVA_HOME to it if it is in an unusual place." >&2
    exit 1
}
