--- The first values of an iterator, as an array: `collect(tag:each())`.
return function(...)
  local values = {}
  for value in ... do
    values[#values + 1] = value
  end
  return values
end
