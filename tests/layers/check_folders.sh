#!/usr/bin/env bash
# check_folders.sh SOURCE COMPILER: in a copy of Carom, the check of every folder fails once it
# includes the inside of the physics, and that of a folder of src once it includes the program.
set -euo pipefail
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cd "$1"
cp -r CMakeLists.txt apps cmake docs include messages packaging scenes src "$copy"
cd "$copy"
cmake -B build -G Ninja -DCMAKE_CXX_COMPILER="$2" >log

# expect_refused FOLDER TARGET HEADER
expect_refused() {
  cmake --build build --target "$2_includes" >log 2>&1 || { cat log; exit 1; }
  local sources=("$1"/*.cpp)
  cp "${sources[0]}" kept
  printf '\t#include "%s"\n' "$3" >>"${sources[0]}"
  if cmake --build build --target "$2_includes" >log 2>&1 || ! tr -s ' \n' ' ' <log | grep -q 'may use only'; then
    cat log
    echo "$1 was let include $3"
    exit 1
  fi
  cp kept "${sources[0]}"
}

physics=$(cd src && find physics -name '*.hpp' -print -quit)
expect_refused apps/carom carom "$physics"
for folder in src/*/ apps/carom/*/; do
  target=carom_$(basename "$folder")
  [[ $folder == src/physics/ ]] || expect_refused "$folder" "$target" "$physics"
  [[ $folder == apps/* ]] || expect_refused "$folder" "$target" files/files.hpp
done
