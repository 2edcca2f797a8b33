# Soaked hair under a dryer, which the two capsules stand for. A short `drying_time` speeds it up.
duration: 6
fps: 12
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
colliders:
  - capsule: {from: [-0.1, 1.465, 0.22], to: [-0.1, 1.455, 0.32], radius: 0.024}
  - capsule: {from: [-0.1, 1.455, 0.305], to: [-0.1, 1.36, 0.315], radius: 0.015}
hair:
  - style: wavy
    strands: 30000
    guides: 1500
    look: {melanin: 0.3, redness: 0.8, width: 2.5e-4}
    wetting: {drying_time: 6}
edits:
  - {time: 0, soak: {wetness: 1}}
air:
  wind: [0, 0, -0.2]
  gust: 1
  blowers:
    - cone: {position: [-0.1, 1.468, 0.19], direction: [0.1, 0.05, -1], angle: 35, speed: 4.5, start: 1.5, stop: 4.5}
camera: {position: [-1.02, 1.56, 0.62], target: [-0.04, 1.46, 0.01], fov: 26, size: [440, 340]}
lights:
  - sun: {toward: [-0.6, 0.5, 0.6], color: [1, 0.93, 0.87], strength: 4}
  - ambient: {color: [0.24, 0.24, 0.28]}
background: "#2a303c"
