local decimal = require("kinematics.internal.text.decimal")

describe("a number as text", function()
  it("is exact with as few digits as it takes", function()
    for text, value in pairs { ["0.1"] = 0.1, ["3"] = 3, ["0.30000000000000004"] = 0.1 + 0.2, ["1e+300"] = 1e300 } do
      assert.same({ text, value }, { decimal.exact(value), decimal.read(text) })
    end
  end)

  it("is rounded to three decimals, with halves going up and no sign on zero", function()
    for text, value in pairs { ["0.063"] = 0.0625, ["-0.062"] = -0.0625, ["100"] = 99.9999, ["0"] = -0.0001 } do
      assert.equal(text, decimal.rounded(value))
    end
  end)

  it("is read in decimal only", function()
    for _, text in ipairs { "0x10", "inf", "nan", "1e999", "1,5", "" } do
      assert.is_nil(decimal.read(text))
    end
  end)
end)
