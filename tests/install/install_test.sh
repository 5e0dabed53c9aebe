#!/usr/bin/env bash
# Installs a build, moves it, then builds and runs programs against it as a user's project would.
set -euo pipefail
build=$1 compiler=$2
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$build" --prefix "$scratch/installed"
mv "$scratch/installed" "$scratch/moved"
cmake -S "$here" -B "$scratch/build" -G Ninja -DCMAKE_PREFIX_PATH="$scratch/moved" -DCMAKE_CXX_COMPILER="$compiler"
cmake --build "$scratch/build"

cd "$scratch"
sed 's/:7700/:0/' "$here/../../resources/samples/switchyard.yaml" >switchyard.yaml
output=$(printf 'kettle\n\n\n\n\n\n\n\n\n\n\nkettle\n' | build/embed | sed 1d | uniq -c | tr -s ' ')
diff <(echo "$output") - <<'TEXT'
 1 in stock: 6
 11 in stock: -1
 1 refused: breaker is open
TEXT
diff <(build/guard_only) <(echo "2 of 3 admitted")

# A host may bring its own Boost, and a user of the guards alone needs none of the agent's libraries.
service=$(find moved -name libswitchyard_service.so)
symbols=$(nm -DC "$service")
needed=$(readelf -d "${service/service/guard}")
grep -q 'switchyard::Service::guard' <<<"$symbols"
if grep -i boost <<<"$symbols" || grep -E 'NEEDED.*(boost|ssl|sqlite|yaml|Qt)' <<<"$needed"; then
  exit 1
fi
