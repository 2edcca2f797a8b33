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
    look: {melanin: 0.4, redness: 0.6, width: 1.3e-4}
air: {wind: [0, 0.5, -3], gust: 0.6}
camera: {position: [-0.95, 1.48, 0.15], target: [0, 1.5, -0.08], fov: 24, size: [800, 600]}
lights:
  - sun: {toward: [0.9, 0.2, -0.45], color: [1, 0.85, 0.65], strength: 6}
  - sun: {toward: [-0.3, 0.3, 0.9], color: [0.6, 0.7, 1], strength: 0.7}
  - ambient: {color: [0.07, 0.08, 0.12]}
background: "#14121a"
