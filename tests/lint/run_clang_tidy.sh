#!/usr/bin/env bash
# Runs clang-tidy on all the build's sources, except for what moc and rcc write, and Boost's own. Most of its time goes to
# the headers of Qt and Boost, so each target is read as one unit, and those with the most sources go first.
set -euo pipefail

declare -A sources
while read -r target file; do
  sources[$target]+="$file"$'\t'
done < <(sed -n 's/^ *"command": .* -o [^ ]*CMakeFiles\/\([^/]*\)\.dir\/.*/\1/p; s/^ *"file": "\(.*\)",\?$/\1/p' "$1/compile_commands.json" |
  paste - - | grep -vE 'mocs_compilation|/qrc_|boost_[a-z]*_source' | grep -E "${2:-.}")
((${#sources[@]})) || { echo "There is nothing to check." >&2; exit 1; }

check() {
  local files file included=()
  IFS=$'\t' read -ra files <<<"$2"
  for file in "${files[@]:1}"; do included+=("--extra-arg=-include$file"); done
  clang-tidy-22 -p "$1" --quiet --config-file=.clang-tidy --header-filter="^$PWD/(app|core|ui|tests)/" \
    --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-deprecated-declarations \
    --extra-arg="--gcc-install-dir=$GCC_DIR" "${included[@]}" "${files[0]}"
}
export -f check
# Deprecations are left to the compiler, since Clang reports RapidCheck's own.
# Clang must read the standard library of the GCC that builds, wherever that is.
GCC_DIR=$(dirname "$(c++ -print-libgcc-file-name)")
export GCC_DIR

for files in "${sources[@]}"; do printf '%d %s\n' "${#files}" "$files"; done | sort -rn | cut -d' ' -f2- |
  xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'check "$0" "$1"' "$1" 2>&1 | sed '/^[0-9]* warnings\? generated\.$/d'
