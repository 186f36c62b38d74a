-- The characters that this game adds to its 2D levels. It is plain data, so the command line can read it too.
return {
  o = { class = "coin", x = 4, y = 4, w = 8, h = 8 },
  k = "key",
  D = "door",
  e = "enemy",
  L = { oneWay = true, move = { y = -96, speed = 40 } },
  F = { oneWay = true, move = { x = 128, speed = 48 } },
}
