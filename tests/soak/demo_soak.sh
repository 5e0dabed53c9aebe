#!/usr/bin/env bash
# Plays the demo's faults over and over with the console open, and checks that memory, threads and descriptors stay flat.
# Arguments: the folder of the programs, and the minutes to run, at least 15.
set -euo pipefail
bin=$1 minutes=$2
folder=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; wait; rm -rf "$folder"' EXIT

"$bin/switchyard-demo" --dir "$folder/shop" --no-console >"$folder/story" &
demo=$! started+=("$!")
until grep -q 'Break something' "$folder/story"; do kill -0 $demo && sleep 1 || exit 1; done
SWITCHYARD_TOKEN=$(<"$folder/shop/token") QT_QPA_PLATFORM=offscreen XDG_CONFIG_HOME=$folder XDG_RUNTIME_DIR=$folder \
  "$bin/switchyard" --env "$folder/shop/demo.yaml" --history "$folder/history" 2>"$folder/console.log" &
console=$! started+=("$!")

# Prints KiB, threads and descriptors, each summed over the processes.
use_of() {
  local pid memory=0 threads=0 descriptors=0
  for pid; do
    grep -q VmRSS "/proc/$pid/status" || { echo "The process $pid has died." >&2 && return 1; }
    ((memory += $(awk '/^VmRSS/ {print $2}' "/proc/$pid/status")))
    ((threads += $(awk '/^Threads/ {print $2}' "/proc/$pid/status")))
    ((descriptors += $(find "/proc/$pid/fd" -mindepth 1 2>/dev/null | wc -l)))
  done
  echo $memory $threads $descriptors
}

for ((sample = 1; sample <= minutes * 6; ++sample)); do
  sleep 10
  of_console=$(use_of $console)
  # shellcheck disable=SC2046
  of_shop=$(use_of $demo $(<"/proc/$demo/task/$demo/children"))
  echo "$(((sample - 1) / 30)) $of_console $of_shop"
  if ((sample % 6 == 0)); then "$bin/switchyard-demo" --dir "$folder/shop" restart payments-staging; fi
done >"$folder/samples"

# Histories fill in the first five minutes, so the second five are what the last five are compared with.
awk '
  { last = $1; ++count[$1]; for (column = 2; column <= 7; ++column) sum[$1, column] += $column }
  END {
    print "Means      Console: MiB  threads  descriptors   Shop: MiB  threads  descriptors"
    for (span = 0; span <= last; ++span) {
      printf "%2d-%2d min ", 5 * span, 5 * span + 5
      for (column = 2; column <= 7; ++column) {
        mean[span, column] = sum[span, column] / count[span] / (column % 3 == 2 ? 1024 : 1)
        printf "%11.1f", mean[span, column]
      }
      print ""
    }
    for (column = 2; column <= 7; ++column) grown += mean[last, column] > 1.1 * mean[1, column]
    print grown ? "Some grew by more than a tenth." : "None grew by more than a tenth."
    exit grown > 0 || last < 2
  }' "$folder/samples"
