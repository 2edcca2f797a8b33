# Curls through eased keys, a jump that is told of, one that is not, and a reset.
duration: 1
body:
  mesh: mannequin
  pivot: [0, 1.45, 0]
  motion:
    - {time: 0}
    - {time: 0.3, rotation: [10, 50, 0], ease: true}
    - {time: 0.4, rotation: [10, 50, 0], position: [3, 0, 0], teleport: true}
    - {time: 0.6, rotation: [0, -40, 5], position: [3.1, 0, 0], ease: true}
    - {time: 0.601, rotation: [0, -40, 5], position: [2.8, 0, 0]}
    - {time: 0.9, position: [2.8, 0.05, 0], reset: true}
hair: [{style: curly, strands: 400, guides: 60}]
