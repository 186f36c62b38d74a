-- busted, on the interpreter that runs this file. The `busted` command picks its own, which on Debian is Lua 5.1.
require("busted.runner") { standalone = false }
