---@meta
--- What a level is made of. It is plain data, with no metatables and no functions.
---
--- Boxes are given as the engine takes them, so their fields go straight into position and shape components:
--- - 2D: `x, y` is the top-left corner, y points down, and the unit is the pixel.
--- - 3D: `x, y, z` is the centre, `w, h, d` are full extents, y points up, and the unit is one tile of a text level
---   (about a metre). The character in the first column and row of the layer `y = 0` fills 0..1 on every axis.

---@class kinematics.Level
---@field dimensions 2|3
---@field solids kinematics.LevelSolid[]
---@field objects kinematics.LevelObject[]
---@field bounds kinematics.LevelBox holds the map's own area, every solid over its whole travel, and every object that has a role. Falling below it is death; the sides and the top are open
---@field tileSize number the height of a cell of the grid, a guide to the level's scale: 16 in 2D text, 1 in 3D
---@field layers kinematics.LevelLayer[] in the file's order
---@field warnings string[] what could not be imported exactly, and where it is
---@field properties table<string, any> those of the Tiled map, or the fields of the LDtk level
---@field format "text"|"tiled"|"ldtk"|"table"
---@field convention? string what picked the solids of an editor's map, such as `the property "collides"`; nil when nothing did
---@field name? string the LDtk level, or else the file's name without folder and extension
---@field levels? string[] LDtk only: every level of the project, as the `level` option takes them

---@class kinematics.LevelBox
---@field x number
---@field y number
---@field z? number 3D only
---@field w number may be 0, as may `h` and `d`: a point has no size and a polyline no thickness
---@field h number
---@field d? number 3D only

---@class kinematics.LevelSolid: kinematics.LevelBox
---@field oneWay? true stops only a body that comes from above
---@field slope? kinematics.LevelSlope|kinematics.LevelSlope3 a loaded level gives every field
---@field move? kinematics.LevelMove makes the solid a mover

--- The values of `K.SlopeDef`: how far each corner of the box moves inward.
---@class kinematics.LevelSlope
---@field topLeft? number
---@field topRight? number
---@field bottomLeft? number
---@field bottomRight? number

--- The values of `K.Slope3Def`.
---@class kinematics.LevelSlope3
---@field axis? "x"|"z"
---@field topMin? number
---@field topMax? number
---@field bottomMin? number
---@field bottomMax? number

--- A mover starts at its box, travels in a straight line by `x, y, z`, comes back, and so on for ever.
--- A loaded level gives every field (`z` in 3D only), and the travel is never zero.
---@class kinematics.LevelMove
---@field x? number
---@field y? number
---@field z? number
---@field speed? number units a second along the line, above 0; two tiles a second unless given

--- Anything that is not a solid. In text, `P`, `G` and `^` give the classes "start", "goal" and "hazard", each the size
--- of its tile. A player belongs with its feet at the middle of the start's bottom edge.
---@class kinematics.LevelObject: kinematics.LevelBox
---@field name string may be empty
---@field class string may be empty
---@field properties table<string, any>
---@field layer? string the name of the editor's layer that holds it
---@field id? integer|string Tiled's id or LDtk's iid, by which properties refer to it

---@class kinematics.LevelLayer
---@field name string after the names of its groups, joined by "/"
---@field kind "tiles"|"objects"|"intgrid"|"autotiles"|"entities"
---@field count integer cells in use, or objects
---@field bounds? kinematics.LevelBox round the cells in use; nil when there are none, and for objects and entities

--- A level as a script writes it. One with a `z` or `d` in its first box is 3D. Objects need only a place.
---@class kinematics.LevelSketch
---@field solids kinematics.LevelSolid[]
---@field objects? table[]
---@field dimensions? 2|3
---@field bounds? kinematics.LevelBox
---@field tileSize? number
---@field name? string
---@field properties? table<string, any>
