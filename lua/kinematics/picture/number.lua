--- A number to three decimals at most, the same in every Lua and locale.
---@param value number
---@return string
return function(value)
  if value >= 1e15 or value <= -1e15 then return (("%.17g"):format(value):gsub(",", ".")) end
  if value % 1 == 0 then return ("%d"):format(value) end
  -- Rounded here, as the C libraries and LuaJIT differ on halves.
  if math.abs(value) < 1e12 then value = math.floor(value * 1000 + 0.5) / 1000 end
  return (("%.3f"):format(value):gsub("[^%d-]+", "."):gsub("0+$", ""):gsub("%.$", ""))
end
