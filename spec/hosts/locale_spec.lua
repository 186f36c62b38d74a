local newFolder = require("spec.support.folder")
local shell = require("spec.support.shell")

describe("under a Turkish locale, with its dotless i, its order of letters and its decimal comma,", function()
  it("levels, recordings, pictures and messages are the same as under C", function()
    local folder = newFolder()
    finally(folder.remove)
    local _, code = shell.run("unset LD_PRELOAD; localedef -i tr_TR -f ISO-8859-9 %s", folder.path("tr_TR"))
    if code ~= 0 then return pending("it needs localedef, and the sources of locales") end

    local function lines(locale)
      local line = "LOCPATH=%s %s -e %s spec/hosts/locale_script.lua %s"
      local output, status = shell.run(line, folder.root, shell.interpreter(), shell.paths(), locale)
      assert.equal(0, status, output)
      assert.matches("^pickups: 1", output)
      return output:gmatch("[^\n]*\n")
    end
    local turkish = lines("tr_TR")
    for line in lines("C") do
      assert.equal(line, turkish())
    end
  end)
end)
