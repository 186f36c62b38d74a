--- A file's size and its Adler-32, as text fit for a file's name. It shows damage, and is no guard against fraud.
---@param bytes string
---@return string
return function(bytes)
  local low, high = 1, 0
  for at = 1, #bytes do
    low = (low + bytes:byte(at)) % 65521
    high = (high + low) % 65521
  end
  return ("%d-%04x%04x"):format(#bytes, high, low)
end
