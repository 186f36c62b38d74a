--- Follows docs/tutorial.md in an empty folder: saves its files, makes its change, runs its commands, and looks for
--- the output and the pictures that it shows.
local newFolder = require("spec.support.folder")
local shell = require("spec.support.shell")
local read = require("spec.support.read")

local root = require("lfs").currentdir()

local function absolute(paths)
  return (paths:gsub("[^;]+", function(path) return path:find("^/") and path or path .. ";" .. root .. "/" .. path end))
end

--- The page's commands, on the Lua and the checkout that run the specs.
local COMMANDS = [[
export LUA_PATH=%s LUA_CPATH=%s
unset LUA_PATH_5_4 LUA_CPATH_5_4
interpreter=%s root=%s
lua() { "$interpreter" "$@"; }
busted() { lua "$root/spec/run.lua" --output=plainTerminal; }
kinematics() { lua "$root/scripts/kinematics" "$@"; }
cd %s && eval %s]]

describe("the tutorial", function()
  it("does what it says", function()
    local folder, page = newFolder(), read("docs/tutorial.md")
    finally(folder.remove)
    shell.output("mkdir %s", folder.path("spec"))

    local output, codes, shown = nil, {}, 0
    for prose, language, block in page:gmatch("(.-)```(%w+)\n(.-)```") do
      local name = prose:match("`([^`]+)`:%s*$")
      if language == "diff" then
        local text, old, new = folder.read(name), block:match("^%-(.-)\n%+(.-)\n$")
        local from, to = text:find(old, 1, true)
        folder.write(name, text:sub(1, from - 1) .. new .. text:sub(to + 1))
      elseif language == "sh" then
        local path, cpath = absolute(package.path), absolute(package.cpath)
        output, codes[#codes + 1] = shell.run(COMMANDS, path, cpath, shell.interpreter(), root, folder.root, block)
      elseif name then
        folder.write(name, block)
      else
        for line in block:gmatch("[^\n]+") do
          assert.matches(line, output, 1, true)
        end
        shown = shown + 1
      end
    end

    assert.same({ 0, 0, 0, 1 }, codes)
    assert.equal(3, shown)
    if os.getenv("KINEMATICS_REDRAW") then
      shell.output("cp %s docs/images/tutorial-level.svg", folder.path("cliff.svg"))
      shell.output("cp %s docs/images/tutorial-stuck.svg", folder.path("stuck.svg"))
    end
    local advice = "the picture has changed; KINEMATICS_REDRAW=1 draws it again"
    assert(folder.read("cliff.svg") == read("docs/images/tutorial-level.svg"), advice)
    assert(folder.read("stuck.svg") == read("docs/images/tutorial-stuck.svg"), advice)
  end)
end)
