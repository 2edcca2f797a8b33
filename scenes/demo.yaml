# Long hair on the mannequin: a turn of the head and back, in a gusty wind from the front.
duration: 2.5
fps: 24
body:
  mesh: mannequin
  color: [0.4, 0.25, 0.18]
  sheen: 0.3
  subsurface: 0.6
  pivot: [0, 1.5, 0]
  motion:
    - {time: 0.2, rotation: [0, -20, 0]}
    - {time: 0.7, rotation: [0, 25, 0], ease: true}
    - {time: 1.2, rotation: [0, 25, 0]}
    - {time: 1.7, rotation: [0, -20, 0], ease: true}
hair:
  - style: long
    strands: 20000 # The style's own 100,000 take several times as long to draw.
    look: {width: 3.0e-4}
air: {wind: [0, 0, -1.8], gust: 0.5}
camera: {position: [-0.75, 1.54, 0.72], target: [-0.03, 1.46, -0.07], fov: 26, size: [800, 450]}
background: "#343a46"
