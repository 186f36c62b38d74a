local K = require("kinematics")
local Level = require("kinematics.level")
local Picture = require("kinematics.picture")
local Scene = require("kinematics.scene")
local expect = require("spec.support.expect")
local newFolder = require("spec.support.folder")
local read = require("spec.support.read")
local run = require("spec.cli.support").run
local seeds = require("spec.support.seeds")
local write = require("kinematics.internal.level.write")

local FOLDER = "spec/fixtures/levels/obj/"
local BLENDER = FOLDER .. "blender.obj"
local CORNERS = "v 0 0 0\nv 0 0 1\nv 1 0 0\n"

local function namesOf(list)
  local names = {}
  for index, entry in ipairs(list) do
    names[index] = entry.name
  end
  return names
end

--- Seen from above, whichever way each triangle is wound.
local function areaOf(mesh)
  local area, v = 0, mesh.vertices
  for at = 3, #mesh.triangles, 3 do
    local a, b, c = 3 * mesh.triangles[at - 2], 3 * mesh.triangles[at - 1], 3 * mesh.triangles[at]
    area = area + math.abs((v[b - 2] - v[a - 2]) * (v[c] - v[a]) - (v[c - 2] - v[a - 2]) * (v[b] - v[a])) / 2
  end
  return area
end

