--- The path of the folder `kinematics`, with its last separator, for the library's files that `require` cannot load.
local ownName = ...

-- A chunk does not know its file if it was stripped, or loaded under another name.
local ownPath = debug.getinfo(1, "S").source:match("^@(.*[/\\].*)") or package.searchpath(ownName, package.path)

return ownPath and ownPath:match("^(.*)internal[/\\]files[/\\]") or "kinematics/"
