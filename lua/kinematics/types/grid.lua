---@meta _
--- Grids of tiles or voxels, described for editors. A 2D grid takes no `cz` and no `d`.

--- What the cells of one kind are. Whatever is left out is as for a whole solid cell.
---@class kinematics.CellKind
---@field solid? boolean false for a kind that blocks nothing
---@field oneWay? boolean
---@field slope? table the fields of `SlopeDef` or `Slope3Def`, which cut the kind's box
---@field surface? { vx: number?, vz: number?, grip: number? }
---@field category? integer in place of that of the grid's entity
---@field x? number where its box begins within the cell
---@field y? number
---@field z? number
---@field w? number the size of its box, which by default reaches to the end of the cell
---@field h? number
---@field d? number

---@class kinematics.GridOptions
---@field x? number the top-left corner, or in 3D the lowest; 0 by default
---@field y? number
---@field z? number
---@field w integer in cells
---@field h integer
---@field d? integer makes it 3D
---@field cellSize number|{ w: number, h: number, d: number? }
---@field kinds? table<integer, kinematics.CellKind> by kind, from 1 to 255

---@class kinematics.StageGridOptions: kinematics.GridOptions, kinematics.ThingOptions
---@field vx? number
---@field vy? number
---@field vz? number

---@class kinematics.GridThing: kinematics.Thing, kinematics.Grid

--- One entity whose box is divided into cells. Cells count from 0, and each holds a kind: 0 for empty, or 1 to 255.
---@class kinematics.Grid
---@field id kinematics.Id
local Grid = {}

--- The kind of a cell, or 0 outside the grid.
---@param cx integer
---@param cy integer
---@param cz? integer
---@return integer
function Grid:get(cx, cy, cz) end

--- Gives a cell a kind.
---@param cx integer
---@param cy integer
---@param kind integer
---@overload fun(self: kinematics.Grid, cx: integer, cy: integer, cz: integer, kind: integer)
function Grid:set(cx, cy, kind) end

--- Gives a block of cells one kind.
---@param cx integer
---@param cy integer
---@param w integer
---@param h integer
---@param kind integer
---@overload fun(self, cx: integer, cy: integer, cz: integer, w: integer, h: integer, d: integer, kind: integer)
function Grid:fill(cx, cy, w, h, kind) end

--- Gives a block of cells their kinds from a string, one byte a cell. X runs fastest, then y, then z.
---@param cx integer
---@param cy integer
---@param w integer
---@param h integer
---@param bytes string
---@overload fun(self, cx: integer, cy: integer, cz: integer, w: integer, h: integer, d: integer, bytes: string)
function Grid:load(cx, cy, w, h, bytes) end

--- The kinds of a block of cells, as `load` takes them.
---@param cx integer
---@param cy integer
---@param w integer
---@param h integer
---@return string
---@overload fun(self, cx: integer, cy: integer, cz: integer, w: integer, h: integer, d: integer): string
function Grid:read(cx, cy, w, h) end

--- The cell at a place in the world. It may be outside the grid.
---@param x number
---@param y number
---@param z? number
---@return integer cx
---@return integer cy
---@return integer cz in 3D
function Grid:cellAt(x, y, z) end

--- The number of cells along each axis.
---@return integer w
---@return integer h
---@return integer? d
function Grid:size() end

--- The size of one cell.
---@return number w
---@return number h
---@return number? d
function Grid:cellSize() end

--- A new table that describes a kind, with its box filled in.
---@param kind integer
---@return kinematics.CellKind
function Grid:getKind(kind) end