describe("an OBJ file", function()
  it("from Blender gives a mesh for each object, and objects for those with a role", function()
    local level = assert(Level.load(BLENDER))
    assert.same({ "obj", 3, {}, {} }, { level.format, level.dimensions, level.solids, level.warnings })
    assert.same({ "Floor", "Ramp.001" }, namesOf(level.meshes))
    assert.equal(64, areaOf(level.meshes[1]))
    assert.same({ 6, 0, 0, 6, 0, 4, 12, 2, 4, 12, 2, 0 }, level.meshes[2].vertices)
    assert.same({ 1, 2, 3, 1, 3, 4 }, level.meshes[2].triangles)
    assert.same({
      { name = "Start_Plane.002", class = "Start", properties = {}, x = 1.5, y = 0, z = 6, w = 1, h = 0, d = 1 },
      { name = "Goal", class = "", properties = {}, x = 11.5, y = 2.5, z = 2, w = 1, h = 2, d = 2 },
    }, level.objects)
    assert.same({ x = 6, y = 1.75, z = 4, w = 12, h = 3.5, d = 8 }, level.bounds)
  end)

  it("from TrenchBroom or MagicaVoxel loads too", function()
    local brushes = assert(Level.load(FOLDER .. "trenchbroom.obj")).meshes
    assert.same({ "entity0_brush0", "entity0_brush1" }, namesOf(brushes))
    assert.same({ 64, 0, 64, 64, 96, 64, 64, 96, -64, 64, 0, -64 }, brushes[2].vertices)
    local voxels = assert(Level.load(FOLDER .. "magicavoxel.obj")).meshes
    assert.same({ "" }, namesOf(voxels))
    assert.near(0.04, areaOf(voxels[1]), 1e-12)
  end)

  it("goes by groups where there are no objects, and takes the start option", function()
    local text = CORNERS .. "g floor\nf 1 2 3\ng Coin\nf 1 2 3\ng Door\nf 1 2 3\ng floor\nf 3 2 1\n"
    local level = assert(Level.parse(text, { start = "Door" }))
    assert.same({ { "floor" }, { "Coin", "Door" } }, { namesOf(level.meshes), namesOf(level.objects) })
    assert.same({ 6, "start" }, { #level.meshes[1].triangles, level.objects[2].role })
  end)

  it("may have colours, comments, tabs and continued lines, and is warned of curves", function()
    local level = assert(Level.parse("v 0 0 0 1 .5 0\n\tv\t0 0 1e0 # back\nv +1 0 \\\n 0\ncurv 0 1 1 2\nf 1/1 2/1 3/1"))
    assert.same({ 0, 0, 0, 0, 0, 1, 1, 0, 0 }, level.meshes[1].vertices)
    assert.same({ 'line 5: "curv" is not read, here or later' }, level.warnings)
  end)

  it("has its concave polygons covered exactly", function()
    seeds.each(100, function(random)
      local count, turn, lines, corners, points, area = random:integer(4, 14), random:pick { -1, 1 }, {}, {}, {}, 0
      for at = 1, count do
        local angle, radius = turn * 2 * math.pi * at / count, random:number(2, 9)
        points[at] = { math.floor(radius * math.cos(angle) * 4), math.floor(radius * math.sin(angle) * 4) }
        lines[at], corners[at] = ("v %d 0 %d\n"):format(points[at][1], points[at][2]), at
      end
      for at, point in ipairs(points) do
        area = area + turn * (point[1] * points[at % count + 1][2] - point[2] * points[at % count + 1][1]) / 2
      end
      local level = assert(Level.parse(table.concat(lines) .. "f " .. table.concat(corners, " ")))
      assert.same({ area, {} }, { areaOf(level.meshes[1]), level.warnings })
    end)
  end)

  it("is refused with the line at fault", function()
    for text, words in pairs {
      [CORNERS .. "f 1 2 4\n"] = "line 4: the vertex index 4 is out of range: there are 3 vertices so far",
      [CORNERS .. "f 1 2 -4\n"] = "line 4: the vertex index -4 is out of range",
      [CORNERS .. "f 0 1 2\n"] = "line 4: the vertex index 0",
      [CORNERS .. "f 1 2 x\n"] = 'line 4: "x" is not the number of a vertex',
      ["\nv 0 nan 0\n"] = 'line 2: a vertex has "nan" for a coordinate',
      [CORNERS .. "v 0,5 0 0\n"] = 'line 4: a vertex has "0,5"',
      [CORNERS .. "v 0 0 2e9\n"] = "from -1e9 to 1e9",
      [CORNERS .. "v 0 1"] = "line 4: a vertex needs three coordinates; the file may be cut short",
      [CORNERS .. "f 1 2"] = "line 4: a face needs three vertices, and this has 2; the file may be cut short",
      [CORNERS .. "f 1/1 2/1 3/"] = 'line 4: "3/" is not the number of a vertex; the file may be cut short',
      [CORNERS] = "it ends at line 3 without a face; the file may be cut short",
    } do
      local level, message = Level.parse(text)
      assert.is_nil(level)
      assert.matches(words, message, 1, true)
    end
  end)

  it("is refused past the limit on triangles", function()
    local _, message = Level.parse(CORNERS .. "f" .. (" 1"):rep(2000003) .. "\n")
    assert.matches("line 4: the level is too large: the limit is 2,000,000 triangles", message, 1, true)
  end)

  it("gets a warning when its last line may have lost digits", function()
    local level = assert(Level.load("cut.obj", { read = function() return CORNERS .. "f 1 2 3" end }))
    assert.same({ "line 4 has no end; the file may be cut short" }, level.warnings)
  end)

  it("converts to a table without loss", function()
    local level = assert(Level.parse(read(BLENDER)))
    assert.same(level.meshes, assert(Level.parse(write.level(level))).meshes)
  end)
end)

describe("a level with meshes", function()
  it("is played by a capsule in slide mode, and its meshes may move", function()
    local level = assert(Level.load(BLENDER))
    level.meshes[2].move = { y = 1, speed = 1 }
    local scene = Scene.new(level)
    assert.is_true(scene.world:getTag(K.CapsuleTag):has(scene.player))
    assert.equal("Floor", scene:identify(scene.world:getStore(K.ContactsDef):get(scene.player).ground).name)
    local trace = Picture.newTrace(scene)
    for _ = 1, 30 do
      scene:step {}
      trace:capture()
    end
    assert.near(1.5, scene.world:getStore(K.Position3DDef):get(scene.entities.meshes[2]).y, 1e-9)
    assert.matches('class="mesh%-mover"', Picture.svg(trace))
    assert.matches('class="mesh%-mover"', Picture.html(trace))
  end)

  it("names the place of a bad number that a script wrote", function()
    local function sceneOf(vertices, triangles)
      return function() Scene.new { solids = {}, meshes = { { vertices = vertices, triangles = triangles } } } end
    end
    expect.fails(sceneOf({ 0, 0 / 0, 0 }, {}), "level.meshes[1].vertices[2]")
    expect.fails(sceneOf({ 0, 0, 0 }, { 1, 1, 2 }), "level.meshes[1].triangles[3]", "from 1 to 1")
  end)

  it("works with info, render, run and check", function()
    local folder = newFolder()
    finally(folder.remove)
    assert.matches("meshes: 2 (6 triangles)\n  Floor     4 triangles", run({ "info", BLENDER }).out, 1, true)
    local picture = folder.write("room.svg", "")
    run { "render", BLENDER, "-o", picture }
    assert.matches('class="mesh%-floor"', read(picture))
    assert.matches("dead", run({ "run", BLENDER, "--input", "right 200" }).out)
    assert.matches("solved in", run({ "check", BLENDER }).out)
  end)
end)
