#!/bin/sh
# Usage: tidy.sh ENVIRONMENTS BUILD FILE.c...
# Runs clang-tidy on each file, for the system that it is written for.
set -eu
environments=$1
build=$2
shift 2

if [ $# -gt 1 ]; then
    printf '%s\n' "$@" | xargs -n 1 -P "$(getconf _NPROCESSORS_ONLN)" sh "$0" "$environments" "$build"
    exit
fi

# The analyser follows a function's paths until its budget is spent, and a test, all loops and
# assertions, soon spends it. Tests get a third of the usual.
case $1 in
tests/*) nodes=75000 ;;
*) nodes=225000 ;;
esac

tidy() {
    "$environments/lint/bin/clang-tidy" --quiet --extra-arg=-fno-caret-diagnostics \
        --extra-arg=-Xclang --extra-arg=-analyzer-config \
        --extra-arg=-Xclang --extra-arg=max-nodes=$nodes "$@"
}

# Emscripten and conda's compiler know their headers by heart, so the build does not name them.
case $1 in
*/web/* | apps/studio/*)
    tidy "$1" -p "$build/web" --extra-arg=--target=wasm32-unknown-emscripten \
        --extra-arg=--sysroot="$(echo "$environments"/web/lib/emscripten-*/cache/sysroot)"
    ;;
*/windows/*)
    tidy "$1" -- --target=x86_64-w64-mingw32 -std=c11 -Wall -Wextra -Werror -Iinclude -Isrc \
        -isystem "$environments/lint/x86_64-w64-mingw32/sysroot/usr/include"
    ;;
*)
    sysroot=$("$environments/native/bin/cc" -print-sysroot 2>/dev/null) || true
    tidy "$1" -p "$build" ${sysroot:+"--extra-arg=--sysroot=$sysroot"} \
        --extra-arg=-isystem"$environments/native/include"
    ;;
esac
