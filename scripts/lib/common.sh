# shellcheck shell=bash
# What the scripts share. It keeps to bash 3.2, which macOS ships, and writes to stderr only.

say() {
  echo "kith: $*" >&2
}

fail() {
  say "$@"
  exit 1
}

have() {
  command -v "$1" >/dev/null 2>&1
}

# Prints a path so that it means the same from any working directory. It need not exist.
absolute() {
  case $1 in
    /* | [A-Za-z]:[/\\]*) echo "$1" ;;
    *) echo "$PWD/$1" ;;
  esac
}

cache_folder() {
  absolute "${XDG_CACHE_HOME:-$HOME/.cache}/kith"
}

# Usage: use_target_folder ROOT
# Fixes where cargo builds, and sets `kith` to the program's path there.
use_target_folder() {
  CARGO_TARGET_DIR=$(absolute "${CARGO_TARGET_DIR:-$1/target}")
  export CARGO_TARGET_DIR
  kith=$CARGO_TARGET_DIR/debug/kith
  case $(uname -s) in
    MINGW* | MSYS* | CYGWIN*) kith=$kith.exe ;;
  esac
}

announce_cold_build() {
  [[ -e $kith ]] || say "the first build takes 20 to 30 minutes on two cores; later ones reuse it"
}
