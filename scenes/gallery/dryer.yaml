# A cone of air, switched on and off again. The two capsules stand for the dryer.
duration: 2.8
loop: true
fps: 20
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
colliders:
  - capsule: {from: [-0.1, 1.465, 0.22], to: [-0.1, 1.455, 0.32], radius: 0.024}
  - capsule: {from: [-0.1, 1.455, 0.305], to: [-0.1, 1.36, 0.315], radius: 0.015}
hair:
  - style: long
    strands: 18000
    guides: 1200
    look: {melanin: 0.3, redness: 0.8, width: 3.0e-4}
air:
  wind: [0, 0, -0.5]
  gust: 1
  blowers:
    - cone: {position: [-0.1, 1.468, 0.19], direction: [0.1, 0.05, -1], angle: 35, speed: 4.5, start: 0.3, stop: 1.4}
camera: {position: [-1.15, 1.54, 0.25], target: [-0.04, 1.485, -0.01], fov: 26, size: [640, 400]}
lights:
  - sun: {toward: [-0.6, 0.5, 0.6], color: [1, 0.93, 0.87], strength: 4}
  - ambient: {color: [0.24, 0.24, 0.28]}
background: "#2a303c"
