#!/usr/bin/env bash
# Compares the crate's public items with .ci/public-api.txt. With --update, rewrites that file.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# rustdoc's JSON is unstable, so this needs the compiler version that CI pins.
RUSTC_BOOTSTRAP=1 cargo rustdoc --quiet --locked --lib --all-features --target-dir target/api \
  -- -Zunstable-options --output-format json
cargo run --quiet --locked --manifest-path .ci/api/Cargo.toml --target-dir target/api \
  -- target/api/doc/modewise.json >target/api/items.txt
# Private modules may move, and a re-export would list its items twice.
sed -E -e '/modewise::prelude::layout($|::)/d' \
  -e 's/modewise::(ops|types|layout|atom::typed)(::[a-z_]+)*:://g' \
  -e 's/modewise::[a-z_]+::[a-z_]+::([A-Z])/\1/g' \
  -e 's/modewise:://g; s/\b(core|alloc|typenum)(::[a-z_]+)*:://g' target/api/items.txt |
  awk '!seen[$0]++' >target/api/public-api.txt

if [[ ${1-} == --update ]]; then
  cp target/api/public-api.txt .ci/public-api.txt
elif ! diff -u .ci/public-api.txt target/api/public-api.txt; then
  echo "The public API changed. If every existing program still compiles, run .ci/api.sh --update." >&2
  exit 1
fi
