--- Makes any string plain text where it is going: names come from files, and files from anyone.
local encoding = require("kinematics.internal.text.encoding")

local escape = {}

local REPLACEMENT = "\239\191\189"
local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

--- One line of valid UTF-8, without the controls that a terminal obeys or the characters that XML forbids.
---@param text string
---@return string
function escape.line(text)
  if not text:find("[^ -~]") then return text end
  if not encoding.isUtf8(text) then text = text:gsub("[\128-\255]", REPLACEMENT) end
  return (text:gsub("[^ -~\128-\255]", " "):gsub("\194[\128-\159]", " "):gsub("\239\191[\190\191]", REPLACEMENT))
end

--- For the text and the attributes of SVG and HTML.
---@param text string
---@return string
function escape.markup(text) return (escape.line(text):gsub("[&<>\"']", ENTITIES)) end

--- A JSON string that cannot end the script element that holds it.
---@param text string
---@return string
function escape.json(text)
  return '"' .. escape.line(text):gsub('[\\"<>&]', function(byte) return ("\\u%04x"):format(byte:byte()) end) .. '"'
end

--- A CSV field. A spreadsheet takes `=`, `+`, `-` or `@` at the start of a cell for a formula, quoted or not, and one
--- that splits at semicolons starts a cell after each of those too. An apostrophe there keeps it text.
---@param text string
---@return string
function escape.csv(text)
  text = escape.line(text):gsub("^ *[=+%-@]", "'%0"):gsub(';([ "]*[=+%-@])', ";'%1")
  return text:find('[",;]') and '"' .. text:gsub('"', '""') .. '"' or text
end

return escape
