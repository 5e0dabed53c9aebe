#!/usr/bin/env bash
# Runs clang-tidy on each unit of the build, which is a whole folder, except for what moc and rcc write, and Boost's own sources.
set -euo pipefail

# Clang takes GCC 12's own std::stable_sort for deprecated; the compiler still checks our code for that.
sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$1/compile_commands.json" | grep -vE 'mocs_compilation|/qrc_|boost_[a-z]*_source' | sort -u |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-19 -p "$1" --quiet --config-file=.clang-tidy \
    --header-filter="^$PWD/(app|core|ui|tests)/" --extra-arg=-Wno-unknown-warning-option \
    --extra-arg=-Wno-deprecated-declarations 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
