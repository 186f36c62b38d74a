local library = require("kinematics.internal.files.library")
local newFolder = require("spec.support.folder")

local ROCKS = { argparse = "argparse", dkjson = "dkjson", lxp = "luaexpat", zlib = "lua-zlib" }
local VERSION = _VERSION:sub(5)

local function raise(format, ...) error(format:format(...), 0) end

--- The complaint about a module, on a machine whose only library is a file of this extension and text.
local function complaint(module, extension, text)
  local folder, path, cpath, loaded = newFolder(), package.path, package.cpath, package.loaded[module]
  if extension then folder.write(module .. extension, text) end
  package.path, package.cpath, package.loaded[module] = folder.path("?.lua"), folder.path("?.so"), nil
  local ok, message = pcall(library, module, "this", raise)
  package.path, package.cpath, package.loaded[module] = path, cpath, loaded
  folder.remove()
  assert.is_false(ok)
  return message
end

describe("a library", function()
  it("for XML that LÖVE lacks comes with the ways round it too", function()
    package.loaded.love = {}
    finally(function() package.loaded.love = nil end)
    assert.matches("luarocks install luaexpat .*; or save the map as JSON", complaint("lxp"))
  end)

  for module, rock in pairs(ROCKS) do
    local install = ("luarocks install %s --lua-version %s"):format(rock, VERSION)

    it(rock .. " is given", function() assert.equal(require(module), library(module, "this", raise)) end)

    it(rock .. " comes with the command for this Lua when it is missing", function()
      local wanted = ("this needs %s, which is not installed (%s)"):format(rock, install)
      assert.equal(wanted, complaint(module))
    end)

    it(rock .. " comes with its own error when it does not load", function()
      for cause, file in pairs {
        ["out of order"] = { ".lua", "error('out of order')" },
        ["module 'its.part' not found"] = { ".lua", "require('its.part')" },
        [module .. ".lua:1:"] = { ".lua", "not Lua" },
        [module .. ".so"] = { ".so", "not a library" },
      } do
        local message = complaint(module, file[1], file[2])
        assert.matches(cause, message, 1, true)
        assert.not_matches("luarocks install", message)
      end
    end)

    it(rock .. " is told from another of its name", function()
      -- The last is like lzlib, whose inflate wants the data at once.
      for _, text in ipairs { "", "return {}", "return { inflate = function(data) return assert(data) end }" } do
        assert.matches("another library's: remove it, then " .. install, complaint(module, ".lua", text), 1, true)
      end
    end)
  end
end)
