# shellcheck shell=sh
# Lua 5.4 and LuaJIT for Windows, and Wine to run them. The caller has read common.sh and debian.sh.
: "${root:?}" "${cache:?}"

build_windows_luas() {
  mingw="x86_64-w64-mingw32-gcc -O1 -s"
  mkdir lua5.4 luajit
  # shellcheck disable=SC2046
  $mingw -shared -DLUA_BUILD_AS_DLL -o lua5.4/lua54.dll $(find "${sources:?}/lua5.4" -name '*.c' ! -name lua.c ! -name luac.c)
  $mingw -DLUA_BUILD_AS_DLL -o lua5.4/lua.exe "$sources/lua5.4/lua.c" lua5.4/lua54.dll
  $mingw -shared -I"$sources/lua5.4" -o lua5.4/lfs.dll "$sources/lfs/lfs.c" lua5.4/lua54.dll

  cp -r "$sources/luajit" work
  make --silent -C work/src HOST_CC=gcc CROSS=x86_64-w64-mingw32- TARGET_SYS=Windows CCOPT=-O1 >work/log 2>&1 || {
    cat work/log
    fail "could not build LuaJIT for Windows"
  }
  cp work/src/luajit.exe luajit/lua.exe
  cp work/src/lua51.dll luajit
  $mingw -shared -Iwork/src -o luajit/lfs.dll "$sources/lfs/lfs.c" luajit/lua51.dll
  rm -rf work
}

# Sets $windows to a folder with lua5.4/lua.exe and luajit/lua.exe, and starts Wine until the script ends.
need_wine() {
  need gcc libc6-dev make gcc-mingw-w64-x86-64-win32 wine wine64
  need_lua_sources
  cached windows-luas build_windows_luas
  # shellcheck disable=SC2034
  windows=${folder:?}

  # Wine would offer to install Mono and Gecko. Its file names are in the locale's encoding.
  export WINEPREFIX="$cache/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  wineserver --persistent || true # It may be running already.
  trap 'wineserver --kill' EXIT
  wine wineboot --init >/dev/null 2>&1
  # Temporary names come from process numbers, which start afresh, so those of a run that was cut short would clash.
  rm -rf "$WINEPREFIX"/drive_c/users/*/Temp/*
}
