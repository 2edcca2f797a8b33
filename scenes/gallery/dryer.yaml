# A cone of air, switched on and off again. The two capsules stand for the dryer.
duration: 2.5
fps: 20
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
colliders:
  - capsule: {from: [-0.2, 1.41, 0.12], to: [-0.27, 1.375, 0.17], radius: 0.026}
  - capsule: {from: [-0.26, 1.38, 0.163], to: [-0.24, 1.29, 0.15], radius: 0.015}
hair:
  - style: long
    strands: 25000
    guides: 1200
    look: {melanin: 0.25, redness: 0.4, width: 3.0e-4}
air:
  blowers:
    - cone: {position: [-0.17, 1.425, 0.1], direction: [0.4, 0.25, -0.6], angle: 30, speed: 12, start: 0.15, stop: 1.3}
camera: {position: [-0.75, 1.55, 0.85], target: [-0.04, 1.47, 0], fov: 26, size: [560, 420]}
background: "#2a303c"
