--- Writes the replay page. What never changes is drawn once; what does is drawn once for each look that it has, and
--- the page's script moves, shows and hides those drawings.
local Canvas = require("kinematics.internal.picture.canvas")
local boxesOf = require("kinematics.internal.picture.track").boxes
local decimal = require("kinematics.internal.text.decimal")
local escape = require("kinematics.internal.text.escape")
local figure = require("kinematics.internal.picture.figure")
local overlays = require("kinematics.internal.picture.overlays")
local page = require("kinematics.internal.picture.page")
local shapes = require("kinematics.internal.picture.shapes")
local svg = require("kinematics.internal.picture.svg")
local theme = require("kinematics.internal.picture.theme")

local number = decimal.rounded

-- In pixels. A level that does not fit the stage with tiles of this size scrolls with the body.
local STAGE_WIDTH, STAGE_HEIGHT, MIN_TILE, MAX_TILE = 1000, 560, 16, 56

local UNSEEN = { gone = true, collected = true }

local function array(items) return "[" .. table.concat(items, ",") .. "]" end

local function vector(x, y, z) return array { number(x), number(y), z and number(z) } end

--- Equal for two states that differ in nothing but their place and motion.
---@param state kinematics.internal.Thing
---@return string
local function lookOf(state)
  local cuts = {}
  for field, value in pairs(state.slope or {}) do
    cuts[#cuts + 1] = field .. value
  end
  table.sort(cuts)
  return state.kind .. vector(state.w, state.h, state.d) .. tostring(state.oneWay) .. table.concat(cuts)
end

--- What the page calls an entity.
---@param state kinematics.internal.Thing
---@return string
local function nameOf(state)
  local kind = state.slope and state.kind == "solid" and "slope" or state.kind
  return ("%s %d"):format(state.label and Canvas.shorten(state.label, 40) or kind, state.id)
end

--- One state as the script reads it: tick, look, position; and for a body size, velocity, contacts and crushed. For
--- anything else in motion, the fourth and last item is an object with its step or its period.
---@param state kinematics.internal.Thing
---@param look integer 0 when it is not seen
---@param touched table<integer, true> gains the entities that it touches
---@return string
local function writeState(state, look, touched)
  local items = { number(state.tick), look, vector(state.x, state.y, state.z) }
  if state.contacts then
    local contacts = {}
    for index, contact in ipairs(state.contacts) do
      local normal = vector(contact.x, contact.y, state.z and contact.z)
      contacts[index], touched[contact.id or 0] =
        array { '"' .. contact.side .. '"', number(contact.id or 0), normal }, true
    end
    items[4], items[5] = vector(state.w, state.h, state.d), vector(state.vx, state.vy, state.vz)
    items[6], items[7] = array(contacts), state.crushed and 1 or 0
  elseif state.step then
    local exact = decimal.exact
    local step = array { exact(state.step.x), exact(state.step.y), state.z and exact(state.step.z) }
    items[4] = ('{"step":%s}'):format(step)
  elseif state.period then
    items[4] = ('{"period":%d}'):format(state.period)
  end
  return array(items)
end

--- Sorts the tracks into those that stay as they are and those that the script plays.
---@param history kinematics.internal.History
---@return kinematics.internal.Thing[] still
---@return kinematics.internal.Thing[][] changing bodies last, and the first of them very last, so that it is in front
local function divide(history)
  local still, changing, isBody = {}, {}, {}
  for _, track in ipairs(history.bodies) do
    isBody[track] = true
  end
  for _, track in ipairs(history.tracks) do
    if not isBody[track] and #track == 1 and track[1].tick == 0 and not track[1].step then
      still[#still + 1] = track[1]
    elseif not isBody[track] then
      changing[#changing + 1] = track
    end
  end
  for index = #history.bodies, 1, -1 do
    changing[#changing + 1] = history.bodies[index]
  end
  return still, changing
end

---@param history kinematics.internal.History
---@param changing kinematics.internal.Thing[][]
---@return string[] tracks as JSON
---@return kinematics.internal.Thing[] looks the first state with each
---@return string[] names of what was touched, as members of a JSON object
local function writeTracks(history, changing)
  local tracks, looks, touched, names = {}, {}, {}, {}
  for index, track in ipairs(changing) do
    local states, numberOf = {}, {}
    for position, state in ipairs(track) do
      local look = lookOf(state)
      if not numberOf[look] and not UNSEEN[state.kind] then
        looks[#looks + 1] = state
        numberOf[look] = #looks
      end
      states[position] = writeState(state, numberOf[look] or 0, touched)
    end
    local format = '{"id":%d,"name":%s,"states":%s}'
    tracks[index] = format:format(track[1].id, escape.json(nameOf(track[1])), array(states))
  end
  for _, track in ipairs(history.tracks) do
    local first = track[1]
    if touched[first.id] then names[#names + 1] = ('"%d":%s'):format(first.id, escape.json(nameOf(first))) end
  end
  return tracks, looks, names
end

---@param history kinematics.internal.History
---@param views kinematics.internal.View[]
---@return string json
local function writeData(history, views, tracks, looks, names)
  local axes, described, origins, moments = { x = 0, y = 1, z = 2 }, {}, {}, {}
  for index, view in ipairs(views) do
    local format =
      '{"across":%d,"down":%d,"sign":%d,"before":%s,"origin":%s,"pixel":%s,"corner":%s,"size":%s,"stage":%s}'
    local stage =
      vector(math.min(view.width, STAGE_WIDTH * view.pixel), math.min(view.height, STAGE_HEIGHT / #views * view.pixel))
    -- stylua: ignore
    described[index] = format:format(
      axes[view.across], axes[view.down], view.sign, number(view.before), vector(view.originU, view.originV),
      decimal.exact(view.pixel), vector(view.left, view.top), vector(view.width, view.height), stage
    )
  end
  for index, look in ipairs(looks) do
    origins[index] = vector(look.x, look.y, look.z)
  end
  for index, moment in ipairs(history.moments) do
    moments[index] = array { number(moment.tick), escape.json(moment.status), escape.json(moment.input) }
  end
  local format = '{"dt":%s,"ticks":%d,"views":%s,\n"looks":%s,\n"names":{%s},\n"moments":%s,\n"tracks":[\n%s]}'
  -- stylua: ignore
  return format:format(
    decimal.exact(history.dt), history.ticks, array(described), array(origins), table.concat(names, ","),
    array(moments), table.concat(tracks, ",\n")
  )
end

---@param view kinematics.internal.View
---@param history kinematics.internal.History
---@param options kinematics.PictureOptions
---@return string html
local function writePanel(view, history, still, looks, options)
  local canvas, named, drawings = Canvas.new(view), {}, {}
  figure.annotate(canvas, options)
  shapes.draw(canvas, still)
  shapes.label(canvas, still)
  for _, thing in ipairs(still) do
    named[thing.label or ""] = true
  end
  for _, track in ipairs(history.tracks) do
    shapes.travel(canvas, track[1])
  end
  for _, track in ipairs(history.bodies) do
    overlays.path(canvas, overlays.centres(track), "course")
  end
  for index, look in ipairs(looks) do
    local own = Canvas.new(view)
    shapes.draw(own, { look })
    -- A label goes with its thing, but a hundred coins should not have a hundred.
    if look.kind ~= "pickup" or not named[look.label] then shapes.label(own, { look }) end
    named[look.label or ""] = true
    drawings[index] = ('<g class="look" data-entity="%d" display="none">\n%s\n</g>'):format(look.id, own:write())
  end

  return page.fill(page.PANEL, {
    caption = svg.heading(view) or "",
    still = svg.backdrop(view) .. "\n" .. canvas:write(),
    looks = table.concat(drawings, "\n"),
  })
end

---@param history kinematics.internal.History
---@param options kinematics.PictureOptions
---@return string
return function(history, options)
  local still, changing = divide(history)
  local tracks, looks, names = writeTracks(history, changing)
  local framed = figure.ofHistory(history)
  framed.journeys = {}
  for index, track in ipairs(changing) do
    framed.journeys[index] = boxesOf(track, history.ticks)
  end
  local views, panels = figure.views(framed, options), {}

  local tile = views[1].tile
  local fitting = math.min(STAGE_WIDTH / views[1].width, STAGE_HEIGHT / #views / views[#views].height) * tile
  local scale = options.scale or math.max(MIN_TILE, math.min(math.floor(fitting), MAX_TILE)) / tile
  for index, view in ipairs(views) do
    view.pixel = 1 / scale
    panels[index] = writePanel(view, history, still, looks, options)
  end
  return page.fill(page.HTML, {
    title = escape.markup(options.title or "Replay"),
    caption = escape.markup(options.caption or ""),
    style = page.fill(page.STYLE, theme),
    panels = table.concat(panels, "\n"),
    ticks = number(history.ticks),
    data = writeData(history, views, tracks, looks, names),
    script = require("kinematics.internal.picture.script"), -- only here, so that nothing else needs its file
  })
end
