# shellcheck shell=sh
# What the scripts here and in .ci share: finding or installing what they need, and building. The caller sets $root.
: "${root:?}"

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

has_program() {
  command -v "$1" >/dev/null
}

# Prints the interpreter for $flavour, which is lua5.4 or luajit.
find_lua() {
  if [ "$flavour" = luajit ]; then
    command -v luajit
    return
  fi
  for name in lua5.4 lua54 lua-5.4 lua; do
    if has_program $name && [ "$($name -e 'io.write(_VERSION)')" = "Lua 5.4" ]; then
      command -v $name
      return
    fi
  done
  return 1
}

has_module() {
  interpreter=$(find_lua) && "$interpreter" -e "require('$1')" 2>/dev/null
}

# Whether the machine has what a Debian package would bring, wherever it came from.
has() {
  case $1 in
    lua5.4 | luajit) find_lua >/dev/null ;;
    lua-busted) has_module busted.runner ;;
    lua-expat) has_module lxp ;;
    lua-argparse | lua-dkjson | lua-zlib) has_module "${1#lua-}" ;;
    gcc) has_program cc ;;
    cmake | make | pkg-config | love) has_program "$1" ;;
    # Without dpkg there is no telling where headers are. CMake looks for them, and says what it misses.
    *) ! has_program dpkg-query || [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ] ;;
  esac
}

missing_of() {
  for package; do
    has "$package" || printf ' %s' "$package"
  done
}

# need PACKAGE...: installs those that are missing, or stops and names them.
need() {
  missing=$(missing_of "$@")
  [ -n "$missing" ] || return 0
  has_program apt-get || fail "please install these first (the names are Debian's):$missing"

  apt="env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300"
  if [ "$(id -u)" -ne 0 ]; then
    has_program sudo || fail "there is no sudo here, so please run as root: apt-get install$missing"
    apt="sudo $apt"
  fi
  echo "Installing$missing" >&2
  # shellcheck disable=SC2086
  (
    flock 9 # CI's steps run side by side
    # One dead source in the list fails the update, though the others may have all that is needed.
    $apt update || true
    $apt install -y --no-install-recommends $missing
  ) 9<"$root/scripts/common.sh" >&2 || fail "could not install$missing"

  missing=$(missing_of "$@")
  [ -z "$missing" ] || fail "this system's packages of$missing do not serve $flavour: please install them with LuaRocks"
}

# need_from_conda PACKAGE=VERSION...: installs tools that Debian lacks from conda-forge, in $tools.
need_from_conda() {
  tools=$cache/$(echo "$*" | tr '= ' --)
  [ ! -d "$tools/bin" ] || return 0
  has_program micromamba || fail "please install micromamba, which fetches $*"
  need ca-certificates
  micromamba create --quiet --yes --prefix "$tools" -c conda-forge "$@" >&2 || {
    rm -rf "$tools"
    fail "micromamba could not fetch $*"
  }
}

# build NAME [CMAKE OPTION...]: builds in build/NAME, which becomes $build. It is quiet unless it fails.
build() {
  build=$root/build/$1
  shift
  # CMake refuses a folder that was set up somewhere else, or left half set up.
  if ! grep -qsFx "CMAKE_HOME_DIRECTORY:INTERNAL=$root" "$build/CMakeCache.txt"; then
    echo "Building in ${build#"$root"/}" >&2
    rm -rf "$build"
  fi
  mkdir -p "$build"
  if ! { cmake -S "$root" -B "$build" "$@" &&
    cmake --build "$build" --parallel "$(getconf _NPROCESSORS_ONLN)"; } >"$build/build.log" 2>&1; then
    cat "$build/build.log" >&2
    fail "the build failed"
  fi
}

# need_toolchain [PACKAGE...]: what a build for $flavour takes, and these too. Sets $lua.
need_toolchain() {
  if [ "$flavour" = luajit ]; then
    need gcc libc6-dev make cmake luajit libluajit-5.1-dev pkg-config "$@"
  else
    need gcc libc6-dev make cmake lua5.4 liblua5.4-dev "$@"
  fi
  # shellcheck disable=SC2034
  lua=$(find_lua)
}

# build_module NAME [CMAKE OPTION...]: builds for $flavour, and has Lua load kinematics from this checkout.
build_module() {
  if [ "$flavour" = luajit ]; then
    headers=$(pkg-config --variable=includedir luajit) || fail "pkg-config does not know LuaJIT: install its headers"
    set -- "$@" -DLUA_INCLUDE_DIR="$headers"
  fi
  build "$@" -DKINEMATICS_LIBRARY=OFF
  export LUA_PATH="$root/lua/?.lua;$root/lua/?/init.lua;${LUA_PATH:-;}"
  export LUA_CPATH="$build/?.so;${LUA_CPATH:-;}"
  # Lua 5.4 prefers these, where they are set.
  [ -z "${LUA_PATH_5_4:-}" ] || LUA_PATH_5_4="$root/lua/?.lua;$root/lua/?/init.lua;$LUA_PATH_5_4"
  [ -z "${LUA_CPATH_5_4:-}" ] || LUA_CPATH_5_4="$build/?.so;$LUA_CPATH_5_4"
}

flavour=lua5.4
# Tools that were fetched or built. They stay outside the checkout, where the linters would check them too.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/kinematics
# What the command line and the editor formats load, and the specs with them.
# shellcheck disable=SC2034
libraries="lua-argparse lua-dkjson lua-expat lua-zlib"
