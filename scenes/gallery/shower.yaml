# A shower on long hair, from just above the picture.
duration: 4.2
fps: 10
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.6
  subsurface: 0.6
hair:
  - style: long
    strands: 40000
    guides: 2000
    look: {melanin: 0.4, redness: 0.6}
water:
  - {position: [0, 1.85, -0.01], radius: 0.085, angle: 9, rate: 0.13, drop_radius: 0.0012, start: 0.3, stop: 2.8}
camera: {position: [-1, 1.6, 0.6], target: [0, 1.47, 0], fov: 26, shutter: 0.012, size: [320, 400]}
lights:
  - sun: {toward: [-0.5, 0.5, 0.7], color: [1, 0.95, 0.9], strength: 4}
  - sun: {toward: [0.3, 0.5, -0.9], color: [0.9, 0.95, 1], strength: 3}
  - ambient: {color: [0.22, 0.25, 0.3]}
background: "#1c2a36"
