# The picture at the top of the README. The head's motion repeats every 3 s and the wind is steady,
# so frames 72 to 143 make a loop.
duration: 6
fps: 24
body:
  mesh: mannequin
  color: [0.46, 0.3, 0.23]
  sheen: 0.3
  subsurface: 0.6
  pivot: [0, 1.45, 0]
  motion:
    - {time: 0, rotation: [0, -22, 0]}
    - {time: 0.2, rotation: [0, -22, 0]}
    - {time: 0.85, rotation: [-3, 30, 0], ease: true}
    - {time: 1.1, rotation: [-3, 30, 0]}
    - {time: 1.8, rotation: [0, -22, 0], ease: true}
    - {time: 3.2, rotation: [0, -22, 0]}
    - {time: 3.85, rotation: [-3, 30, 0], ease: true}
    - {time: 4.1, rotation: [-3, 30, 0]}
    - {time: 4.8, rotation: [0, -22, 0], ease: true}
hair:
  - style: wavy
    strands: 50000
    segments: 24
    grow: {wave: 0.008, wave_length: 0.15, parting: 0.15, clump: 0.7, clump_size: 0.014, flyaways: 0.01}
    look: {melanin: 0.6, redness: 0.9, tip: {length: 0.6, melanin: 0.35}}
air: {wind: [0, 0.3, -2.6]}
camera: {position: [-0.72, 1.52, 0.66], target: [-0.03, 1.47, -0.07], fov: 26, size: [880, 495]}
lights:
  - sun: {toward: [-0.3, 0.5, 0.85], color: [1, 0.95, 0.88], strength: 4}
  - sun: {toward: [0.2, 0.45, -0.9], color: [1, 0.9, 0.8], strength: 4}
  - ambient: {color: [0.2, 0.22, 0.27]}
background: "#171b24"
