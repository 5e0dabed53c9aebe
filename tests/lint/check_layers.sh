#!/usr/bin/env bash
# Within core/, a folder includes only its own line and the lines above it. Qt stays in fleet/, and Qt Charts in ui/charts/.
set -euo pipefail

layers=(
  "base" "policy" "stats" "limit breaker bulkhead retry" "guard" "route cache asio"
  "config" "protocol" "sqlite net" "store outbox client" "control" "agent alerts cluster" "service" "gateway" "fleet"
)
declare -A depth
for line in "${!layers[@]}"; do
  for folder in ${layers[line]}; do depth[$folder]=$line; done
done

status=0
complain() {
  echo "$1" >&2
  status=1
}

for path in core/switchyard/*/; do
  folder=$(basename "$path")
  [[ -v depth[$folder] ]] || { complain "$path has no place in the layers"; continue; }
  while IFS=: read -r file line include; do
    included=${include#*<switchyard/}
    included=${included%/}
    if ((depth[$included] > depth[$folder])); then
      complain "$file:$line: $folder/ cannot include $included/, which is below it"
    elif [[ $folder == fleet && $included =~ ^(net|store|outbox|client|control|agent|alerts|cluster|service|gateway)$ ]]; then
      complain "$file:$line: fleet/ cannot include the agent's side"
    fi
  done < <(grep -rnoE '#include <switchyard/[a-z_]+/' "$path")
done

forbid() {
  if grep -rnE "${@:2}" >&2; then complain "$1"; fi
}
forbid "Services embed this code, so it cannot use Qt." '#include <(Q|qt)' core --exclude-dir=fleet
forbid "switchyard::guard needs only header-only helpers." '#include <(boost|openssl|yaml-cpp|SQLiteCpp)/' \
  core/switchyard/{base,policy,stats,limit,breaker,bulkhead,retry,guard,route,cache}
forbid "core/ cannot include ui/ or app/." '#include "' core
forbid "Wait with base/timed_wait.h, which says why." '\.wait_(until|for)\([a-z]*lock' core app ui
forbid "Qt Charts stays in ui/charts/." '#include <Q(tCharts|Chart|[A-Za-z]*(Series|Axis|BarSet))' app core ui --exclude-dir=charts
exit $status
