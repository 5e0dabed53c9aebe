#!/usr/bin/env bash
# moc does not understand raw strings, and can pass over a test function without a word. Every one must be in a program.
set -euo pipefail

written() {
  find tests -name '*.cpp' -o -name '*.h' | xargs sed -sn '/^private slots:/,/^\(private:\|};\)/s/^    void \([A-Za-z0-9]*\)().*/\1/p' |
    grep -vxE 'init|cleanup|initTestCase|cleanupTestCase' | sort -u
}

built() {
  for program in "$1"/tests/*_tests; do "$program" --list; done | sort -u
}

missing=$(comm -23 <(written) <(built "$1"))
if [[ -n $missing ]]; then
  printf 'These test functions never run:\n%s\n' "$missing" >&2
  exit 1
fi
