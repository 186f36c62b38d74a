local Picture = require("kinematics.picture")
local files = require("kinematics.core").files
local newFolder = require("spec.support.folder")
local shell = require("spec.support.shell")

describe("saving", function()
  local folder
  before_each(function() folder = newFolder() end)
  after_each(function() folder.remove() end)

  local function inFolder(line) return (shell.output("cd %s && " .. line, folder.root):gsub("\n$", "")) end
  local function save(name, text) return Picture.save(folder.path(name), text or "new") end
  --- The type and mode, as `ls` shows them.
  local function modeOf(name) return inFolder("ls -ld " .. name):sub(1, 10) end

  local function fails(name, cause)
    local saved, message = save(name)
    assert.is_nil(saved)
    assert.matches("cannot write " .. folder.path(name) .. ": " .. cause, message, 1, true)
  end

  it("writes through a chain of links, each relative to its own folder", function()
    inFolder('mkdir -p a/b && echo old >a/file && ln -s ../file a/b/up && ln -s a/b in && ln -s "$PWD/in/up" first')
    assert.is_true(save("first"))
    assert.equal("new", folder.read("a/file"))
    assert.equal("./a/b/up\n./first\n./in", inFolder("find . -type l | sort"))
    assert.equal("./a/file", inFolder("find . -type f"))
  end)

  it("makes the file that a link is waiting for", function()
    inFolder("ln -s later link")
    assert.is_true(save("link"))
    assert.same({ "new", "later" }, { folder.read("later"), inFolder("readlink link") })
  end)

  it("refuses links that lead in a circle, into no folder, or to a folder", function()
    inFolder("ln -s a b && ln -s b a && ln -s none/file lost && ln -s . here")
    fails("a", "Too many levels of symbolic links")
    fails("lost", "its folder does not exist")
    fails("here", "it is a folder")
    fails("none/", "its folder does not exist")
    assert.equal("", inFolder("find . -type f"))
  end)

  it("keeps a file's mode, also through a link", function()
    inFolder("touch file && ln -s file link")
    for octal, mode in pairs { ["600"] = "-rw-------", ["666"] = "-rw-rw-rw-", ["750"] = "-rwxr-x---" } do
      for _, name in ipairs { "file", "link" } do
        inFolder("chmod " .. octal .. " file")
        assert.is_true(save(name, name .. octal))
        assert.same({ mode, name .. octal }, { modeOf("file"), folder.read("file") })
      end
    end
  end)

  it("gives a new file the mode that any other gets", function()
    folder.write("other", "")
    assert.is_true(save("file"))
    assert.equal(modeOf("other"), modeOf("file"))
  end)

  it("keeps the owner and the group", function()
    folder.write("file", "old")
    if select(2, shell.run("chown 1234:4321 %s", folder.path("file"))) ~= 0 then return pending("it takes root") end
    assert.is_true(save("file"))
    assert.matches(" 1234 +4321 ", inFolder("ls -ln file"))
  end)

  it("writes into a named pipe, and into one behind a link", function()
    inFolder("mkfifo pipe && ln -s pipe link")
    local reader = assert(io.open(folder.path("pipe"), "r+b")) -- with a writer of its own, it opens without waiting
    assert.is_true(save("pipe", "one ") and save("link", "two\n"))
    assert.same({ "p", "link pipe " }, { modeOf("pipe"):sub(1, 1), folder.list() })
    assert.equal("one two", reader:read("*l"))
    reader:close()
  end)

  it("writes into a device, and passes on its complaint", function()
    local line = 'cd %s && test "$(uname)" = Linux && mknod null c 1 3 && mknod full c 1 7 && : >null'
    if select(2, shell.run(line, folder.root)) ~= 0 then return pending("it takes the right to make devices") end
    assert.is_true(save("null"))
    fails("full", "No space left on device")
    assert.equal("./full\n./null", inFolder("find . -type c | sort"))
    assert.equal("full null ", folder.list())
  end)

  it("writes into the file that a descriptor has open, by any name", function()
    inFolder("ln -s /dev/fd/7 link")
    for _, name in ipairs { "/dev/fd/7", folder.path("link") } do
      local call = ("assert(require('kinematics.picture').save(%q, 'new'))"):format(name)
      local line = "exec 7>>%s; %s -e %s -e %s && printf er >&7"
      assert.same({ "", 0 }, { shell.run(line, folder.path("log"), shell.interpreter(), shell.paths(), call) })
      assert.equal("newer", folder.read("log"))
    end
  end)

  it("leaves alone whatever has the name of its temporary file", function()
    inFolder("echo mine >a.svg.1.tmp && ln -s elsewhere a.svg.2.tmp && mkfifo a.svg.3.tmp && mkdir a.svg.4.tmp")
    assert.is_true(save("a.svg"))
    assert.same({ "new", "mine\n" }, { folder.read("a.svg"), folder.read("a.svg.1.tmp") })
    assert.equal("5", inFolder("ls | wc -l"):match("%d+"))
  end)

  it("takes a name as long as names can be", function()
    if shell.IS_WINDOWS then return pending("Windows limits the whole path") end
    assert.is_true(save(("n"):rep(255)))
    assert.equal("new", folder.read(("n"):rep(255)))
    fails(("n"):rep(256), "File name too long")
  end)

  it("refuses a name that the system would cut short", function()
    fails("a\0b", "its name is not valid")
    assert.equal("", folder.list())
  end)

  it("gives permissions only to a file that is open", function()
    if shell.IS_WINDOWS then return pending("on Windows a file takes its permissions from its folder") end
    local file = assert(io.open(folder.write("file", ""), "wb"))
    file:close()
    assert.error_matches(function() files.copyPermissions(folder.root, file) end, "closed")
    assert.error_matches(function() files.copyPermissions(folder.root, {}) end, "FILE")
  end)
end)
