# A low sun behind the head: light comes through the fibres, and takes their colour.
duration: 1.5
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
hair:
  - style: wavy
    strands: 50000
    grow: {wave: 0.008, wave_length: 0.15, clump: 0.6, frizz: 0.003, flyaways: 0.04}
    look: {melanin: 0.45, redness: 0.95, width: 1.3e-4}
air: {wind: [0, 0.3, -2.2], gust: 0.6}
camera: {position: [-0.95, 1.48, 0.15], target: [0, 1.475, -0.09], fov: 27, size: [800, 600]}
lights:
  - sun: {toward: [0.9, 0.2, -0.45], color: [1, 0.85, 0.65], strength: 4}
  - sun: {toward: [-0.3, 0.35, 0.9], color: [1, 0.9, 0.85], strength: 1.8}
  - ambient: {color: [0.07, 0.08, 0.12]}
background: "#14121a"
