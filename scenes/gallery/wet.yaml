# Hair that is dry, then dipped to half its length, then soaked, and then left to dry.
duration: 20
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
hair:
  - style: wavy
    strands: 50000
    guides: 2000
    look: {melanin: 0.4, redness: 0.5}
    wetting: {drying_time: 8}
edits:
  - {time: 0.5, soak: {point: [0, 1.52, 0], normal: [0, -1, 0], feather: 0.04}}
  - {time: 2.1, soak: {wetness: 1}}
camera: {position: [-0.72, 1.58, 0.66], target: [-0.005, 1.46, 0], fov: 27, size: [400, 500]}
lights:
  - sun: {toward: [-0.3, 0.5, 0.8], color: [1, 0.96, 0.9], strength: 4}
  - sun: {toward: [0.2, 0.5, -0.9], color: [0.9, 0.95, 1], strength: 2}
  - ambient: {color: [0.25, 0.26, 0.29]}
background: "#343a46"
