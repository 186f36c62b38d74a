# shellcheck shell=sh
# Debian's source packages and packages for other processors, fetched without a change to the system's own apt.
: "${cache:?}"

# private_apt ARGUMENT...: apt-get with the system's Debian archives, for sources and arm64 too.
private_apt() {
  apt_folder=$cache/apt
  if [ ! -f "$apt_folder/updated" ]; then
    mkdir -p "$apt_folder/lists/partial" "$apt_folder/cache/archives/partial" "$apt_folder/sources"
    # Debian lists its archives in one of two forms.
    if [ -f /etc/apt/sources.list.d/debian.sources ]; then
      sed 's/^Types:.*/Types: deb deb-src/' /etc/apt/sources.list.d/debian.sources >"$apt_folder/sources/debian.sources"
    else
      sed -n 's/^deb \(.*\)/deb \1\ndeb-src \1/p' /etc/apt/sources.list >"$apt_folder/sources/debian.list"
    fi
    cat >"$apt_folder/apt.conf" <<END
Dir::Etc::SourceList "/dev/null";
Dir::Etc::SourceParts "$apt_folder/sources";
Dir::State::Lists "$apt_folder/lists";
Dir::State::Status "/dev/null";
Dir::Cache "$apt_folder/cache";
APT::Architectures { "arm64"; };
Acquire::Languages "none";
END
    apt-get -qq -c "$apt_folder/apt.conf" update >&2
    touch "$apt_folder/updated"
  fi
  apt-get -qq -c "$apt_folder/apt.conf" "$@" >&2
}

# cached NAME FUNCTION: has FUNCTION fill the folder $cache/NAME, unless that was done before. Sets $folder.
cached() {
  folder=$cache/$1
  [ ! -f "$folder/complete" ] || return 0
  rm -rf "$folder"
  mkdir -p "$folder"
  (cd "$folder" && "$2")
  touch "$folder/complete"
}

fetch_lua_sources() {
  need dpkg-dev
  private_apt source lua5.4 luajit lua-filesystem
  mv lua5.4-*/src lua5.4
  mv luajit-*/ luajit
  mv lua-filesystem-*/src lfs
  # Debian's luaconf.h includes this header, which its own build would write.
  echo '#define DEB_HOST_MULTIARCH "none"' >lua5.4/lua5.4-deb-multiarch.h
}

# Sets $sources to a folder with lua5.4, luajit and lfs.
need_lua_sources() {
  cached lua-sources fetch_lua_sources
  # shellcheck disable=SC2034
  sources=$folder
}
