# The camera goes once round in 60 frames. The lights stay, so highlights slide over the curls.
loop: true
fps: 15
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
hair:
  - style: curly
    strands: 12000
    guides: 200
    look: {melanin: 0.6, redness: 1, width: 4.0e-4}
camera: {position: [-0.45, 1.6, 0.78], target: [0, 1.515, -0.01], fov: 25, orbit: 90, size: [420, 420]}
lights:
  - sun: {toward: [-0.6, 0.5, 0.6], color: [1, 0.95, 0.88], strength: 3.5}
  - sun: {toward: [0.6, 0.45, -0.65], color: [0.9, 0.95, 1], strength: 3.5}
  - ambient: {color: [0.25, 0.26, 0.29]}
background: "#2a303c"
