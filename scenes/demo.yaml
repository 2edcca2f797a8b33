# Long hair on the mannequin: a turn of the head and back, in a gusty wind.
duration: 2.5
fps: 24
body:
  mesh: mannequin
  pivot: [0, 1.5, 0]
  motion:
    - {time: 0.2, rotation: [0, -25, 0]}
    - {time: 0.3, rotation: [0, -18, 0]}
    - {time: 0.5, rotation: [0, 23, 0]}
    - {time: 0.6, rotation: [0, 30, 0]}
    - {time: 1.3, rotation: [0, 30, 0]}
    - {time: 1.4, rotation: [0, 23, 0]}
    - {time: 1.6, rotation: [0, -18, 0]}
    - {time: 1.7, rotation: [0, -25, 0]}
hair:
  - style: long
    strands: 40000 # The style's own 100,000 take over twice as long to draw.
air: {wind: [2.4, 0, -2.2], gust: 0.6}
camera: {position: [-0.05, 1.54, 1.1], target: [0.08, 1.45, 0], size: [960, 540]}
background: [0.1, 0.11, 0.13]
