# shellcheck shell=sh
# Builds of the module for other platforms, which scripts/package and CI share. The caller has read common.sh.
: "${root:?}" "${cache:?}"

# Zig's C compiler knows macOS and old versions of glibc, and needs no SDK for either. Sets $zig.
need_zig() {
  if has_program zig; then
    zig=$(command -v zig)
  else
    need_from_conda zig=0.15.2
    zig=${tools:?}/bin/zig
  fi
}

# import_library HEADERS DLL: lets MinGW link to a Lua DLL that we do not have. Sets $library.
import_library() {
  library=$root/build/import/lib${2%.dll}.a
  [ ! -f "$library" ] || return 0
  mkdir -p "$root/build/import"
  {
    echo "LIBRARY $2"
    echo EXPORTS
    # A declaration starts with LUA_API or LUALIB_API, and may have its name in brackets.
    sed -nE 's/^LUA(LIB)?_API[^(]*[ *(](luaL?_[A-Za-z_]+)\)? *\(.*/\2/p' "$1/lua.h" "$1/lauxlib.h"
  } >"$library.def"
  x86_64-w64-mingw32-dlltool --input-def "$library.def" --output-lib "$library"
}

# cross_build PLATFORM HEADERS [DLL]: builds the module for the Lua with these headers, and sets $module to its file.
# On Windows, DLL names that Lua's library. All Luas share the platform's folder, so that the core is compiled once.
cross_build() {
  platform=$1 headers=$2 dll=${3:-}
  case $platform in
    windows-x64)
      need gcc-mingw-w64-x86-64-win32
      import_library "$headers" "$dll"
      set -- -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DLUA_LIBRARY="$library" \
        -DCMAKE_MODULE_LINKER_FLAGS=-s
      ;;
    macos-x64) system=Darwin target=x86_64-macos.10.13 ;;
    macos-arm64) system=Darwin target=aarch64-macos.11.0 ;;
    linux-x64) system=Linux target=x86_64-linux-gnu.2.17 ;;
    linux-arm64) system=Linux target=aarch64-linux-gnu.2.17 ;;
    *) fail "there is no platform $platform" ;;
  esac
  if [ "$platform" != windows-x64 ]; then
    need_zig
    # CMake asks macOS's linker for a bundle, which Zig cannot make. A shared library loads just as well.
    set -- -DCMAKE_SYSTEM_NAME="$system" -DCMAKE_C_COMPILER="$zig;cc;--target=$target" \
      -DCMAKE_MODULE_LINKER_FLAGS="-s -shared"
  fi

  build "$platform" "$@" -DLUA_INCLUDE_DIR="$headers" -DKINEMATICS_LIBRARY=OFF -DKINEMATICS_SPECS=OFF \
    -DKINEMATICS_WERROR="${KINEMATICS_WERROR:-OFF}"
  # shellcheck disable=SC2034
  if [ "$platform" = windows-x64 ]; then module=${build:?}/kinematics/core.dll; else module=$build/kinematics/core.so; fi
}
