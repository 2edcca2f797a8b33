# One head for the sheet of colours, which sets each look in turn.
duration: 0
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
hair:
  - style: wavy
    strands: 50000
    guides: 1000
    grow: {wave: 0.008, wave_length: 0.15, clump: 0.7, clump_size: 0.014}
camera: {position: [-0.72, 1.58, 0.66], target: [-0.005, 1.46, 0], fov: 27, size: [400, 500]}
lights:
  - sun: {toward: [-0.3, 0.5, 0.8], color: [1, 0.96, 0.9], strength: 4}
  - sun: {toward: [0.2, 0.5, -0.9], color: [0.9, 0.95, 1], strength: 2}
  - ambient: {color: [0.25, 0.26, 0.29]}
background: "#343a46"
