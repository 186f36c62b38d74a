local cases = require("bench.cases.init")
local measure = require("bench.measure")
local page = require("bench.report.page")
local plot = require("bench.report.plot")
local read = require("spec.support.read")
local tables = require("bench.report.tables")

local TINY = { scale = 0.01, rounds = 1 }
local LUAS = { "Lua 5.4", "LuaJIT" }

--- A made-up result, in which kinematics wins on one Lua and loses on the other.
local function exampleResult()
  local trial = { label = "walk", peer = "grid", plot = { step = "Walking" } }
  local wins = { step = 31.4, frame = 8.04, stepTime = 1234e-9, same = 1 }
  local loses = { step = 0.25, frame = 0.031, stepTime = 123e-9, same = 0.999 }
  return { case = { name = "movers", trials = { trial } }, rows = { { wins, loses, trial = trial } } }
end

describe("the benchmarks", function()
  for _, case in ipairs(cases) do
    -- The peers' libraries are not part of the project, and these cases have no other peer.
    if case.name ~= "bump" and case.name ~= "game" and case.name ~= "mesh-bullet" then
      it("play " .. case.name .. " at a tiny size, with the same outcomes on both sides", function()
        local rows = {}
        for _, trial in ipairs(case.trials) do
          if trial.peer ~= "bump.lua" and trial.peer ~= "bump-3dpd" then
            rows[#rows + 1] = { trial.run(TINY), trial = trial }
          end
        end
        assert.is_true(#rows > 0)
        assert.is_not.matches("?", tables.text({ case = case, rows = rows }, { "Lua" }), 1, true)
      end)
    end
  end

  it("refuse sides that did different work", function()
    local function side(drift)
      return { logic = function() end, step = function() end, outcome = function(i) return i, i * drift end }
    end
    assert.equal(1, measure.duel(TINY, { count = 10 }, side(0), side(0)).same)
    assert.error_matches(function() measure.duel(TINY, { count = 10 }, side(0), side(1)) end, "only 0 of 10")
  end)

  it(
    "write a Markdown table",
    function()
      assert.equal(
        "|  | Against | Lua 5.4: step | frame | ns | LuaJIT: step | frame | ns | Same |\n"
          .. "|---|---|--:|--:|--:|--:|--:|--:|--:|\n"
          .. "| walk | grid | 31× | 8.0× | 1,234 | 0.25× | 0.031× | 123 | 99% |",
        tables.markdown(exampleResult(), LUAS)
      )
    end
  )

  it("plot wins and losses", function()
    local svg = plot({ exampleResult() }, LUAS)
    assert.matches('text-anchor="start">31×<', svg, 1, true)
    assert.matches('text-anchor="end">0.25×<', svg, 1, true)
  end)

  it("rewrite only what is between the page's markers", function()
    local before = "a\n<!-- bench machine -->\nold\n<!-- end -->\nb\n<!-- bench movers -->\n<!-- end -->\nc"
    local after = page.rewrite(before, { exampleResult() }, LUAS, "100% new")
    assert.equal(
      "a\n<!-- bench machine -->\n\n100% new\n\n<!-- end -->\nb\n<!-- bench movers -->\n\n"
        .. tables.markdown(exampleResult(), LUAS)
        .. "\n\n<!-- end -->\nc",
      after
    )
    assert.equal(after, page.rewrite(after, { exampleResult() }, LUAS, "100% new"))
  end)

  it("each have a place in docs/performance.md", function()
    local text = read("docs/performance.md")
    for _, case in ipairs(cases) do
      assert.matches("<!-- bench " .. case.name .. " -->", text, 1, true)
    end
  end)
end)
