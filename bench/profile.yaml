# Every kernel at once, for `make profile`: long hair that turns in the wind, and is then soaked.
duration: 0.5
fps: 8
step_rate: 60
body:
  mesh: mannequin
  pivot: [0, 1.5, 0]
  motion: [{time: 0}, {time: 0.5, rotation: [0, 40, 0], ease: true}]
hair: [{style: long, strands: 30000, guides: 4000, drape: false}]
air: {wind: [2, 0, 0], gust: 0.5}
edits: [{time: 0.25, soak: {wetness: 1}}]
camera: {size: [640, 360]}
