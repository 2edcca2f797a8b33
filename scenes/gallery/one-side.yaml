# Hair that is soaked on one side of a plane.
duration: 3
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
hair:
  - style: wavy
    strands: 60000
    guides: 3000
    look: {melanin: 0.4, redness: 0.5}
edits:
  - {time: 0, soak: {point: [0, 0, 0], normal: [1, 0, 0]}}
camera: {position: [0, 1.6, 1.05], target: [0, 1.44, 0], fov: 27, size: [600, 640]}
lights:
  - sun: {toward: [0.3, 0.5, 0.8], color: [1, 0.96, 0.9], strength: 4}
  - sun: {toward: [-0.2, 0.5, -0.9], color: [0.9, 0.95, 1], strength: 2}
  - ambient: {color: [0.25, 0.26, 0.29]}
background: "#343a46"
