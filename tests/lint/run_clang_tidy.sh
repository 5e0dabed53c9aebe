#!/usr/bin/env bash
# Runs clang-tidy on each unit of the build, which is a whole folder, except for moc's output and Boost's own sources.
set -euo pipefail

sed -n 's/^ *"file": "\(.*\)",\?$/\1/p' "$1/compile_commands.json" | grep -vE 'mocs_compilation|boost_[a-z]*_source' | sort -u |
  xargs -d '\n' -n 1 -P "$(nproc)" clang-tidy-19 -p "$1" --quiet --config-file=.clang-tidy \
    --header-filter="^$PWD/(app|core|ui|tests)/" --extra-arg=-Wno-unknown-warning-option 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
