#!/bin/sh
# Puts the sources of the core's libraries, configured for wasm32, in the folder named. They come from the source
# packages of the archives that apt already uses. apt keeps its lists for this in a temporary folder, so root is not needed.
set -eu

destination=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Copies apt's sources, in either of their two formats, with each archive of binaries turned into one of sources.
copy_apt_sources() {
    list="" parts=""
    eval "$(apt-config shell list Dir::Etc::SourceList/f parts Dir::Etc::SourceParts/d)"
    mkdir "$work/parts"
    number=0
    for file in "$list" "$parts"*.list "$parts"*.sources; do
        [ -r "$file" ] || continue
        number=$((number + 1))
        case $file in
        *.sources) sed 's/^[Tt]ypes:.*/Types: deb-src/' "$file" >"$work/parts/$number.sources" ;;
        *) sed -n 's/^[[:space:]]*deb[[:space:]]/deb-src /p' "$file" >"$work/parts/$number.list" ;;
        esac
    done
}

private_apt() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/parts" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)" "$@"
}

fetch() {
    mkdir -p "$work/lists/partial" "$work/cache/archives/partial" "$work/packages"
    copy_apt_sources
    cd "$work/packages"
    # An archive of some other maker may have no sources, which does no harm.
    private_apt update >"$work/log" 2>&1 || true
    private_apt source --only-source utf8proc jansson nauty xxhash >>"$work/log" 2>&1
}

# Fills in a header as its configure script would for wasm32. Whatever is not listed is absent.
configure() {
    sed -E -e 's/@(ac_cv_sizeof_(int|long|voidp))@/4/' -e 's/@ac_cv_sizeof_long_long@/8/' \
        -e 's/@(header_[a-z_]*|malloc_dec|has_math_inf|flex_array_ok|json_have_long_long)@/1/' \
        -e 's/@have_(hwlzcnt|clzl*|hwpopcnt|popcntl*)@/1/' -e 's/@json_inline@/inline/' \
        -e 's/@(use_tls|ac_cv_tls)@//' -e 's/@[A-Za-z0-9_]+@/0/g' "$1"
}

if ! command -v apt-get >/dev/null 2>&1; then
    echo "The playground's libraries come from Debian's source packages, and there is no apt-get here." >&2
    echo "Build it on Debian or Ubuntu: the one file that it makes works anywhere." >&2
    exit 1
fi
echo "Fetching the sources of utf8proc, jansson, nauty and xxHash"
if ! (fetch); then
    cat "$work/log" >&2
    echo "The source packages could not be fetched. Check that apt's archives are in reach, and have sources." >&2
    exit 1
fi

kept=$work/kept
mkdir -p "$kept/utf8proc" "$kept/jansson" "$kept/nauty" "$kept/xxhash"
(
    cd "$work/packages"
    cp utf8proc-*/utf8proc*.[ch] "$kept/utf8proc"
    cp utf8proc-*/LICENSE.md "$kept/utf8proc/licence"
    cp jansson-*/src/*.[ch] "$kept/jansson"
    cp jansson-*/LICENSE "$kept/jansson/licence"
    configure jansson-*/src/jansson_config.h.in >"$kept/jansson/jansson_config.h"
    echo '#define HAVE_STDINT_H 1' >"$kept/jansson/jansson_private_config.h"
    for file in nauty.c nautil.c naugraph.c nausparse.h schreier.c schreier.h naurng.c naurng.h sorttemplates.c; do
        cp nauty-*/"$file" "$kept/nauty"
    done
    cat nauty-*/COPYRIGHT /usr/share/common-licenses/Apache-2.0 >"$kept/nauty/licence"
    for name in nauty naututil; do configure nauty-*/$name-h.in >"$kept/nauty/$name.h"; done
    cp xxhash-*/xxhash.h "$kept/xxhash"
    cp xxhash-*/LICENSE "$kept/xxhash/licence"
)
# The folder takes its name only once it is whole.
mkdir -p "$(dirname "$destination")"
rm -rf "$destination" "$destination.new"
mv "$kept" "$destination.new"
mv "$destination.new" "$destination"
