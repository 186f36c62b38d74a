-- Prints what hashes.txt should hold. docs/development.md says when that file may change.
require("spec.determinism.interpreted")
print("scene " .. require("spec.determinism.scene")())
print("controllers " .. require("spec.determinism.controlled")())
print("grids " .. require("spec.determinism.gridded")())
