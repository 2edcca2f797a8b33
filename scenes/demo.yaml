# Long hair on the mannequin: a turn of the head, and a gusty breeze.
duration: 3
fps: 24
body:
  mesh: mannequin
  pivot: [0, 1.5, 0]
  motion:
    - {time: 0.3}
    - {time: 0.4, rotation: [0, 8, 0]}
    - {time: 0.6, rotation: [0, 52, 0]}
    - {time: 0.7, rotation: [0, 60, 0]}
    - {time: 1.6, rotation: [0, 60, 0]}
    - {time: 1.7, rotation: [0, 52, 0]}
    - {time: 2.0, rotation: [0, -12, 0]}
    - {time: 2.1, rotation: [0, -20, 0]}
hair:
  - style: long
air: {wind: [1.2, 0, -1.6], gust: 0.6}
camera: {position: [-0.3, 1.56, 1.25], target: [0.05, 1.44, 0], size: [960, 540]}
