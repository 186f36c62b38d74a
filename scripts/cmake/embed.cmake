# Writes the C file that defines kinematics_preload, with the text of the library's Lua files in it. LIST is a file with
# their paths inside FOLDER, one to a line: they are too many for a command line on Windows.
#
#   cmake -DFOLDER=lua -DLIST=embedded.txt -DOUTPUT=embedded.c -P embed.cmake
file(STRINGS ${LIST} paths)
set(arrays "")
set(entries "")
foreach(path IN LISTS paths)
  string(REGEX REPLACE "\\.[a-z]+$" "" module ${path})
  string(REPLACE / . module ${module})
  string(MAKE_C_IDENTIFIER ${module} name)

  file(READ ${FOLDER}/${path} text)
  if(NOT path MATCHES "\\.lua$")
    set(text "return [=====[\n${text}]=====]")
  endif()
  # Bytes, because MSVC limits the length of a string.
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  string(REPLACE "0x0a," "0x0a,\n" bytes ${bytes})

  string(APPEND arrays "static const unsigned char ${name}[] = {\n${bytes}};\n")
  # As on disk, an init.lua answers to the name of its folder too.
  string(REGEX REPLACE "\\.init$" "" folder ${module})
  set(aliases ${module} ${folder})
  list(REMOVE_DUPLICATES aliases)
  foreach(alias IN LISTS aliases)
    string(APPEND entries "    {\"${alias}\", \"@${path}\", ${name}, sizeof ${name}},\n")
  endforeach()
endforeach()

file(WRITE ${OUTPUT} "#include \"include/kinematics.h\"
#include \"lua/host/preload.h\"

${arrays}
static const KinEmbeddedFile files[] = {
${entries}    {NULL, NULL, NULL, 0},
};

void kinematics_preload(struct lua_State *L) {
    kinPreload(L, files);
}
")
