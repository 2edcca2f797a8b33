# Hair that falls under its own weight, which the gallery draws with volume 0, 1 and 3.
duration: 1.2
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
hair:
  - style: wavy
    strands: 50000
    hold: 0
    drape: false
    look: {melanin: 0.6, redness: 0.8}
camera: {position: [-0.4, 1.56, -0.95], target: [0, 1.44, 0], fov: 26, size: [500, 560]}
background: "#343a46"
