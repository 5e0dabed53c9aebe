#!/usr/bin/env bash
# Usage: collect.sh LUPDATE FILE.ts. Brings a translation's list of sentences up to date with the sources.
set -euo pipefail
root=$(dirname "${BASH_SOURCE[0]}")/../..
"$1" -silent -no-obsolete -locations none -disable-heuristic sametext -disable-heuristic similartext \
  -tr-function-alias tr+=say -I "$root" -I "$root/core" "$root/ui" "$root/core/switchyard/fleet" -ts "$2" 2>&1 |
  sed '/unknown namespace\/class ::std$/d' # It mistakes a function that returns a std::string for a member of std.
