--- The checksum that ends a save, in plain Lua. A 64-bit word is a list of 8 bytes, the lowest first, because the two
--- Luas share no integer or bit operators.
local XOR = {}
for a = 0, 255 do
  XOR[a] = {}
  for b = 0, 255 do
    local higher = a + b > 0 and XOR[math.floor(a / 2)][math.floor(b / 2)] or 0
    XOR[a][b] = higher * 2 + (a + b) % 2
  end
end

local function fromHex(digits)
  local word = {}
  for pair in digits:gmatch("%x%x") do
    table.insert(word, 1, tonumber(pair, 16))
  end
  return word
end

local INCREMENT, FIRST, SECOND = fromHex("9E3779B97F4A7C15"), fromHex("BF58476D1CE4E5B9"), fromHex("94D049BB133111EB")

local function carried(word)
  local carry = 0
  for place = 1, 8 do
    local sum = word[place] + carry
    word[place], carry = sum % 256, math.floor(sum / 256)
  end
  return word
end

local function times(a, b)
  local product = { 0, 0, 0, 0, 0, 0, 0, 0 }
  for i = 1, 8 do
    for j = 1, 9 - i do
      product[i + j - 1] = product[i + j - 1] + a[i] * b[j]
    end
  end
  return carried(product)
end

--- Xors the word with itself shifted down by `bits`, from 24 to 31.
local function folded(word, bits)
  for place = 1, 5 do
    local pair = word[place + 3] + 256 * (word[place + 4] or 0)
    word[place] = XOR[word[place]][math.floor(pair / 2 ^ (bits - 24)) % 256]
  end
  return word
end

local function absorb(digest, word)
  for place = 1, 8 do
    digest[place] = XOR[digest[place]][word[place] or 0] + INCREMENT[place]
  end
  return folded(times(folded(times(folded(carried(digest), 30), FIRST), 27), SECOND), 31)
end

--- The 8 bytes that belong after `text`.
return function(text)
  local digest = absorb({ 0, 0, 0, 0, 0, 0, 0, 0 }, carried { #text, 0, 0, 0, 0, 0, 0, 0 })
  for start = 1, #text, 8 do
    digest = absorb(digest, { text:byte(start, start + 7) })
  end
  for place = 1, 8 do
    digest[place] = string.char(digest[place])
  end
  return table.concat(digest)
end
