# A swing that dies away, until the hair sticks.
duration: 5
fps: 4
body:
  mesh: mannequin
  motion: [{time: 0}, {time: 0.3, position: [0.1, 0, 0], ease: true}]
hair: [{style: long, strands: 64, guides: 32}]
