# shellcheck shell=bash
# What a machine needs to build Kith. Source common.sh first.

# Usage: require TOOL...
require() {
  local tool
  for tool in "$@"; do
    have "$tool" || fail "$tool is missing; README.md names the prerequisites for each system"
  done
}

# Usage: require_version TOOL MAJOR MINOR REMEDY
require_version() {
  local pattern='([0-9]+)\.([0-9]+)'
  [[ $("$1" --version) =~ $pattern ]] || fail "'$1 --version' does not work; $4"
  ((BASH_REMATCH[1] > $2 || (BASH_REMATCH[1] == $2 && BASH_REMATCH[2] >= $3))) ||
    fail "$1 is version ${BASH_REMATCH[0]}, and Kith needs $2.$3 or newer; $4"
}

as_root() {
  if [[ $(id -u) -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

# Usage: install_packages PACKAGE...
# Installs those that are missing on Debian and its relatives. Does nothing on other systems, or when
# KITH_SKIP_PACKAGES is set.
install_packages() {
  if [[ -n ${KITH_SKIP_PACKAGES:-} || $(uname -s) != Linux ]] || ! have dpkg-query || ! have apt-get; then
    return 0
  fi
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|[[:space:]])installed ]] ||
      missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0

  local remedy="run 'apt-get install ${missing[*]}' as root, or set KITH_SKIP_PACKAGES=1 to go on without them"
  [[ $(id -u) -eq 0 ]] || have sudo || fail "system packages are missing, and there is no sudo to install them; $remedy"
  say "installing missing system packages: ${missing[*]}"
  as_root true || fail "sudo refused; $remedy"
  # One broken source fails the update, though the others may hold all that is needed.
  as_root apt-get update --quiet </dev/null >&2 || say "the package lists could not all be updated; going on"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-remove \
    -o DPkg::Lock::Timeout=300 "${missing[@]}" </dev/null >&2 || fail "the packages could not be installed; $remedy"
}

# Usage: prepare_to_build [FURTHER_PACKAGE...]
prepare_to_build() {
  require cargo rustc node npm
  require_version rustc 1 95 "run 'rustup update stable'"
  require_version node 20 19 "install a current Node.js"
  install_packages build-essential pkg-config libwebkit2gtk-4.1-dev librsvg2-dev libxdo-dev libdbus-1-dev \
    protobuf-compiler libprotobuf-dev fonts-noto-cjk "$@"
  require "${PROTOC:-protoc}"
}
