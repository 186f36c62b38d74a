--- Reads pictures back, with a real XML parser.
local lom = require("lxp.lom")

local support = {}

--- Raises unless the text is well-formed XML.
function support.parse(svg) return assert(lom.parse(svg)) end

--- Every element below `root` with this tag, and this class when one is given.
function support.find(root, tag, class, found)
  found = found or {}
  for _, child in ipairs(root) do
    if type(child) == "table" then
      if child.tag == tag and (class == nil or child.attr.class == class) then found[#found + 1] = child end
      support.find(child, tag, class, found)
    end
  end
  return found
end

--- The outlines drawn in one ink, each as its path data.
function support.outlines(root, ink)
  local list = {}
  for _, group in ipairs(support.find(root, "g", ink)) do
    for _, path in ipairs(support.find(group, "path")) do
      for outline in path.attr.d:gmatch("M[^M]+") do
        list[#list + 1] = outline
      end
    end
  end
  return list
end

--- The set of all texts.
function support.texts(root)
  local set = {}
  for _, element in ipairs(support.find(root, "text")) do
    set[element[1]] = true
  end
  return set
end

function support.view(root, name) return support.find(root, "svg", name)[1] end

--- The rows of a CSV text by the names of its columns.
function support.rows(csv)
  local rows, names = {}, nil
  for line in csv:gmatch("[^\n]+") do
    local cells, position = {}, 1
    while position <= #line + 1 do
      local quoted = line:match('^%b""', position)
      while quoted and line:sub(position + #quoted, position + #quoted) == '"' do
        quoted = quoted .. line:match('^%b""', position + #quoted)
      end
      local cell = quoted or line:match("^[^,]*", position)
      position = position + #cell + 1
      cells[#cells + 1] = quoted and cell:sub(2, -2):gsub('""', '"') or cell
    end
    if names then
      assert(#cells == #names, "a row is not as long as the header")
      rows[#rows + 1] = {}
      for index, name in ipairs(names) do
        rows[#rows][name] = cells[index]
      end
    end
    names = names or cells
  end
  return rows
end

return support
