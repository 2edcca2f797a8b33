# Pinned segments and a second hair, on a body that is scaled and mirrored.
duration: 0.8
body:
  mesh: mannequin
  motion: [{time: 0, scale: [-1.5, 1.5, 1.5]}, {time: 0.5, position: [0.2, 0.1, 0], ease: true}]
hair:
  - {style: ponytail, strands: 400, guides: 48}
  - {style: bob, strands: 200, guides: 24, travel: 0.5}
