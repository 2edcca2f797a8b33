# Soaked hair that a blower dries.
duration: 1
body: {mesh: mannequin}
hair: [{style: wavy, strands: 400, guides: 64, wetting: {drying_time: 1}}]
edits: [{time: 0, soak: {wetness: 1}}]
air:
  blowers: [{cone: {position: [-0.1, 1.47, 0.19], direction: [0.1, 0, -1], angle: 35, speed: 5, start: 0.2}}]
