# A cut and a swipe of the scissors, which are undone and done again, in a breeze.
duration: 1
body: {mesh: mannequin}
hair: [{style: long, strands: 600, guides: 80}]
air: {wind: [1, 0, 0]}
edits:
  - {time: 0.1, snip: {from: [0.1, 0.6], to: [0.9, 0.6], duration: 0.2}}
  - {time: 0.45, cut: {point: [0, 1.47, 0], normal: [0, -1, -0.2]}}
  - {time: 0.6, undo: }
  - {time: 0.8, redo: }
