# A band that gathers a tail, which then swings.
duration: 1
body:
  mesh: mannequin
  pivot: [0, 1.45, 0]
  motion: [{time: 0.3}, {time: 0.7, rotation: [0, 60, 0], ease: true}]
hair: [{style: long, strands: 400, guides: 64}]
edits: [{time: 0.1, band: {center: [0, 1.56, -0.12]}}]
