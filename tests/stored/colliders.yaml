# Bare physics among each shape of collider, at a step rate that the frames do not divide.
duration: 1
step_rate: 97
body:
  colliders: [{sphere: {center: [0, 0, 0], radius: 0.1}}]
colliders:
  - plane: {point: [0, -0.12, 0], normal: [0, 1, 0]}
  - capsule: {from: [0.12, 0, -0.2], to: [0.12, 0, 0.2], radius: 0.015}
hair: [{style: grass, strands: 200, guides: 200, hold: 0, material: {youngs_modulus: 1e6}}]
