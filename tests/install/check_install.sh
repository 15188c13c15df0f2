#!/usr/bin/env bash
# Tries a way of getting Carom, outside the checkout.
# Usage: check_install.sh (installed | package | fetched) SOURCE_DIR BUILD_DIR
set -euo pipefail
way=$1 source=$2 build=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# expect TEXT COMMAND...: the command succeeds and prints the text.
expect() {
  local output
  output=$("${@:2}")
  grep -qF -- "$1" <<<"$output" || { printf 'no "%s" in:\n%s\n' "$1" "$output" >&2 && exit 1; }
}

try_library() {
  cp -r "$source/examples" .
  cmake -S examples -B made -G Ninja "$@"
  cmake --build made
  expect "1.000 s: 1000.0 px/s" made/drop # a fall of 500 px at 1000 px/s²
  expect "refused" made/drop
  expect "1000000 to 1: 3141" made/pi
  if grep -E 'SDL|epoxy|libEGL|gtest|pango' made/build.ninja; then exit 1; fi
}

try_program() {
  local prefix=$1
  expect breakout "$prefix/bin/carom" list
  "$prefix/bin/carom" render paddle -o paddle.png
  expect "PNG image" file paddle.png
  desktop-file-validate "$prefix/share/applications/carom.desktop"
  ls "$prefix"/share/{icons/hicolor/scalable/apps/carom.svg,man/man1/carom.1,carom/scene.schema.json}
  # shellcheck disable=SC2016  # the inner shell expands it
  expect carom bash -c 'source "$1" && complete -p carom' - "$prefix/share/bash-completion/completions/carom"
}

case $way in
  installed)
    cmake --install "$build" --prefix "$scratch/first"
    mv first moved # nothing may remember where it was put
    try_program "$scratch/moved"
    try_library -DCMAKE_PREFIX_PATH="$scratch/moved"
    ;;
  package)
    cpack --config "$build/CPackConfig.cmake" -B "$scratch"
    for needed in libsdl2 libgles2 fonts-wqy-microhei ffmpeg; do
      expect "$needed" dpkg-deb --field carom_*.deb Depends
    done
    apt-get install --simulate ./carom_*.deb
    dpkg-deb --extract carom_*.deb root
    try_program "$scratch/root/usr"
    root/usr/bin/carom export pong -o pong.html
    ;;
  fetched)
    # A repository of its own, so that the tree is tried as it is now, committed or not.
    git init -q origin
    cp -r "$source"/{CMakeLists.txt,cmake,include,src} origin
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@example.invalid commit -qm Carom
    try_library -DCAROM_GIT_URL="file://$scratch/origin" -DCMAKE_UNITY_BUILD=ON
    ;;
esac
